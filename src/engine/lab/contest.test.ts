import { expect, test } from 'vitest';
import { verdictOn } from './contest.ts';

const entrant = (name, aucs, f1) => ({ name, label: name, trials: aucs.map((auc) => ({ metrics: { auc, f1 } })) });

test('the verdict names what beats GCT, and counts only leads beyond the spread', () => {
  const entrants = [
    entrant('gct', [0.9, 0.8, 0.7], 0.5),
    entrant('near', [0.7, 0.9, 0.77], 0.4),
    entrant('far', [0.6, 0.5, 0.4], 0.6),
  ];
  expect(verdictOn(entrants)).toMatch(
    /AUC: gct, 0\.800;.* 1 of the 2 others\. .*F1: far, 0\.600, against GCT's 0\.500;.* 2 of the 2/,
  );
});
