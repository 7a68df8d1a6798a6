// Trains the shipped model and writes it, with its card, to resources/model.
//   npm run model:train -- LABELS.json
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { startFullBackend } from '../../src/engine/model/backend.ts';
import { SHIPPED_NAME } from '../../src/engine/model/library.ts';
import { shippedModelPath, writeModel } from '../../src/engine/model/model-file.ts';
import type { Model } from '../../src/engine/model/model.ts';
import { FLAGGED_SHARE, judgedScores, sizeOfData } from '../../src/engine/model/train.ts';
import { resourcePath } from '../../src/engine/paths.ts';
import { cardText } from './card.ts';
import { GENERATED, isForTraining, readAllSamples } from './corpus.ts';
import { scoreSamples } from './figures.ts';
import { leaveOneNetworkOut, RECIPE } from './leave-one-out.ts';

const SEED = 1;

const samples = await readAllSamples(process.argv[2]);
const backend = await startFullBackend();
const { full, unseenBy } = await leaveOneNetworkOut(samples, { seed: SEED });
const training = samples.filter(isForTraining);
const heldOut = training
  .filter(({ network }) => network !== GENERATED)
  .flatMap((sample) => judgedScores(unseenBy(sample), [sample.views]));

// Rounded, or one host more or less in a hundred would move the threshold by a whole rank.
const passing = Math.round(heldOut.length * FLAGGED_SHARE);

const model: Model = {
  ...full,
  name: SHIPPED_NAME,
  threshold: Number(heldOut.toSorted((a, b) => b - a)[passing].toFixed(2)),
  site: null,
  card: {
    created: new Date().toISOString(),
    seed: SEED,
    epochs: RECIPE.epochs,
    basedOn: null,
    ...sizeOfData(training.map(({ views }) => views)),
    data: training.map(({ label: { file, sha256 = null, credit, licence } }) => ({
      name: basename(file),
      sha256,
      credit,
      licence,
    })),
    notes: [
      `${passing} of the ${heldOut.length} judged hosts of the real benign captures pass the threshold, each scored by a model trained without its network.`,
    ],
  },
};
await writeModel(shippedModelPath(), model, 0o644);

const real = samples.filter(({ network }) => network !== GENERATED);
const generated = samples.filter((sample) => sample.network === GENERATED && !isForTraining(sample));
const text = cardText(model, backend, {
  'Real captures, this model (partly its training data)': scoreSamples(real, () => full),
  'Real captures, each network left out of training': scoreSamples(real, unseenBy),
  'Generated attacks, on seeds not trained on': scoreSamples(generated, () => full),
});
writeFileSync(resourcePath('model', 'CARD.md'), text);
console.log(text);
