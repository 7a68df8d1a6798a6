import { Option, type Command } from 'commander';
import { SEVERITIES, severityRank, type Severity } from '../../shared/attack-types.ts';
import { PAPER_MODE_WEAKNESS } from '../../shared/lab.ts';
import { withProgress } from '../progress.ts';
import { examples, exitCodes, print, printJson } from '../terminal.ts';

interface AnalyzeFlags {
  json?: boolean;
  case?: string;
  failOn?: Severity;
  all?: boolean;
  paperMode?: boolean;
}

export function registerAnalyze(program: Command): void {
  program
    .command('analyze')
    .alias('analyse')
    .description('find who attacked whom')
    .argument('<file...>', 'captures, packet lists, summaries or folders, read as one timeline; "-" is standard input')
    .option('--json', 'print the whole analysis as JSON')
    .option('--case <name>', 'store the analysis in this case, which is created if need be')
    .option('--all', 'give the evidence for minor findings too')
    .option('--paper-mode', `score hosts by the paper's Algorithm 1. ${PAPER_MODE_WEAKNESS}`)
    .addOption(new Option('--fail-on <severity>', 'exit with 3 on a finding this severe or worse').choices(SEVERITIES))
    .addHelpText(
      'after',
      examples({
        'gct analyze capture.pcap': 'the verdict and the findings',
        'gct analyze rotated/ --case "Plant, week 12"': 'keep the analysis, to open in the app',
        'tcpdump -c 100000 -w - | gct analyze - --json --fail-on high': 'in a script',
      }),
    )
    .action(analyze);
}

async function analyze(files: string[], flags: AnalyzeFlags): Promise<void> {
  const [{ analyzeCapture }, { readPreferences }, { applyPreferences }, { analysisJson, analysisText }] =
    await Promise.all([
      import('../../engine/jobs/analyze.ts'),
      import('../../engine/store/preferences.ts'),
      import('../../shared/safelist.ts'),
      import('../analysis-output.ts'),
    ]);
  const preferences = await readPreferences();
  const result = await withProgress((context) =>
    analyzeCapture(files, { ...context, settings: preferences.settings, paperMode: flags.paperMode }),
  );
  const caseName = flags.case;
  if (caseName !== undefined) {
    const { saveAnalysis, withStore } = await import('../../engine/store/index.ts');
    await withStore((store) => saveAnalysis(store, caseName, result));
  }

  const view = applyPreferences(result.analysis, preferences);
  if (flags.json) printJson(analysisJson(view, result.tables));
  else print(analysisText(view, { zone: preferences.settings.timeZone, all: flags.all === true, caseName }));

  const { failOn } = flags;
  const isMet = failOn && view.analysis.findings.some(({ severity }) => severityRank(severity) >= severityRank(failOn));
  if (isMet) process.exitCode = exitCodes.failOn;
  else if (view.analysis.health.unanalysable) process.exitCode = exitCodes.badInput;
}
