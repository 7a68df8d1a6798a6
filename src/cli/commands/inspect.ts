import type { Command } from 'commander';
import type { Inspection } from '../../engine/jobs/inspect.ts';
import { formatBytes, formatCount, formatDuration, formatList, plural } from '../../shared/format.ts';

import { withProgress } from '../progress.ts';
import { examples, paint, print, printJson, terminalSafe } from '../terminal.ts';

const FILES_SHOWN = 10;
const SENDERS_SHOWN = 10;
const JUMPS_SHOWN = 3;

export function registerInspect(program: Command): void {
  program
    .command('inspect')
    .description('show what a capture or summary holds')
    .argument('<file...>', 'captures, packet lists or folders, read as one timeline; "-" is standard input')
    .option('--json', 'print JSON, with every sender')
    .addHelpText(
      'after',
      examples({
        'gct inspect capture.pcapng.gz': 'packets, times, health and the busiest senders',
        'gct inspect rotated/ --json': 'a folder of rotated files, for a script',
      }),
    )
    .action(async (files: string[], { json }: { json?: boolean }) => {
      const summaries = (await import('../../engine/jobs/read-summaries.ts')).inspectSummaries(files);
      if (summaries) {
        const { summaryLines } = await import('../summary-output.ts');
        if (json) return printJson({ summaries });
        return print(summaries.map((each) => section(terminalSafe(each.file.name), summaryLines(each))).join('\n\n'));
      }
      const { inspectCapture } = await import('../../engine/jobs/inspect.ts');
      const maxSenders = json ? undefined : SENDERS_SHOWN;
      const inspection = await withProgress((context) => inspectCapture(files, { ...context, maxSenders }));
      if (json) printJson(inspection);
      else print((await describe(inspection)).join('\n\n'));
    });
}

const section = (title: string, lines: string[]): string =>
  [paint('bold', title), ...lines.map((line) => `  ${terminalSafe(line)}`)].join('\n');

function faultLines({ reasons, clockJumps }: Inspection['health']): string[] {
  const jumps = clockJumps.map(
    ({ frame, seconds }) =>
      `${formatDuration(Math.abs(seconds))} ${seconds < 0 ? 'back' : 'forward'} at frame ${frame}`,
  );
  return [
    ...reasons.map(({ outcome, reason, frames }) => `${formatCount(frames)} ${outcome}: ${reason}`),
    ...(jumps.length > 0 ? [`The clock jumps ${formatList(jumps, JUMPS_SHOWN)}.`] : []),
  ];
}

async function describe({ capture, health, senders, senderCount }: Inspection): Promise<string[]> {
  const { healthLines } = await import('../analysis-output.ts');
  const { files, firstTime, lastTime } = capture;
  const fileLines = files
    .slice(0, FILES_SHOWN)
    .flatMap(({ name, format, size, packets, sha256 }) => [
      `${name}: ${format}, ${formatBytes(size)}, ${plural(packets, 'packet')}`,
      `  SHA-256 ${sha256}`,
    ]);
  if (files.length > FILES_SHOWN) fileLines.push(`and ${plural(files.length - FILES_SHOWN, 'more file')}`);

  const traffic = [`${plural(capture.packets, 'packet')}, ${formatBytes(capture.bytes)} on the wire`];
  if (firstTime && lastTime) {
    traffic.push(
      `${firstTime} to ${lastTime} (${formatDuration((Date.parse(lastTime) - Date.parse(firstTime)) / 1000)})`,
    );
  }
  if (capture.linkTypes.length > 0) traffic.push(formatList(capture.linkTypes));

  const busiest = Object.entries(senders).map(
    ([address, packets]) => `${formatCount(packets).padStart(11)}  ${address}`,
  );
  return [
    section(files.length === 1 ? 'File' : 'Files', fileLines),
    section('Traffic', traffic),
    section('Health', [
      ...(health.unanalysable ? [health.unanalysable] : []),
      ...healthLines(health),
      ...faultLines(health),
    ]),
    section(`${plural(senderCount, 'IP sender')}${senderCount > SENDERS_SHOWN ? ', the busiest' : ''}`, busiest),
  ];
}
