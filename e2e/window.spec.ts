import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Shell } from './pages/shell.ts';
import { smallCapture } from './support/captures.ts';
import { expect, test } from './support/test.ts';
import { electronPath, projectRoot } from './support/workbench.ts';

test('a file opens from the command line, and a second launch opens its file in the first window', async ({
  workbench,
}) => {
  const shell = new Shell(workbench);
  const page = await workbench.launch({ args: [smallCapture(workbench.folder, 'first.pcap')] });
  await shell.analysed();
  await expect(page.getByRole('banner')).toContainText('first.pcap');

  smallCapture(workbench.folder, 'zweite Aufnahme ü.pcap', 2);
  await promisify(execFile)(electronPath, [projectRoot, '--no-sandbox', 'zweite Aufnahme ü.pcap'], {
    cwd: workbench.folder,
    env: workbench.env,
  });
  await expect(page.getByRole('banner')).toContainText('zweite Aufnahme ü.pcap');
  expect(workbench.electron.windows()).toHaveLength(1);
});

test('menus reach the page; the window and software rendering are remembered', async ({ app }) => {
  await new Shell(app).sidebar.waitFor();
  await app.clickMenu('palette');
  await expect(app.page.getByRole('dialog', { name: 'Command palette' })).toBeVisible();

  const bounds = { x: 40, y: 60, width: 1000, height: 640 };
  const boundsNow = () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  await app.electron.evaluate((electron, to) => {
    electron.BrowserWindow.getAllWindows()[0].setBounds(to);
    // The test starts the app again itself, to keep hold of it.
    electron.app.relaunch = () => {};
  }, bounds);
  await expect.poll(boundsNow).toEqual(bounds);
  const closed = app.electron.waitForEvent('close');
  await app.request('app.useSoftwareRendering', true).catch(() => {});
  await closed;

  await app.launch();
  expect(await boundsNow()).toEqual(bounds);
  const renderer = await app.page.evaluate(() => {
    const gl = document.createElement('canvas').getContext('webgl2');
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  });
  expect(renderer).toContain('SwiftShader');
});
