import { defineConfig } from '@playwright/test';

// Outside a UTF-8 locale, Chromium cannot drop a file whose name is not ASCII.
process.env.LC_ALL = 'C.UTF-8';

export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
