import { Option, type Command } from 'commander';
import { LAB_DEFAULTS, PAPER_MODELS, STUDIES } from '../../shared/lab.ts';
import { listOf, numberFrom } from '../arguments.ts';
import { lazily, subcommand } from '../subcommands.ts';

const actions = lazily(() => import('../models/lab.ts'));

function withDataSet(command: Command): Command {
  return command
    .argument('[labels]', 'a JSON list of captures and their attacks')
    .option('--cases', 'take the labels from the verdicts in the case log')
    .addOption(
      new Option('--split-by <unit>', 'what stays whole within a part (default: capture)').choices([
        'capture',
        'network',
      ]),
    )
    .addOption(
      new Option('--splits <file>', 'use the splits of an earlier evaluation or export').conflicts([
        'splitBy',
        'seeds',
        'seed',
      ]),
    )
    .option('--prune', 'drop features that are constant or redundant in the training part')
    .hook('preAction', (self) => {
      if ((self.args.length === 1) === (self.opts().cases === true))
        self.error('error: give either a labels file or --cases');
    });
}

export function registerEvaluate(program: Command): void {
  const { seeds, epochs, percentile } = LAB_DEFAULTS;
  withDataSet(
    subcommand(program, 'evaluate', "compare the paper's eight models on labelled captures", {
      'gct evaluate labels.json': "the paper's Tables 1 to 5 and 7 to 14, measured",
      'gct evaluate labels.json --models gct --study sweeps,ablations': 'what each part of GCT is worth',
      'gct evaluate --cases --seeds 3 --json': 'on the verdicts that you have given',
    }),
  )
    .option('--seeds <number>', `each draws its own split and weights (default: ${seeds})`, numberFrom(1, 100, true))
    .option('--epochs <number>', `for each training (default: ${epochs})`, numberFrom(1, 100_000, true))
    .option('--models <names>', `with commas (default: ${PAPER_MODELS.join(',')})`, listOf([...PAPER_MODELS, 'plain']))
    .option(
      '--percentile <number>',
      `of normal validation hosts, as the threshold (default: ${percentile})`,
      numberFrom(50, 100, false),
    )
    .addOption(
      new Option('--features <set>', "the product's, or the paper's four (default: behaviour)").choices([
        'behaviour',
        'paper',
      ]),
    )
    .option('--study <names>', `also run, with commas: ${STUDIES.join(',')}`, listOf(STUDIES))
    .action(actions('evaluateModels'));

  withDataSet(
    subcommand(program, 'dataset', 'export the nodes, edges, features, scores and flows of labelled captures', {
      'gct dataset labels.json -o tables': 'five Parquet files and the split',
      'gct dataset --cases -o tables --format csv --prune': 'from your verdicts, as CSV',
    }),
  )
    .requiredOption('-o, --output <folder>')
    .addOption(new Option('--format <name>', '(default: parquet)').choices(['parquet', 'csv']))
    .option('--seed <number>', 'of the split (default: 1)', numberFrom(0, 2 ** 31 - 1, true))
    .option('--force', 'write over files that exist')
    .action(actions('exportTables'));
}
