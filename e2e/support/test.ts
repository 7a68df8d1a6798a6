import { test as base, expect } from '@playwright/test';
import { withOwnDisplay } from './display.ts';
import { Workbench } from './workbench.ts';

export { expect };

export const test = base.extend<{ workbench: Workbench; app: Workbench }, { display: void }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  display: [({}, use) => withOwnDisplay(use), { scope: 'worker', auto: true }],
  /** Not launched yet. The test fails if the page logs an error. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async workbench({}, use, info) {
    const workbench = new Workbench();
    await use(workbench);
    if (info.status !== info.expectedStatus && workbench.running) {
      await workbench.screenshot(info.outputPath('failure.png')).catch(() => {});
    }
    await workbench.dispose();
    expect(workbench.errors, 'errors in the console').toEqual([]);
  },
  /** Launched, on an empty data folder. */
  async app({ workbench }, use) {
    await workbench.launch();
    await use(workbench);
  },
});
