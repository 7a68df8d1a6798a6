import type { Command } from 'commander';
import { isAlert } from '../../shared/attack-types.ts';
import { formatBytes, plural } from '../../shared/format.ts';
import { withProgress } from '../progress.ts';
import { answer } from '../subcommands.ts';
import { examples, warn } from '../terminal.ts';

interface SummarizeFlags {
  output: string;
  site?: string;
  flaggedOnly?: boolean;
  force?: boolean;
  json?: boolean;
}

export function registerSummarize(program: Command): void {
  program
    .command('summarize')
    .alias('summarise')
    .description('reduce captures to a small file without payload, to analyse elsewhere')
    .argument('<file...>', 'captures, folders or summaries of one site; "-" is standard input')
    .requiredOption('-o, --output <file>', 'the summary to write, by custom NAME.gctsum')
    .option('--site <name>', "where it was captured; keeps its private addresses apart from other sites'")
    .option('--flagged-only', 'keep only the traffic of hosts that are accused, flagged, or near the threshold')
    .option('--force', 'replace a file that is not a summary')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      examples({
        'gct summarize rotated/ --site plant -o plant.gctsum': 'at each site',
        'gct analyze plant.gctsum office.gctsum': 'at the centre',
      }),
    )
    .action(async (files: string[], { output, json, ...options }: SummarizeFlags) => {
      const { summarize } = await import('../../engine/jobs/summarize.ts');
      const { site, bytes, analysis } = await withProgress((context) =>
        summarize(files, output, { ...options, ...context }),
      );
      const { capture, findings, health } = analysis;
      const alerts = findings.filter(isAlert).length;
      if (health.unanalysable) warn(health.unanalysable);
      const verdict = health.unanalysable ? 'not judged' : `${plural(alerts, 'alert')} here`;
      answer(
        { json },
        { output, site, bytes, capture, judged: !health.unanalysable, findings: findings.length, alerts },
        `Wrote ${output}: ${formatBytes(bytes)} for ${plural(capture.packets, 'packet')} (${formatBytes(capture.bytes)}); ${verdict}.`,
      );
    });
}
