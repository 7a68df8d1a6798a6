import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { projectRoot } from '../support/workbench.ts';
import { PageObject } from './shell.ts';

/** The open case, the list of cases, and the command line on the same data folder. */
export class Cases extends PageObject {
  get rows(): Locator {
    return this.page.getByRole('list', { name: 'Cases' }).getByRole('listitem');
  }

  get search(): Locator {
    return this.page.getByRole('searchbox', { name: 'Search all cases' });
  }

  get note(): Locator {
    return this.page.getByRole('textbox', { name: 'Note on this case' });
  }

  field(label: string): Locator {
    return this.page.getByRole('main').getByLabel(label, { exact: true }).and(this.page.locator('input, select'));
  }

  async fill(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press('Enter');
  }

  async act(row: Locator, action: string): Promise<void> {
    await row.getByRole('button', { name: /^Actions for/ }).click();
    await this.page.getByRole('menuitem', { name: action }).click();
  }

  gct(...args: string[]): string {
    return execFileSync(process.execPath, [join(projectRoot, 'src/cli/gct.ts'), ...args], {
      env: this.app.env,
      encoding: 'utf8',
    });
  }

  /** As when the user comes back from a terminal. */
  async refocus(): Promise<void> {
    await this.page.evaluate(() => dispatchEvent(new Event('focus')));
  }
}
