import { basename } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Workbench } from '../support/workbench.ts';

/** A part of the app. It follows the window through a restart. */
export class PageObject {
  protected readonly app: Workbench;

  constructor(app: Workbench) {
    this.app = app;
  }

  get page(): Page {
    return this.app.page;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('main').getByRole('button', { name, exact: true });
  }

  panel(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }
}

/** What surrounds every view. */
export class Shell extends PageObject {
  get sidebar(): Locator {
    return this.page.getByRole('navigation', { name: 'Views' });
  }

  get title(): Locator {
    return this.page.getByRole('heading', { level: 1 }).first();
  }

  get inspector(): Locator {
    return this.page.getByRole('complementary', { name: 'Inspector' });
  }

  get filters(): Locator {
    return this.page.getByRole('group', { name: 'Active filters' }).getByRole('button');
  }

  get toasts(): Locator {
    return this.page.getByRole('log', { name: 'Notifications' });
  }

  get failure(): Locator {
    return this.page.getByRole('alert').filter({ hasText: 'Could not analyse' });
  }

  get verdict(): Locator {
    return this.panel('Verdict').getByRole('heading');
  }

  /** Waits until the analysis is done and shown. */
  async analysed(): Promise<void> {
    await this.verdict.or(this.failure).first().waitFor({ timeout: 120_000 });
    await this.panel('Progress').waitFor({ state: 'hidden', timeout: 120_000 });
    expect(await this.failure.allInnerTexts()).toEqual([]);
  }

  async openSample(): Promise<void> {
    await this.button('Try a sample').click();
    await this.analysed();
  }

  async open(path: string): Promise<void> {
    await this.sidebar.waitFor();
    await this.app.drop(path);
    const named = this.page.getByRole('banner').filter({ hasText: basename(path) });
    await named.or(this.failure).first().waitFor({ timeout: 120_000 });
    await this.analysed();
  }

  views(): Promise<string[]> {
    return this.sidebar.getByRole('button').evaluateAll((buttons) => buttons.map((button) => button.ariaLabel!));
  }

  /** Opens a view from the sidebar, and waits until nothing in it is still loading. */
  async go(title: string): Promise<void> {
    await this.sidebar.getByRole('button', { name: title, exact: true }).click();
    await this.settled();
  }

  async settled(): Promise<void> {
    await this.title.waitFor();
    await expect(this.page.locator('.loading-state, [aria-busy=true]')).toHaveCount(0, { timeout: 60_000 });
  }

  /** Runs the first match of the command palette. */
  async command(query: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+k');
    const palette = this.page.getByRole('dialog', { name: 'Command palette' });
    await palette.getByRole('textbox').fill(query);
    await palette.locator('[data-highlighted]').waitFor();
    await this.page.keyboard.press('Enter');
    await palette.waitFor({ state: 'hidden' });
  }

  /** As the system's theme, which the app follows by default. */
  async useTheme(colorScheme: 'light' | 'dark'): Promise<void> {
    await this.page.emulateMedia({ colorScheme });
    await this.page.locator(`html[data-theme=${colorScheme}]`).waitFor();
  }
}
