import { expect, test } from 'vitest';
import { readPresentValue } from '../../../bench/generator/messages/industrial.ts';
import { resolveModel } from '../model/library.ts';
import { trainModel } from '../jobs/train-model.ts';
import { analysePlanted, writePlanted } from './testing/planted.ts';

const BACNET_PORT = 47808;
const WRITE_PROPERTY = 15;

/** Two controllers read each other over one pair of ports, so whoever speaks first passes for the client. */
const peers =
  ({ first, writer }) =>
  (stage) =>
    stage.times(200, 2, (time, index) => {
      const from = index % 2 === 0 ? first : first === 'a' ? 'b' : 'a';
      const [request, answer] = readPresentValue(stage.random, index);
      if (from === writer && index % 20 < 2) request[9] = answer[8] = WRITE_PROPERTY;
      stage.network.exchange(
        time,
        stage[from],
        stage[from === 'a' ? 'b' : 'a'],
        BACNET_PORT,
        request,
        answer,
        BACNET_PORT,
      );
    });

test('a baseline knows which of two peers writes, whichever of them speaks first', async () => {
  await trainModel({ name: 'peers', captures: [writePlanted(peers({ first: 'a', writer: 'a' })).path], epochs: 2 });
  async function changesIn(roles) {
    const { findings, nameOf } = await analysePlanted(peers(roles), { modelPath: resolveModel('peers') });
    const changes = findings.filter(({ kind }) => kind === 'baseline-change');
    return changes.map(({ title, sources }) => `${title.split(' ', 2).join(' ')} by ${nameOf(sources[0])}`);
  }
  expect(await changesIn({ first: 'b', writer: 'a' })).toEqual([]);
  expect(await changesIn({ first: 'a', writer: 'b' })).toEqual(['New command by b']);
});
