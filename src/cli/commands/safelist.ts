import { Option, type Command } from 'commander';
import { ATTACK_TYPES } from '../../shared/attack-types.ts';
import { RULE_SIDES } from '../../shared/case-terms.ts';
import { lazily, subcommand } from '../subcommands.ts';
import { examples } from '../terminal.ts';

const actions = lazily(() => import('../preferences/safelist.ts'));

export function registerSafelist(program: Command): void {
  const safelist = program
    .command('safelist')
    .description('hide the findings that you expect, in the app and here alike')
    .addHelpText(
      'after',
      examples({ 'gct safelist add --device 10.0.0.5 --type scan --reason "Our scanner"': 'hide its scans' }),
    );

  subcommand(safelist, 'list', 'list the rules', {
    'gct safelist list': 'all rules',
    'gct safelist list --case "Lobby camera"': 'with what each hides in that case',
  })
    .option('--case <case>', "show what each rule hides in this case's latest analysis")
    .action(actions('list'));

  subcommand(safelist, 'add', 'add a rule; it hides the findings that meet all its conditions', {
    'gct safelist add --device 10.0.0.5 --type scan --reason "Our scanner"': 'scans by one device',
    'gct safelist add --domain av.example.com --reason "Antivirus look-ups"': 'a domain and the names under it',
    'gct safelist add --range 10.9.0.0/24 --side target --reason "Honeypots"': 'attacks on a range',
  })
    .option('--device <address>', 'an IP or MAC address')
    .option('--range <cidr>', 'a range of addresses')
    .addOption(
      new Option('--side <side>', 'the part that the device or range plays').choices(RULE_SIDES).default('source'),
    )
    .option('--domain <domain>', 'the domain that the finding is about')
    .option('--service <service>', 'such as tcp/443, 443, icmp or RTSP')
    .addOption(new Option('--type <type>', 'the attack type').choices(ATTACK_TYPES))
    .requiredOption('--reason <text>', 'why this is expected')
    .option('--case <case>', "also record the change in this case's log")
    .action(actions('add'));

  subcommand(safelist, 'remove', 'remove a rule, so that its findings show again', {
    'gct safelist remove 5c1d09be': 'by the id that "gct safelist list" shows',
  })
    .argument('<id>')
    .option('--case <case>', "also record the change in this case's log")
    .action(actions('remove'));
}
