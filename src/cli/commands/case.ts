import { Argument, Option, type Command } from 'commander';
import { SEVERITIES } from '../../shared/attack-types.ts';
import { CASE_STATUSES, splitTags, TLP_LABELS, VERDICTS } from '../../shared/case-terms.ts';
import { lazily, subcommand } from '../subcommands.ts';
import { examples } from '../terminal.ts';

const CASE = 'its title, or the start of its id';

const reading = lazily(() => import('../cases/reading.ts'));
const editing = lazily(() => import('../cases/editing.ts'));
const archives = lazily(() => import('../cases/archives.ts'));

const withFields = (command: Command): Command =>
  command
    .addOption(new Option('--status <status>', 'how far the investigation is').choices(CASE_STATUSES))
    .addOption(new Option('--severity <severity>', '"auto" follows the worst finding').choices([...SEVERITIES, 'auto']))
    .option('--assignee <name>', 'who works on it')
    .option('--tags <tags>', 'separated by commas; they replace the present ones', splitTags)
    .option('--ticket <reference>', 'its reference in the ticket system')
    .addOption(new Option('--tlp <label>', 'how far it may be shared').choices(TLP_LABELS));

const withOutput = (command: Command): Command =>
  command.requiredOption('-o, --output <file>', 'the file to write').option('--force', 'replace the file if it exists');

function registerReading(cases: Command): void {
  subcommand(cases, 'list', 'list the cases, the most recently changed first', {
    'gct case list': 'all cases',
    'gct case list --trash': 'those in the trash',
  })
    .option('--trash', 'list the trash instead')
    .action(reading('list'));

  subcommand(cases, 'show', 'show a case with its captures, findings, verdicts and notes', {
    'gct case show "Lobby camera"': "the case, with the findings of each capture's latest analysis",
  })
    .argument('<case>', CASE)
    .option('--analysis <id>', 'show an earlier analysis')
    .action(reading('show'));

  subcommand(cases, 'search', 'find the cases that hold all the given addresses, names or words', {
    'gct case search 203.0.113.7': 'where an address appeared, in traffic or in notes',
    'gct case search camera "default password"': 'a word and a phrase',
  })
    .argument('<words...>')
    .option('--trash', 'search the trash instead')
    .action(reading('search'));

  subcommand(cases, 'log', 'show who did what, and when', {
    'gct case log "Lobby camera"': 'the log of a case',
    'gct case log': 'what belongs to no case: safelist changes, backups and deletions',
  })
    .argument('[case]', CASE)
    .action(reading('log'));

  subcommand(cases, 'verify', 'check the log, the stored content and the captures; exit 1 if any was altered', {
    'gct case verify "Lobby camera"': 'one case',
    'gct case verify': 'every case',
  })
    .argument('[case]', CASE)
    .option('--head <hash>', "a hash noted earlier, which the case's log must still hold")
    .action(reading('verify'));
}

function registerEditing(cases: Command): void {
  withFields(
    subcommand(cases, 'create', 'start a case without a capture', {
      'gct case create "Lobby camera" --ticket SEC-142': 'then add one with: gct analyze FILE --case "Lobby camera"',
    }).argument('<title>'),
  ).action(editing('create'));

  withFields(
    subcommand(cases, 'set', "change a case's fields", {
      'gct case set "Lobby camera" --status contained --tags iot,botnet': 'change two fields',
    })
      .argument('<case>', CASE)
      .option('--title <title>', 'a new title'),
  ).action(editing('set'));

  subcommand(cases, 'note', 'add to a Markdown note, or print it', {
    'gct case note "Lobby camera" "Unplugged at 14:10."': 'add a paragraph to the note on the case',
    'gct case note "Lobby camera" --host 192.168.0.13 - < owner.md': 'add a file to the note on a host',
  })
    .argument('<case>', CASE)
    .argument('[text]', '"-" reads standard input; without it the note is printed')
    .addOption(
      new Option('--host <address>', 'the note on a host: its IP or MAC address, or its id').conflicts('finding'),
    )
    .option('--finding <id>', 'the note on a finding')
    .option('--replace', 'replace the note instead of adding to it; with "" it is removed')
    .action(editing('note'));

  subcommand(cases, 'verdict', 'judge a finding', {
    'gct case verdict "Lobby camera" 3fa9 confirmed': 'the finding whose id starts with 3fa9',
  })
    .argument('<case>', CASE)
    .argument('<finding>', 'its id as "gct case show" lists it, or the start of it')
    .addArgument(new Argument('<verdict>', '"none" takes a verdict back').choices([...VERDICTS, 'none']))
    .action(editing('verdict'));

  subcommand(cases, 'locate', 'say where the captures of a case are, after they were moved or the case was imported', {
    'gct case locate "Lobby camera" archive/capture.pcap': 'a file is recognised by its SHA-256, whatever its name',
  })
    .argument('<case>', CASE)
    .argument('<files...>')
    .action(editing('locate'));

  subcommand(cases, 'trash', 'move a case to the trash', {
    'gct case trash "Lobby camera"': 'undo with: gct case restore',
  })
    .argument('<case>', CASE)
    .action(editing('trash'));

  subcommand(cases, 'restore', 'take a case out of the trash', { 'gct case restore "Lobby camera"': 'list it again' })
    .argument('<case>', CASE)
    .action(editing('restore'));

  subcommand(cases, 'purge', 'delete a case in the trash for good', {
    'gct case purge "Lobby camera"': 'its capture files stay',
  })
    .argument('<case>', CASE)
    .action(editing('purge'));
}

function registerArchives(cases: Command): void {
  withOutput(
    subcommand(cases, 'export', 'write a whole case to one file', {
      'gct case export "Lobby camera" -o lobby.gctcase':
        'analyses, verdicts, notes, pins and the log; not the captures',
    }).argument('<case>', CASE),
  ).action(archives('exportOne'));

  subcommand(cases, 'import', 'take in an exported case', { 'gct case import lobby.gctcase': 'never replaces a case' })
    .argument('<file>')
    .action(archives('importOne'));

  withOutput(
    subcommand(cases, 'backup', 'write all cases, the safelist and the settings to one file', {
      'gct case backup -o cases.gctbackup': 'safe while the app is open',
    }),
  ).action(archives('backUpAll'));

  subcommand(cases, 'restore-backup', 'add what a backup holds and is missing here', {
    'gct case restore-backup cases.gctbackup': 'never replaces a case',
  })
    .argument('<file>', 'a backup, or the folder into which a damaged database was set aside')
    .action(archives('restoreAll'));
}

export function registerCase(program: Command): void {
  const cases = program
    .command('case')
    .description('list, annotate, search, verify, export and back up cases')
    .addHelpText(
      'after',
      examples({
        'gct analyze capture.pcap --case "Lobby camera"': 'keep an analysis in a case',
        'gct case show "Lobby camera"': 'see it again',
      }),
    );
  registerReading(cases);
  registerEditing(cases);
  registerArchives(cases);
}
