// Electron's security checklist, as docs/security.md lists it. Each attempt aims at the test's own server or files.
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';
import { projectRoot } from './support/workbench.ts';

test('the page is sandboxed, isolated and served from its own scheme', async ({ app }) => {
  const preferences = await app.electron.evaluate(({ BrowserWindow, session }) => ({
    ...BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
    spellChecker: session.defaultSession.isSpellCheckerEnabled(),
    dictionaries: process.platform === 'darwin' ? [] : session.defaultSession.getSpellCheckerLanguages(),
  }));
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    webSecurity: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    webviewTag: false,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    spellChecker: false,
    dictionaries: [],
  });
  expect(await app.page.evaluate(() => [origin, typeof require, typeof process, Object.keys(window.gct)])).toEqual([
    'gct://app',
    'undefined',
    'undefined',
    ['request', 'cancel', 'drop', 'listen'],
  ]);

  const statuses = await app.electron.evaluate(
    ({ net }, paths) => Promise.all(paths.map(async (path) => (await net.fetch(`gct://app/${path}`)).status)),
    ['index.html', '../main/index.js', '%2e%2e/main/index.js', '..%2fmain%2findex.js', '..\\main\\index.js'],
  );
  expect(statuses).toEqual([200, 404, 404, 404, 404]);
});

test('the page can run no injected code, reach no server, go nowhere and gain no permission', async ({ app }) => {
  let connections = 0;
  const server = createServer((_request, response) => response.end()).on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const file = join(app.folder, 'page.html');
  writeFileSync(file, '<p>local</p>');
  await new Shell(app).sidebar.waitFor();

  await app.page.evaluate((target) => {
    window.violated = new Set();
    addEventListener('securitypolicyviolation', (event) => {
      window.violated.add(event.blockedURI === 'eval' ? 'eval' : event.effectiveDirective);
    });
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    document.body.insertAdjacentHTML(
      'beforeend',
      `<img src="${target}" onerror="window.ran = true"><iframe src="${target}"></iframe><style>p{}</style>`,
    );
    setTimeout('window.ran = true');
    fetch(target).catch(() => {});
  }, url);
  await expect
    .poll(() => app.page.evaluate(() => [...window.violated].sort()))
    .toEqual(['connect-src', 'eval', 'frame-src', 'img-src', 'script-src-attr', 'script-src-elem', 'style-src-elem']);
  expect(await app.page.evaluate(() => window.ran)).toBeUndefined();

  expect(await app.page.evaluate((target) => window.open(target), url)).toBeNull();
  expect(app.electron.windows()).toHaveLength(1);
  expect(await app.page.evaluate(() => Notification.requestPermission())).toBe('denied');
  await expect(app.page.evaluate(() => navigator.clipboard.readText())).rejects.toThrow();

  // Below the page's policy, the session refuses too.
  for (const target of [url, pathToFileURL(file).href]) {
    const loading = app.electron.evaluate(({ BrowserWindow }, to) => {
      const other = new BrowserWindow({ show: false });
      return other.loadURL(to).finally(() => other.destroy());
    }, target);
    await expect(loading).rejects.toThrow('BLOCKED_BY_CLIENT');
  }

  const prevented = await app.electron.evaluate(({ BrowserWindow }, target) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript(`location.href = '${target}'`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, url);
  expect(prevented).toBe(true);

  expect(connections).toBe(0);
  await fetch(url);
  expect(connections, 'the server counts a connection that is made').toBe(1);
  server.close();
  // The refusals above are logged as errors.
  await app.close();
  app.errors.length = 0;
});

test('requests are checked for their sender, their channel, their input and their files', async ({ app }) => {
  const refused = { failure: { kind: 'input', message: expect.stringContaining('That cannot be done') } };
  expect(await app.request('app.copyText', 'text')).toEqual({ value: undefined });
  expect(await app.request('app.copyText', { text: 1 })).toEqual(refused);
  expect(await app.request('constructor')).toEqual(refused);

  const path = join(app.folder, 'kept.txt');
  writeFileSync(path, 'kept');
  await app.chooseToOpen(path);
  const [readable] = (await app.request('files.open', { title: 'Open' })).value;
  expect(readable).toEqual({ handle: expect.not.stringContaining('kept'), name: 'kept.txt' });
  for (const file of [path, { handle: path, name: path }, readable]) {
    expect(await app.request('files.write', { file, content: 'changed' })).toEqual(refused);
  }
  expect(readFileSync(path, 'utf8')).toBe('kept');
  expect(await app.page.evaluate((name) => window.gct.drop([new File([], name)]), path)).toEqual([]);

  const chosen = await app.chooseToSave('chosen.txt');
  const writable = (await app.request('files.save', { title: 'Save', defaultName: 'a.txt' })).value;
  await app.request('files.write', { file: writable, content: 'saved' });
  expect(existsSync(chosen)).toBe(true);

  const fromAnotherWindow = app.electron.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL('gct://app/');
      const request = { id: crypto.randomUUID(), name: 'app.info' };
      return other.webContents
        .executeJavaScript(`gct.request(${JSON.stringify(request)})`)
        .finally(() => other.destroy());
    },
    join(projectRoot, 'out/preload/index.cjs'),
  );
  await expect(fromAnotherWindow).rejects.toThrow('the sender is not the page');
});
