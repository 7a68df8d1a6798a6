// Times the real app as a user meets it. Usage: npm run bench:app -- [CAPTURE] [--runs N] [--only opening|views]
// For a million flows: npm run generate -- large dns million.pcap 2.2e8
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Locator } from '@playwright/test';
import { Shell } from '../e2e/pages/shell.ts';
import { projectRoot, Workbench } from '../e2e/support/workbench.ts';
import { samplePath } from '../src/engine/paths.ts';

const VERDICT = '[aria-label=Verdict]';
const PROGRESS = '[aria-label=Progress]';
const FILTERS = ['port 53', '10.0.0.0/8', 'tcp'];
/** About the time a user takes to pick a file or read a screen. */
const PAUSE_MS = 2500;

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' }, only: { type: 'string' } },
  allowPositionals: true,
});
const capture = positionals[0] ? resolve(process.env.INIT_CWD ?? '.', positionals[0]) : samplePath();
const timings = new Map<string, number[]>();

function record(step: string, milliseconds: number): void {
  timings.set(step, [...(timings.get(step) ?? []), milliseconds]);
}

interface Wait {
  event: 'click' | 'input' | 'drop';
  /** What is in the page when the step is done. */
  until?: string;
}

interface Timing {
  total: number;
  /** The longest time for which the page did not answer. */
  stall: number;
}

/** Runs in the page, so that the driver's own delays are not counted: from the event to a frame with nothing loading. */
function startStopwatch({ event, until = 'h1' }: Wait): void {
  const pause = (): Promise<unknown> => new Promise((done) => setTimeout(done, 10));
  const frame = (): Promise<unknown> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const isDone = (): boolean =>
    !!document.querySelector(until) && !document.querySelector('.loading-state, [aria-busy=true]');
  async function measure(): Promise<Timing> {
    const { timeStamp } = await new Promise<Event>((done) =>
      addEventListener(event, done, { once: true, capture: true }),
    );
    let stall = 0;
    do {
      const before = performance.now();
      await pause();
      if (isDone()) await frame();
      stall = Math.max(stall, performance.now() - before);
    } while (!isDone());
    return { total: performance.now() - timeStamp, stall };
  }
  Object.assign(window, { stopwatch: measure() });
}

async function time(app: Workbench, step: string, wait: Wait, act: () => Promise<void>): Promise<Timing> {
  await app.page.evaluate(startStopwatch, wait);
  await act();
  const timing = await app.page.evaluate<Timing>('stopwatch');
  record(step, timing.total);
  return timing;
}

const timeClick = (app: Workbench, step: string, target: Locator, until?: string): Promise<Timing> =>
  time(app, step, { event: 'click', until }, () => target.click());

async function launch(app: Workbench, step: string, usable: string): Promise<void> {
  await app.close();
  const start = performance.now();
  await app.launch();
  // A locator would look only every half second.
  await app.page.waitForFunction((selector) => document.querySelector(selector), usable, { polling: 10 });
  record(step, performance.now() - start);
  await app.page.waitForTimeout(PAUSE_MS);
}

async function timeViews(app: Workbench, shell: Shell): Promise<void> {
  await app.page.waitForTimeout(PAUSE_MS);
  for (const visit of ['first', 'second']) {
    for (const name of await shell.views()) {
      await timeClick(app, `${visit} switch to ${name}`, shell.sidebar.getByRole('button', { name, exact: true }));
    }
  }
  for (const table of ['Hosts', 'Flows']) {
    await shell.go(table);
    for (const header of await app.page.getByRole('columnheader').getByRole('button').all()) {
      await timeClick(app, `sort ${table} by ${(await header.innerText()).trim()}`, header);
    }
    const bar = app.page.getByLabel(/^Filter /).first();
    for (const text of FILTERS) await time(app, `filter ${table} by ${text}`, { event: 'input' }, () => bar.fill(text));
  }
}

async function timeReopening(app: Workbench, shell: Shell, analysisMs: number): Promise<void> {
  await launch(app, 'launch with a case', '[aria-label="Recent cases"]');
  await timeClick(app, 'reopen the case', shell.panel('Recent cases').getByRole('listitem').first(), VERDICT);
  // A small capture is done before it can be cancelled.
  if (analysisMs > PAUSE_MS) {
    await app.drop(capture);
    await app.page.waitForTimeout(analysisMs / 3);
    await timeClick(app, 'cancel', shell.panel('Progress').getByRole('button'), `body:not(:has(${PROGRESS}))`);
  }
  await app.close();

  const start = performance.now();
  const command = [join(projectRoot, 'out/cli/gct.js'), 'analyze', capture, '--case', 'Bench'];
  execFileSync(process.execPath, command, { env: app.env, stdio: 'ignore' });
  record('gct analyze --case, for comparison', performance.now() - start);
}

async function run(app: Workbench): Promise<string> {
  const shell = new Shell(app);
  await launch(app, 'launch to usable', 'main button');
  const wait: Wait = { event: 'drop', until: `${VERDICT}, [role=alert]` };
  const { total, stall } = await time(app, 'drop to verdict', wait, () => app.drop(capture));
  record('longest stall of the page meanwhile', stall);
  await shell.analysed();
  const size = (await app.page.getByRole('contentinfo').innerText()).split('\n').slice(0, 4).join(', ');
  if (values.only !== 'opening') await timeViews(app, shell);
  if (values.only !== 'views') await timeReopening(app, shell, total);
  if (app.errors.length) throw new Error(app.errors.join('\n'));
  return size;
}

let size = '';
for (let count = 0; count < Number(values.runs); count++) {
  const app = new Workbench();
  try {
    size = await run(app);
  } finally {
    await app.dispose();
  }
}

console.log(`${size}\nmedian   worst  (ms, ${values.runs} runs)`);
for (const [step, times] of timings) {
  const sorted = times.toSorted((a, b) => a - b).map((time) => time.toFixed(0).padStart(6));
  console.log(`${sorted[sorted.length >> 1]}  ${sorted.at(-1)}  ${step}`);
}
