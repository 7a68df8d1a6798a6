// Drives an installed package: GCT_INSTALLED_APP=/usr/bin/gct-workbench npm run test:e2e -- installed
// Its fuses leave no way into main, so the test attaches to the page and types into the real save dialog.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { Shell } from './pages/shell.ts';
import { smallCapture } from './support/captures.ts';
import { expect, test } from './support/test.ts';

const executable = process.env.GCT_INSTALLED_APP;
const NOBODY = { uid: 65534, gid: 65534 };

test('the installed app opens, inspects and exports, sandboxed and on the native backend', async ({
  workbench,
}, info) => {
  test.skip(!executable, 'needs GCT_INSTALLED_APP, xdotool and pdftotext');
  const { folder } = workbench;
  const XAUTHORITY = join(folder, 'xauthority');
  copyFileSync(process.env.XAUTHORITY, XAUTHORITY);
  chmodSync(XAUTHORITY, 0o644);
  chmodSync(folder, 0o777);
  const app = spawn(executable, ['--remote-debugging-port=0', smallCapture(folder, 'scan.pcap')], {
    cwd: folder,
    env: { HOME: folder, DISPLAY: process.env.DISPLAY, XAUTHORITY, PATH: '/usr/bin:/bin' },
    stdio: ['ignore', 'ignore', process.env.GCT_DEBUG ? 'inherit' : 'ignore'],
    // Chromium's sandbox refuses root.
    ...(process.getuid() === 0 && NOBODY),
  });
  const exit = once(app, 'exit');
  try {
    const portFile = join(folder, '.local/share/gct-workbench/window/DevToolsActivePort');
    await expect.poll(() => existsSync(portFile)).toBe(true);
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${parseInt(readFileSync(portFile, 'utf8'))}`);
    const [context] = browser.contexts();
    const page = (workbench.page = context.pages()[0] ?? (await context.waitForEvent('page')));
    const shell = new Shell(workbench);
    await shell.analysed();
    await expect(page.getByText(/^Model .*native/i)).toBeVisible();

    await shell.go('Hosts');
    await page.getByRole('row').nth(1).click();
    await expect(shell.inspector).toContainText('192.168.');
    await shell.go('Graph');
    await expect(page.getByRole('main').locator('canvas').first()).toBeVisible();
    await workbench.screenshot(info.outputPath('graph.png'));

    await shell.go('Report');
    await shell.button('Save…').click();
    const ticket = join(folder, 'ticket.pdf');
    const xdotool = (...args) => execFileSync('xdotool', args, { timeout: 30_000 });
    xdotool('search', '--sync', '--onlyvisible', '--name', '^Save', 'windowfocus', '--sync', 'sleep', '2');
    xdotool('key', 'ctrl+a', 'type', ticket);
    xdotool('sleep', '1', 'key', 'alt+s');
    await expect(shell.toasts).toContainText('Saved ticket.pdf');
    expect(execFileSync('pdftotext', [ticket, '-'], { encoding: 'utf8' })).toMatch(/scan/i);
  } finally {
    app.kill();
  }
  expect(await exit).toEqual([0, null]);
});
