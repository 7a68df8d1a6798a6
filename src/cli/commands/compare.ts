import type { Command } from 'commander';
import { CHANGES, PARTS, type Differences } from '../../shared/comparison.ts';
import { capitalise, formatCount } from '../../shared/format.ts';
import { withProgress } from '../progress.ts';
import { examples, paint, print, printJson, terminalSafe } from '../terminal.ts';

const SIGNS = { new: '+', gone: '-', changed: '~' };
const LISTED = 10;

export function registerCompare(program: Command): void {
  program
    .command('compare')
    .description('list the devices, links and services that are new, gone or changed')
    .argument('<earlier>', 'a capture, or a folder of them')
    .argument('<later>', 'a later capture of the same network')
    .option('--json', 'print the differences as JSON')
    .option('--all', `list more than the ${LISTED} largest of each kind`)
    .addHelpText('after', examples({ 'gct compare monday.pcap friday.pcap': 'what changed in the week' }))
    .action(compare);
}

async function compare(earlier: string, later: string, flags: { json?: boolean; all?: boolean }): Promise<void> {
  const [{ analyzeCapture }, { compareAnalyses }, { withNames }, { readPreferences }] = await Promise.all([
    import('../../engine/jobs/analyze.ts'),
    import('../../engine/queries/compare.ts'),
    import('../../engine/queries/with-names.ts'),
    import('../../engine/store/preferences.ts'),
  ]);
  const { settings } = await readPreferences();
  const results = [];
  for (const path of [earlier, later]) {
    results.push(
      withNames(await withProgress((context) => analyzeCapture([path], { ...context, settings })), settings),
    );
  }
  const comparison = compareAnalyses(results[0], results[1]);
  if (flags.json) printJson(comparison);
  else print(PARTS.map((part) => partText(part, comparison[part], flags.all ? Infinity : LISTED)).join('\n\n'));
}

function partText(part: string, { counts, items }: Differences, limit: number): string {
  const tally = Object.entries(counts).map(([kind, count]) => `${formatCount(count)} ${kind}`);
  const lines = CHANGES.flatMap((change) => {
    const listed = items.filter((item) => item.change === change).slice(0, limit);
    const rest = counts[change] - listed.length;
    return [
      ...listed.map(
        ({ title, details }) =>
          `  ${SIGNS[change]} ${terminalSafe(title)}  ${paint('dim', terminalSafe(details.join('; ')))}`,
      ),
      ...(rest ? [`  ${SIGNS[change]} and ${formatCount(rest)} more`] : []),
    ];
  });
  return [`${paint('bold', capitalise(part))}: ${tally.join(', ')}`, ...lines].join('\n');
}
