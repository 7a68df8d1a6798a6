// npm run fuzz: mutated frames, files and whole captures, for longer than the tests can afford.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { createScratch, pcap, type TestRecord } from '../src/engine/capture/testing/containers.ts';
import { Packet } from '../src/engine/decode/packet.ts';
import { packetRow } from '../src/engine/decode/describe/packet-row.ts';
import { decoded, SPECIMENS } from '../src/engine/decode/testing/frames.ts';
import { checkFile, checkFrame, mutate, pick, seedFiles } from '../src/engine/decode/testing/fuzzing.ts';
import { recordsOf } from '../src/engine/decode/testing/read-all.ts';
import { analyzeCapture } from '../src/engine/jobs/analyze.ts';
import { seededRandom, type Random } from '../src/engine/model/random.ts';
import { analysisSchema } from '../src/shared/analysis.ts';
import { InputError } from '../src/shared/errors.ts';
import { formatCount } from '../src/shared/format.ts';
import { ATTACK_NAMES } from './generator/attacks/index.ts';
import { writeScenario } from './generator/scenario.ts';

type Seed = TestRecord & { linkType: number };

const FRAMES_OF_A_SCENARIO = 10_000;
const FRAMES_OF_A_KIND = 500;
const FRAMES_IN_AN_ANALYSIS = 6000;

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '300' }, seed: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const { folder, save, remove } = createScratch();

const captures: Seed[][] = [];
for (const attack of ATTACK_NAMES) {
  writeScenario(join(folder, 'seed.pcap'), { attacks: [attack] });
  captures.push((await recordsOf(join(folder, 'seed.pcap'))).slice(0, FRAMES_OF_A_SCENARIO));
}
for (const path of positionals) captures.push(await recordsOf(path));

// By protocol, so that a flood's many frames do not crowd out the rest.
const byProtocol = Map.groupBy(captures.flat(), ({ data, linkType }) => packetRow(decoded(data, linkType)).protocol);
const frameKinds: Seed[][] = [
  ...[...byProtocol.values()].map((seeds) =>
    seeds.filter((_, index) => index % Math.ceil(seeds.length / FRAMES_OF_A_KIND) === 0),
  ),
  ...SPECIMENS.map(([, linkType, data]) => [{ data, linkType, seconds: 0 }]),
];
const files = seedFiles();
const used = new Packet();

function fuzzFrame(random: Random): void {
  const { data, linkType } = pick(random, pick(random, frameKinds));
  const frame = mutate(data, random);
  try {
    checkFrame(frame, linkType, random.below(2) * data.length, used);
  } catch (error) {
    save('input', pcap([{ data: frame, seconds: 1 }], { linkType }));
    throw error;
  }
}

async function fuzzFile(random: Random): Promise<void> {
  await checkFile(save('input', mutate(pick(random, files), random)), 1 + random.below(600));
}

function disturb(records: Seed[], random: Random): Buffer {
  const share = pick(random, [0.001, 0.02, 0.5]);
  const from = random.below(records.length);
  const stretch = records.slice(from, from + pick(random, [1, 20, FRAMES_IN_AN_ANALYSIS, FRAMES_IN_AN_ANALYSIS]));
  const disturbed = stretch.map((record) => {
    if (random.uniform() >= share) return record;
    const seconds = random.below(50) ? record.seconds : pick(random, [1, record.seconds - 5000, 2 ** 32 - 1]);
    return { ...record, seconds, data: mutate(record.data, random) };
  });
  return pcap(disturbed, { linkType: stretch[0]?.linkType });
}

async function fuzzAnalysis(random: Random): Promise<void> {
  const content = random.below(5) ? disturb(pick(random, captures), random) : mutate(pick(random, files), random);
  try {
    // The schema also refuses NaN and Infinity.
    const { health, capture } = analysisSchema.parse((await analyzeCapture([save('input', content)])).analysis);
    const counts = Object.values(health.frames);
    assert(
      counts.every((count) => count >= 0),
      'a count of frames is negative',
    );
    assert.equal(
      counts.reduce((sum, count) => sum + count),
      capture.packets,
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

const cases = new Int32Array(new SharedArrayBuffer(4));
new Worker(new URL('./fuzz-watchdog.worker.ts', import.meta.url), { workerData: { cases, folder } }).unref();

for (const [name, fuzz] of Object.entries({ frames: fuzzFrame, files: fuzzFile, analyses: fuzzAnalysis })) {
  const random = seededRandom(Number(values.seed));
  const end = performance.now() + (Number(values.seconds) * 1000) / 3;
  let count = 0;
  try {
    for (; performance.now() < end; count++) {
      await fuzz(random);
      Atomics.add(cases, 0, 1);
      Atomics.notify(cases, 0);
    }
  } catch (error) {
    console.error(`Case ${count + 1} of the ${name} fails. Its input is ${join(folder, 'input')}`);
    throw error;
  }
  console.log(`${formatCount(count)} ${name} without a fault`);
}
remove();
console.log(`Peak memory: ${formatCount(process.resourceUsage().maxRSS / 1024)} MiB`);
