import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import type { Bridge, Outcome } from '../../src/shared/ipc/wire.ts';

const require = createRequire(import.meta.url);

export const projectRoot = resolve(import.meta.dirname, '../..');
export const electronPath: string = require('electron');
/** Under Xvfb, Mesa draws WebGL four times as fast as SwiftShader, and the rest of the page is quicker without it. */
export const webglSwitches =
  process.platform === 'linux' ? ['--use-angle=gl', '--ignore-gpu-blocklist', '--disable-gpu-compositing'] : [];

export interface LaunchOptions {
  /** Files to open, or switches. */
  args?: string[];
  env?: Record<string, string>;
  webgl?: boolean;
  /** A program that runs Electron, in its place. */
  executable?: string;
}

/** The built app in real Electron, on a data folder of its own. Needs no test runner, so scripts use it too. */
export class Workbench {
  /** Removed by `dispose`. Holds the data folder, the app's temporary folder, and whatever a test saves. */
  readonly folder = mkdtempSync(join(tmpdir(), 'gct-e2e-'));
  readonly dataDir = join(this.folder, 'data');
  readonly tempDir = join(this.folder, 'tmp');
  /** Console errors and uncaught exceptions of the page, over all launches. */
  readonly errors: string[] = [];
  electron!: ElectronApplication;
  page!: Page;
  running = false;

  get env(): Record<string, string> {
    return { ...(process.env as Record<string, string>), GCT_DATA_DIR: this.dataDir, TMPDIR: this.tempDir };
  }

  async launch({ args = [], env = {}, webgl = true, executable = electronPath }: LaunchOptions = {}): Promise<Page> {
    mkdirSync(this.tempDir, { recursive: true });
    this.electron = await _electron.launch({
      executablePath: executable,
      args: [projectRoot, ...(webgl ? webglSwitches : ['--disable-gpu', '--disable-software-rasterizer']), ...args],
      env: { ...this.env, ...env },
      // Playwright would otherwise force the light scheme on the page.
      colorScheme: null,
      timeout: 30_000,
    });
    this.running = true;
    this.electron.on('close', () => (this.running = false));
    if (process.env.GCT_DEBUG) this.electron.process().stderr?.pipe(process.stderr);
    this.page = await this.electron.firstWindow({ timeout: 30_000 });
    // The display's own pointer would hover over whichever window opens beneath it. Playwright's events still arrive.
    await this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setIgnoreMouseEvents(true));
    const earlier = await this.page.consoleMessages();
    this.errors.push(...earlier.filter((message) => message.type() === 'error').map((message) => message.text()));
    this.errors.push(...(await this.page.pageErrors()).map(String));
    this.page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
    this.page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    await this.page.waitForURL('gct://app/**');
    return this.page;
  }

  async close(): Promise<void> {
    if (this.running) await this.electron.close();
  }

  /** Returns the new page: the old one is closed. */
  async restart(options?: LaunchOptions): Promise<Page> {
    await this.close();
    return this.launch(options);
  }

  async dispose(): Promise<void> {
    await this.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  /** From now on, open dialogs answer with these files. With none, the user cancels. */
  async chooseToOpen(...paths: string[]): Promise<void> {
    await this.electron.evaluate(
      ({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths });
      },
      paths.map((path) => resolve(path)),
    );
  }

  /** From now on, save dialogs answer with this name inside `folder`. Returns its path. */
  async chooseToSave(name: string): Promise<string> {
    const path = resolve(this.folder, name);
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, path);
    return path;
  }

  /** Drops files on the middle of the window, as the file manager would. */
  async drop(...paths: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const middle = await this.page.evaluate(() => ({ x: innerWidth / 2, y: innerHeight / 2 }));
    const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, ...middle, data });
    }
  }

  /** Sends a request from the page, as its own code would, and returns the outcome. */
  request(name: string, input?: unknown): Promise<Outcome> {
    return this.page.evaluate((request) => (window as unknown as { gct: Bridge }).gct.request(request), {
      id: crypto.randomUUID(),
      name,
      input,
    });
  }

  /** The process ids of the app's utility processes of this name. */
  processIds(name: 'GCT engine' | 'GCT job'): Promise<number[]> {
    return this.electron.evaluate(
      ({ app }, wanted) => app.getAppMetrics().flatMap((entry) => (entry.name === wanted ? [entry.pid] : [])),
      name,
    );
  }

  /** What the app has in the system's temporary folder and in its own. */
  temporaryFiles(): string[] {
    return [...readdirSync(this.tempDir), ...readdirSync(join(this.dataDir, 'tmp'))];
  }

  async clickMenu(id: string): Promise<void> {
    await this.electron.evaluate(({ Menu }, item) => Menu.getApplicationMenu()!.getMenuItemById(item)!.click(), id);
  }

  clipboard(): Promise<string> {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  async resize(width: number, height: number): Promise<void> {
    await this.page.setViewportSize({ width, height });
  }

  async screenshot(path: string): Promise<void> {
    mkdirSync(dirname(path), { recursive: true });
    await this.page.screenshot({ path, animations: 'disabled' });
  }

  /** What axe finds serious or critical in the page as it stands, a line for each element. */
  async accessibilityProblems(onlyRule?: string): Promise<string[]> {
    await this.page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
    // Colours are judged as they will be, not halfway through a change of theme.
    await this.page.evaluate(() => {
      for (const each of document.getAnimations()) if (each instanceof CSSTransition) each.finish();
    });
    const options = { preload: false, resultTypes: ['violations'], runOnly: onlyRule && [onlyRule] };
    const { violations } = await this.page.evaluate<import('axe-core').AxeResults>(
      `axe.run(${JSON.stringify(options)})`,
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
  }
}
