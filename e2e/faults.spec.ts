import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Cases } from './pages/cases.ts';
import { Findings } from './pages/findings.ts';
import { Shell } from './pages/shell.ts';
import { smallCapture } from './support/captures.ts';
import { expect, test } from './support/test.ts';
import { electronPath, projectRoot } from './support/workbench.ts';

test.skip(process.platform !== 'linux', 'the faults are made with signals and prlimit');

const NOTE = 'Called the owner of 192.0.2.77';

function isRunning(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

async function openFinding(app) {
  await new Shell(app).open(smallCapture(app.folder, 'private-name.pcap'));
  await new Shell(app).go('Findings');
  return new Findings(app);
}

async function storedNotes(app) {
  const cases = (await app.request('cases.list', {})).value;
  expect(cases, 'work that did not finish leaves no case').toHaveLength(1);
  return (await app.request('cases.read', { caseId: cases[0].id })).value.notes.map(({ text }) => text);
}

/** Starts an analysis that cannot finish, because its process is frozen. Returns that process's id. */
async function startStuckAnalysis(app) {
  await expect.poll(async () => (await app.processIds('GCT job')).filter(isRunning)).toHaveLength(1);
  const [pid] = (await app.processIds('GCT job')).filter(isRunning);
  process.kill(pid, 'SIGSTOP');
  await app.drop(smallCapture(app.folder, 'stuck.pcap', 2));
  await new Shell(app).panel('Progress').waitFor();
  return pid;
}

test('a job that is killed, as for lack of memory, is explained, and the next one works', async ({ app }) => {
  const shell = new Shell(app);
  await shell.sidebar.waitFor();
  process.kill(await startStuckAnalysis(app), 'SIGKILL');
  await expect(app.page.getByText('The work was stopped before it finished')).toBeVisible();
  expect(readFileSync(join(app.dataDir, 'gct.log'), 'utf8')).toContain('GCT job ended unasked');

  const stuck = await startStuckAnalysis(app);
  await shell.panel('Progress').getByRole('button', { name: 'Cancel' }).click();
  await shell.panel('Progress').waitFor({ state: 'hidden' });
  await expect.poll(() => isRunning(stuck), 'a job that ignores the cancel is killed').toBe(false);

  await openFinding(app);
  expect(await storedNotes(app)).toEqual([]);
});

test('quitting in mid-analysis keeps the last keystroke, and leaves no process or temporary file', async ({ app }) => {
  const findings = await openFinding(app);
  await findings.note.fill(NOTE);
  await app.restart();
  expect(await storedNotes(app)).toEqual([NOTE]);

  await new Shell(app).sidebar.waitFor();
  await startStuckAnalysis(app);
  const processes = await app.electron.evaluate((electron) => electron.app.getAppMetrics().map(({ pid }) => pid));
  await app.close();
  await expect.poll(() => processes.filter(isRunning)).toEqual([]);
  expect(app.temporaryFiles()).toEqual([]);
  await app.launch();
  expect(await storedNotes(app)).toEqual([NOTE]);
});

test('quitting waits for a slow engine to write the last note', async ({ app }) => {
  const findings = await openFinding(app);
  const [engine] = await app.processIds('GCT engine');
  process.kill(engine, 'SIGSTOP');
  await findings.note.fill(NOTE);
  await app.electron.evaluate(({ app: electronApp }, pid) => {
    electronApp.once('will-quit', () => setTimeout(() => process.kill(pid, 'SIGCONT'), 3500));
  }, engine);
  await app.restart();
  expect(await storedNotes(app)).toEqual([NOTE]);
});

test('the list of cases tells of a lost database, though another request found it', async ({ app }) => {
  const shell = new Shell(app);
  await shell.open(smallCapture(app.folder, 'scan.pcap'));
  await app.restart();
  await shell.go('All cases');
  await expect(new Cases(app).rows).toHaveCount(1);
  writeFileSync(join(app.dataDir, 'cases.db'), '');
  expect((await app.request('cases.list', {})).failure.message).toContain('empty or missing');

  await app.page.getByRole('radio', { name: 'Trash' }).click();
  await expect(app.page.getByRole('main').getByRole('note')).toContainText('set aside, unchanged');
});

test('a note survives the death of the engine and a full disk, and the log tells nothing private', async ({ app }) => {
  const findings = await openFinding(app);
  const [first] = await app.processIds('GCT engine');
  process.kill(first, 'SIGKILL');
  await expect.poll(() => app.processIds('GCT engine')).not.toContain(first);
  await findings.note.fill('Called');
  await expect.poll(() => storedNotes(app)).toEqual(['Called']);

  // No file may grow, as on a full disk.
  const [engine] = await app.processIds('GCT engine');
  const limitFileSize = (bytes) => execFileSync('prlimit', [`--pid=${engine}`, `--fsize=${bytes}:`]);
  limitFileSize(0);
  await findings.note.fill(NOTE);
  await expect(findings.detail).toContainText('the disk is full');

  app.page.on('dialog', () => {});
  const question = await app.electron.evaluate(
    ({ BrowserWindow, dialog }) =>
      new Promise((resolve) => {
        dialog.showMessageBoxSync = (_window, { message }) => (resolve(message), 0);
        BrowserWindow.getAllWindows()[0].close();
      }),
  );
  expect(question).toBe('A note could not be saved.');
  limitFileSize('unlimited');
  await expect.poll(() => storedNotes(app)).toEqual([NOTE]);

  writeFileSync(join(app.folder, 'private-name.csv'), 'Called,192.0.2.77\n');
  await app.drop(join(app.folder, 'private-name.csv'));
  const log = () => readFileSync(join(app.dataDir, 'gct.log'), 'utf8');
  await expect.poll(log).toContain('analysis.run failed: InputError');
  expect(log()).not.toMatch(/private-name|Called|192\.\d+\./);
});

test('after the page crashes, the app offers to reload it, with the notes intact', async ({ app }) => {
  const findings = await openFinding(app);
  await findings.note.fill(NOTE);
  await expect.poll(() => storedNotes(app)).toEqual([NOTE]);

  // Playwright cannot follow a page through a crash, so main does the looking.
  const { question, cases } = await app.electron.evaluate(async ({ BrowserWindow, dialog }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    let question;
    dialog.showMessageBox = async (_window, { message, buttons }) => {
      question = message;
      // Like a real dialog, answer only once Electron has finished handling the crash.
      await new Promise((resolve) => setTimeout(resolve));
      return { response: buttons.indexOf('Reload') };
    };
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await new Promise((resolve) => webContents.once('did-finish-load', resolve));
    const request = `gct.request({ id: crypto.randomUUID(), name: 'cases.search', input: { query: 'owner' } })`;
    return { question, cases: (await webContents.executeJavaScript(request)).value };
  });
  expect(question).toBe('The window stopped unexpectedly.');
  expect(JSON.stringify(cases)).toContain('192.0.2.77');
});

test('a data folder that cannot be written is named, and another can be chosen', async ({ workbench }) => {
  // Permissions do not bind root, but a file in the way does.
  if (process.getuid() === 0) writeFileSync(workbench.dataDir, '');
  else mkdirSync(workbench.dataDir);
  chmodSync(workbench.dataDir, 0o500);
  mkdirSync(workbench.tempDir);
  const stubs = join(workbench.folder, 'stubs.cjs');
  writeFileSync(
    stubs,
    `const { app, dialog } = require('electron');
     dialog.showMessageBox = async ({ detail }) => (console.log(detail), { response: 0 });
     dialog.showOpenDialog = async () => ({ filePaths: ['/another/folder'] });
     app.relaunch = ({ args }) => console.log(args.join(' '));`,
  );
  const { stdout } = await promisify(execFile)(electronPath, ['-r', stubs, projectRoot, '--no-sandbox'], {
    env: workbench.env,
  });
  expect(stdout).toContain(`Cannot use ${workbench.dataDir}`);
  expect(stdout).toContain('--data-dir=/another/folder');
  expect(readdirSync(workbench.tempDir)).toEqual([]);
});
