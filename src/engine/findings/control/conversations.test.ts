import { expect, test } from 'vitest';
import { Dnp3, readPresentValue, readTag } from '../../../../bench/generator/messages/industrial.ts';
import { hex } from '../../../../bench/generator/wire/bytes.ts';
import { Flag } from '../../../../bench/generator/wire/frames.ts';
import { analysePlanted } from '../testing/planted.ts';

async function linksOf(plant) {
  const { controlLinks, findings, nameOf } = await analysePlanted(plant);
  expect(findings).toEqual([]);
  return controlLinks
    .map(({ master, outstation }) => `${nameOf(master) ?? 'outside'} asks ${nameOf(outstation)}`)
    .sort();
}

test('BACnet peers that read each other over one pair of ports have a link each way', async () => {
  const plant = ({ network, random, a, b, times }) =>
    times(40, 2, (time, index) => {
      const [from, to] = index % 2 ? [b, a] : [a, b];
      network.exchange(time, from, to, 47808, ...readPresentValue(random, index), 47808);
    });
  expect(await linksOf(plant)).toEqual(['a asks b', 'b asks a']);
});

test('an outstation that dials its master is still the one that is asked', async () => {
  const plant = ({ random, a, b, times, connect }) => {
    const dnp3 = new Dnp3();
    let connection;
    times(40, 2, (time) => {
      const [request, answer] = dnp3.poll(random);
      (connection ??= connect(time, a, b, 20000)).at(time).reply(request).send(answer);
    });
  };
  expect(await linksOf(plant)).toEqual(['b asks a']);
});

test('a routed EtherNet/IP connection that is first seen by an answer is still that of its client', async () => {
  const plant = ({ network, random, a, outside, times }) =>
    times(40, 2, (time, index) => {
      const [request, answer] = readTag(random);
      const segment = { flags: Flag.Ack, sequence: index * 100, acknowledged: 1 };
      network.segment(time, a, outside, { ...segment, sourcePort: 44818, destinationPort: 50000, payload: answer });
      network.segment(time + 1, outside, a, {
        ...segment,
        sourcePort: 50000,
        destinationPort: 44818,
        payload: request,
      });
    });
  expect(await linksOf(plant)).toEqual(['outside asks a']);
});

test('a refusal that is sent again counts once', async () => {
  const { controlLinks } = await analysePlanted(({ network, a, b, connect }) => {
    const { time } = connect(1, a, b, 502).ask(hex('0001 0000 0006 01 03 0000 0001'));
    const refusal = {
      sourcePort: 502,
      destinationPort: a.lastPort,
      flags: Flag.Ack,
      payload: hex('0001 0000 0003 01 83 02'),
    };
    for (const wait of [0.01, 0.2, 0.6, 1.4]) network.segment(time + wait, b, a, refusal);
  });
  expect(controlLinks[0].operations).toMatchObject([{ requests: 1, errors: 1 }]);
});
