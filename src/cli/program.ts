import { resolve } from 'node:path';
import { Command, CommanderError } from 'commander';
import { explainFailure } from '../engine/failure.ts';
import { productVersion } from '../engine/paths.ts';
import { commands } from './commands/index.ts';
import { examples, exitCodes, paint, terminalSafe } from './terminal.ts';

export function createProgram(): Command {
  const program = new Command('gct')
    .description('From a packet capture to an incident ticket, offline.')
    .version(productVersion)
    .option('--data-dir <dir>', 'where cases, settings and models are kept (or set GCT_DATA_DIR)')
    .on('option:data-dir', (folder: string) => (process.env.GCT_DATA_DIR = resolve(folder)))
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('(add --help for usage and examples)')
    .exitOverride()
    .addHelpText(
      'after',
      examples({
        'gct analyze capture.pcap': 'who attacked whom, and how',
        'gct report capture.pcap --format markdown -o ticket.md': 'write an incident ticket',
        'gct help analyze': 'the options of one command',
      }) + '\n\nExit status: 0 done, 1 input that cannot be used, 2 wrong usage, 3 --fail-on was met.',
    );
  for (const register of commands) register(program);
  return program;
}

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? exitCodes.done : exitCodes.usage;
  const { kind, message } = explainFailure(error);
  if (kind === 'cancelled') return exitCodes.interrupted;
  console.error(`${paint('red', 'error:', process.stderr)} ${message.split('\n').map(terminalSafe).join('\n')}`);
  if (process.env.GCT_DEBUG) console.error(error);
  else if (kind === 'fault') console.error('Run again with GCT_DEBUG=1 for details to put in a bug report.');
  return exitCodes.badInput;
}

export async function run(argv: string[]): Promise<void> {
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? process.exitCode : reportFailure(error)),
  );
  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
}
