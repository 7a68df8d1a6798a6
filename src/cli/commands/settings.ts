import { Option, type Command } from 'commander';
import { CRITICALITIES } from '../../shared/settings.ts';
import { lazily, subcommand } from '../subcommands.ts';
import { examples } from '../terminal.ts';

const actions = lazily(() => import('../preferences/settings.ts'));

export function registerSettings(program: Command): void {
  const settings = program
    .command('settings')
    .description('show or change the settings that the app and this command share')
    .addHelpText(
      'after',
      examples({ 'gct settings': 'show them all', 'gct settings set timeZone Europe/Paris': 'change one' }),
    );

  subcommand(
    settings,
    'show',
    'show all settings, and the file that holds them',
    { 'gct settings --json': 'for a script' },
    { isDefault: true },
  ).action(actions('show'));

  subcommand(settings, 'set', 'change a setting', {
    'gct settings set localNetworks 10.0.0.0/8,198.51.100.0/24': 'a list, which replaces the present one',
    'gct settings set sensitivity 1.5': "divide the model's threshold by 1.5",
  })
    .argument('<key>', 'as "gct settings" lists it, or thresholds.DETECTOR.NAME')
    .argument('<value>')
    .action(actions('set'));

  subcommand(settings, 'reset', 'give a setting its default again', { 'gct settings reset timeZone': 'back to UTC' })
    .argument('<key>')
    .action(actions('reset'));

  subcommand(settings, 'device', 'name a device, or say how much it matters', {
    'gct settings device 192.168.0.13 --name "Lobby camera" --criticality high': 'used in every case and report',
  })
    .argument('<address>', 'an IP or MAC address')
    .option('--name <name>', 'what you call it')
    .addOption(new Option('--criticality <level>', 'how much it matters').choices(CRITICALITIES))
    .addOption(new Option('--forget', 'remove its name and criticality').conflicts(['name', 'criticality']))
    .action(actions('device'));
}
