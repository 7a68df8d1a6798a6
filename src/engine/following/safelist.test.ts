import { expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { writeSafelist } from '../store/safelist-file.ts';
import { Listener } from './testing/listener.ts';

const path = scratchFiles()('silent.pcap');

test('an edit of the safelist applies although no packet follows it', async () => {
  writeScenario(path, { site: 'home', seconds: 60, attacks: [{ name: 'syn-scan', start: 10 }] });
  const listener = new Listener(path);
  await listener.until(() => listener.events.length > 0);
  writeSafelist([{ id: 'scans', type: 'scan', side: 'source', reason: 'Our own scanner', author: '', time: 0 }]);
  expect((await listener.stop()).at(-1)).toMatchObject({ event: 'withdrawn', finding: { kind: 'port-scan' } });
});
