// node bench/following.ts same FILE...: whether following each file as it is written ends with the findings of its analysis.
// node bench/following.ts flood COUNT [FILE]: how soon `gct watch` reports floods, after it has read FILE as background.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { PCAP_HEADER_BYTES } from '../src/engine/capture/pcap.ts';
import { pcap } from '../src/engine/capture/testing/containers.ts';
import { readPackets } from '../src/engine/decode/read-packets.ts';
import { recordsOf } from '../src/engine/decode/testing/read-all.ts';
import { shifted } from '../src/engine/findings/testing/rewrite.ts';
import { inChunks, Listener, standingFindings } from '../src/engine/following/testing/listener.ts';
import { analyzeCapture } from '../src/engine/jobs/analyze.ts';
import { essentialsOf } from '../src/engine/summaries/testing/pieces.ts';
import { isAlert } from '../src/shared/attack-types.ts';
import { EPOCH, writeScenario } from './generator/scenario.ts';

const CHUNKS = 8;
const AT_ONCE = 8;
const WRITES_PER_SECOND = 10;
const [QUIET_SECONDS, FLOOD_SECONDS] = [6, 10];

const [mode, ...paths] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'gct-following-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');

async function endsTheSame(path: string): Promise<boolean> {
  const growing = join(scratch, basename(path));
  writeFileSync(growing, '');
  const listener = new Listener(growing);
  for (const chunk of inChunks(readFileSync(path), CHUNKS))
    await Promise.race([listener.feed(growing, chunk), setTimeout(5000)]);
  const events = await listener.stop();
  const { findings } = (await analyzeCapture([path])).analysis;
  const isSame = isDeepStrictEqual(essentialsOf(standingFindings(events)), essentialsOf(findings));
  const withdrawn = events.flatMap((each) =>
    each.event === 'withdrawn' && isAlert(each.finding) ? each.finding.kind : [],
  );
  const passing = withdrawn.length > 0 ? `; alerts withdrawn on the way: ${withdrawn.join(', ')}` : '';
  console.log(`${isSame ? 'same   ' : 'DIFFERS'} ${basename(path)}${passing}`);
  return isSame;
}

async function compareAll(): Promise<void> {
  const waiting = paths.values();
  let agreeing = 0;
  const work = async (): Promise<void> => {
    for (const path of waiting) if (await endsTheSame(path)) agreeing++;
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  console.log(`${agreeing} of ${paths.length} agree.`);
}

/** Writes generated floods in real time, each in another network, and times each from its first packet. */
async function timeFloods(count: number, background?: string): Promise<void> {
  const folder = join(scratch, 'rotated');
  mkdirSync(folder);
  let clock = EPOCH;
  if (background) {
    symlinkSync(resolve(background), join(folder, 'background'));
    clock = Math.ceil(Date.parse((await readPackets([background], () => {})).capture.lastTime!) / 1000);
  }
  const gct = join(import.meta.dirname, '../src/cli/gct.ts');
  const watcher = spawn(process.execPath, [gct, 'watch', folder], { stdio: ['ignore', 'pipe', 'inherit'] });
  const reportedAt = new Map<string, number>();
  const lines = createInterface(watcher.stdout).on('line', (line) => {
    const { event, finding } = JSON.parse(line);
    if (event === 'new' && finding.type === 'dos' && finding.start >= clock)
      reportedAt.set(`${finding.targets}`, performance.now());
  });
  if (background) await once(lines, 'line');
  await setTimeout(background ? 10_000 : 2000);

  for (let seed = 1; seed <= count; seed++) {
    const seconds = QUIET_SECONDS + FLOOD_SECONDS;
    const attacks = [{ name: 'forged-syn-flood' as const, start: QUIET_SECONDS, seconds: FLOOD_SECONDS }];
    const label = writeScenario(join(scratch, 'flood.pcap'), { seed, seconds, attacks });
    const records = shifted(await recordsOf(join(scratch, 'flood.pcap')), clock - EPOCH);
    const steps = Map.groupBy(records, (record) =>
      Math.floor((record.seconds - clock + record.nanoseconds! / 1e9) * WRITES_PER_SECOND),
    );
    const path = join(folder, `${seed}.pcap`);
    writeFileSync(path, pcap([]));
    const start = performance.now();
    for (let step = 0; step < seconds * WRITES_PER_SECOND; step++) {
      await setTimeout(Math.max(0, start + ((step + 1) * 1000) / WRITES_PER_SECOND - performance.now()));
      appendFileSync(path, pcap(steps.get(step) ?? []).subarray(PCAP_HEADER_BYTES));
    }
    const delay = (reportedAt.get(`${label.attacks[0].victims}`)! - start) / 1000 - QUIET_SECONDS;
    console.log(
      `Flood ${seed}: ${Number.isNaN(delay) ? 'not reported while it lasted' : `reported after ${delay.toFixed(1)} s`}`,
    );
    clock += seconds;
  }
  if (process.platform === 'linux')
    console.log(/VmHWM.*/.exec(readFileSync(`/proc/${watcher.pid}/status`, 'utf8'))![0]);
  watcher.kill();
  await once(watcher, 'exit');
}

try {
  await (mode === 'flood' ? timeFloods(Number(paths[0]), paths[1]) : compareAll());
} finally {
  rmSync(scratch, { recursive: true });
}
