// Times the real app as a user meets it. Usage: npm run bench:app -- [CAPTURE] [--runs N]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Locator } from '@playwright/test';
import { Shell } from '../e2e/pages/shell.ts';
import { Workbench } from '../e2e/support/workbench.ts';
import { resourcePath } from '../src/engine/paths.ts';

const VERDICT = '[aria-label=Verdict]';
const PROGRESS = '[aria-label=Progress]';
const FILTERS = ['port 53', '10.0.0.0/8', 'tcp'];
/** About the time a user takes to pick a file or read a screen. */
const PAUSE_MS = 1500;

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' } },
  allowPositionals: true,
});
const capture = positionals[0]
  ? resolve(process.env.INIT_CWD ?? '.', positionals[0])
  : resourcePath('sample', 'smart-building.pcap.gz');
const timings = new Map<string, number[]>();

function record(step: string, milliseconds: number): void {
  timings.set(step, [...(timings.get(step) ?? []), milliseconds]);
}

interface Wait {
  event: 'click' | 'input' | 'drop';
  /** What is in the page when the step is done. */
  until?: string;
}

/** Runs in the page, so that the driver's own delays are not counted: from the event to a frame with nothing loading. */
function startStopwatch({ event, until = 'h1' }: Wait): void {
  const frame = (): Promise<unknown> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  async function measure(): Promise<number> {
    const { timeStamp } = await new Promise<Event>((done) =>
      addEventListener(event, done, { once: true, capture: true }),
    );
    do await frame();
    while (!document.querySelector(until) || document.querySelector('.loading-state, [aria-busy=true]'));
    return performance.now() - timeStamp;
  }
  Object.assign(window, { stopwatch: measure() });
}

async function run(app: Workbench): Promise<string> {
  const shell = new Shell(app);

  async function time(step: string, wait: Wait, act: () => Promise<void>): Promise<void> {
    await app.page.evaluate(startStopwatch, wait);
    await act();
    record(step, await app.page.evaluate<number>('stopwatch'));
  }
  const timeClick = (step: string, target: Locator, until?: string): Promise<void> =>
    time(step, { event: 'click', until }, () => target.click());

  async function launch(step: string, usable: () => Locator): Promise<void> {
    await app.close();
    const start = performance.now();
    await app.launch();
    await usable().waitFor();
    record(step, performance.now() - start);
    await app.page.waitForTimeout(PAUSE_MS);
  }

  await launch('launch to usable', () => shell.button('Try a sample'));
  await time('drop to verdict', { event: 'drop', until: `${VERDICT}, [role=alert]` }, () => app.drop(capture));
  await shell.analysed();
  const size = (await app.page.getByRole('contentinfo').innerText()).split('\n').slice(0, 4).join(', ');
  await app.page.waitForTimeout(PAUSE_MS);

  for (const view of await shell.views()) {
    await timeClick(`switch to ${view}`, shell.sidebar.getByRole('button', { name: view, exact: true }));
  }

  for (const table of ['Hosts', 'Flows']) {
    await shell.go(table);
    for (const header of await app.page.getByRole('columnheader').getByRole('button').all()) {
      await timeClick(`sort ${table} by ${(await header.innerText()).trim()}`, header);
    }
    for (const filter of FILTERS) {
      await time(`filter ${table} by ${filter}`, { event: 'input' }, () =>
        app.page
          .getByLabel(/^Filter /)
          .first()
          .fill(filter),
      );
    }
  }

  await launch('launch with a case', () => shell.panel('Recent cases'));
  await timeClick('reopen the case', shell.panel('Recent cases').getByRole('listitem').first(), VERDICT);

  // A small capture is done before it can be cancelled.
  if (timings.get('drop to verdict')!.at(-1)! > PAUSE_MS) {
    await app.drop(capture);
    await timeClick('cancel', shell.panel('Progress').getByRole('button'), `body:not(:has(${PROGRESS}))`);
  }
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
