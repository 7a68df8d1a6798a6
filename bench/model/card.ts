import { auc, recallAt2Percent, type Scores } from '../../src/engine/lab/metrics.ts';
import { summariseModel } from '../../src/engine/jobs/models.ts';
import type { Model } from '../../src/engine/model/model.ts';
import { formatCount } from '../../src/shared/format.ts';
import { shareOver, table } from './figures.ts';

/** The shipped model's card, in Markdown. */
export function cardText(model: Model, backend: string, results: Record<string, Scores>): string {
  const { card, threshold } = model;
  const outOf = (scored: Scores['attacks']): string =>
    `${Math.round(shareOver(scored, threshold) * scored.length)} of ${scored.length}`;
  const figures = Object.entries(results).map(([name, scores]) => [
    name,
    auc(scores).toFixed(3),
    recallAt2Percent(scores).toFixed(3),
    outOf(scores.attacks),
    outOf(scores.bystanders),
  ]);
  const sources = [...Map.groupBy(card.data, ({ credit, licence }) => `${credit} ${licence}`).values()].map((files) => [
    files.map(({ name }) => name).join(', '),
    files[0].credit ?? '',
    files[0].licence ?? '',
  ]);
  return `# The shipped model

\`npm run model:train\` writes this card and the model beside it. [The manual](../../docs/model.md) says how the model works.

It is a GCT autoencoder of ${formatCount(summariseModel(model).parameters)} parameters that ranks the hosts of a capture by how far what they start exceeds
what it expects of them. It was trained for ${card.epochs} epochs with seed ${card.seed} on the ${backend} backend, on benign traffic only:
${formatCount(card.views)} views of ${formatCount(card.hosts)} hosts. Its threshold is ${threshold}. ${card.notes.join(' ')}

## Figures

Attackers against bystanders, the innocent hosts that start conversations, pooled over the captures. An attack counts by its
highest-scoring source. Recall is at the score that 2% of the bystanders pass. Attackers are labelled by the publishers of
the captures or model-labelled; bystanders are model-labelled.

${table(['Test', 'AUC', 'Recall', 'Attacks flagged', 'Bystanders flagged'], figures)}

No attack is trained on. But the features and their scaling were chosen with all these captures in view, and the threshold
comes from the benign ones, so even the second row is likely to be better than the result on a new network.

## Data

Each real capture is trained on twice: whole, and with each TCP and UDP conversation in one direction only, as many
mirror ports record it. The numbers of views and hosts above are those of the whole captures.

A network, for leaving out, is all captures whose names begin with the same word. Captures licensed for non-commercial use
only are not trained on. The model holds weights and feature statistics, and no packet, address or name.

${table(['Captures', 'Credit', 'Licence'], sources)}

## Limits

- It knows homes, small offices and small plants, and servers from generated traffic alone. Mail relays, monitoring
  stations and peer-to-peer clients can pass the threshold. A site baseline is the remedy.
- It sees counts, never content. An attack of one or two ordinary-looking requests scores low, and is left to the detectors.
- A host that starts fewer than five packets is not judged.
- Only doing more than expected counts. A device that falls silent is not noticed.
- A score is a lead and no verdict: it names no attack, and alone it raises no alert.
`;
}
