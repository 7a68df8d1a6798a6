import { Option, type Command } from 'commander';
import { PAPER_MODELS } from '../../shared/lab.ts';
import { numberFrom } from '../arguments.ts';
import { lazily, subcommand } from '../subcommands.ts';
import { examples } from '../terminal.ts';

const actions = lazily(() => import('../models/actions.ts'));

export function registerModel(program: Command): void {
  const model = program
    .command('model')
    .description('train a baseline of your own network, and choose the model that scores hosts')
    .addHelpText(
      'after',
      examples({ 'gct model train monday.pcap --name plant --use': 'learn a site, and score with it from now on' }),
    );

  subcommand(model, 'train', 'learn what is normal from captures that you know to be good', {
    'gct model train monday.pcap tuesday.pcap --name plant --use': 'fine-tune the shipped model to a site',
    'gct model train friday.pcap --name plant --from plant --replace': 'teach a baseline more',
    'gct model train monday.pcap --name own --from-scratch': 'learn from these captures alone',
  })
    .argument('<capture...>', 'each file or folder is one capture')
    .requiredOption('--name <name>', "the new model's name")
    .option('--from <model>', 'the model to fine-tune (default: the shipped one)')
    .addOption(new Option('--from-scratch', 'start from random weights').conflicts('from'))
    .addOption(
      new Option('--architecture <name>', `from scratch: ${PAPER_MODELS.join(', ')} (default: gct)`)
        .implies({ fromScratch: true })
        .conflicts('from'),
    )
    .addOption(
      new Option('--features <set>', 'from scratch (default: behaviour)')
        .choices(['behaviour', 'paper'])
        .implies({ fromScratch: true })
        .conflicts('from'),
    )
    .addOption(
      new Option('--pretrain-epochs <number>', 'from scratch, gct or deep-belief: layer-wise pre-training')
        .argParser(numberFrom(0, 10_000, true))
        .implies({ fromScratch: true })
        .conflicts('from'),
    )
    .option('--epochs <number>', 'passes over the data (default: 100)', numberFrom(1, 100_000, true))
    .option('--learning-rate <number>', '(default: 0.01, or 0.002 to fine-tune)', numberFrom(1e-6, 1000, false))
    .option('--seed <number>', 'the same seed gives the same model (default: 1)', numberFrom(0, 2 ** 31 - 1, true))
    .option('--replace', 'write over a model of that name')
    .option('--use', 'make it the active model')
    .action(actions('train'));

  subcommand(model, 'list', 'list the models', { 'gct model list': 'the active one is marked with *' }).action(
    actions('list'),
  );

  subcommand(model, 'use', 'choose the model for later analyses, in the app and here alike', {
    'gct model use plant': 'a baseline',
    'gct model use default': 'the shipped model',
  })
    .argument('<name>')
    .action(actions('use'));

  subcommand(model, 'export', "write a model to a file; a baseline holds its site's addresses", {
    'gct model export plant -o plant.gctmodel': 'to pass on or keep',
  })
    .argument('<name>')
    .requiredOption('-o, --output <file>')
    .option('--replace', 'write over the file if it exists')
    .action(actions('exportTo'));

  subcommand(model, 'import', 'check a model file and add it to the library', {
    'gct model import plant.gctmodel --use': 'and make it active',
  })
    .argument('<file>')
    .option('--name <name>', "(default: the file's name)")
    .option('--replace', 'write over a model of that name')
    .option('--use', 'make it the active model')
    .action(actions('importFrom'));

  subcommand(
    model,
    'update',
    "train a round of a federation on this site's captures, and write only weights and counts",
    {
      'gct model update monday.pcap --site north -o north.gctupdate': 'go on from the active model',
      'gct model update monday.pcap --site north -o north.gctupdate --epochs 0': 'only help to set the threshold',
      'gct model update monday.pcap --site north -o north.gctupdate --survey': 'start a federation from nothing',
    },
  )
    .argument('<capture...>', 'each file or folder is one capture that you know to be good')
    .requiredOption('--site <name>', 'what the centre calls this site')
    .requiredOption('-o, --output <file>')
    .option('--from <model>', 'the model of the last round (default: the active one)')
    .addOption(
      new Option('--survey', "write the features' sums for a shared scaler, and no weights").conflicts([
        'from',
        'epochs',
        'learningRate',
        'seed',
      ]),
    )
    .option('--epochs <number>', 'passes over the data (default: 20)', numberFrom(0, 100_000, true))
    .option('--learning-rate <number>', '(default: 0.002, or 0.01 after a survey)', numberFrom(1e-6, 1000, false))
    .option('--seed <number>', 'the same seed gives the same update (default: 1)', numberFrom(0, 2 ** 31 - 1, true))
    .option('--replace', 'write over the file if it exists')
    .action(actions('update'));

  subcommand(model, 'merge', "average the sites' updates into the federation's next model", {
    'gct model merge north.gctupdate south.gctupdate --name fleet --use': 'the first round',
    'gct model merge north.gctupdate south.gctupdate --name fleet --replace': 'each later one',
  })
    .argument('<update...>', 'one file from each site')
    .requiredOption('--name <name>', "the new model's name")
    .option('--from <model>', 'the model that the sites went on from (default: the active one)')
    .option('--seed <number>', 'for surveys: of the first weights (default: 1)', numberFrom(0, 2 ** 31 - 1, true))
    .option('--replace', 'write over a model of that name')
    .option('--use', 'make it the active model')
    .action(actions('merge'));

  subcommand(model, 'delete', 'delete a model from the library', {
    'gct model delete plant': 'analyses made with it stay as they are',
  })
    .argument('<name>')
    .action(actions('remove'));
}
