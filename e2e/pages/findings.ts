import type { Locator } from '@playwright/test';
import { PageObject } from './shell.ts';

export class Findings extends PageObject {
  get rows(): Locator {
    return this.page.getByRole('listbox', { name: 'Findings' }).getByRole('option');
  }

  get selected(): Locator {
    return this.rows.and(this.page.locator('[aria-selected=true]'));
  }

  get detail(): Locator {
    return this.page.getByRole('article', { name: 'Finding' });
  }

  get title(): Locator {
    return this.detail.getByRole('heading', { level: 2 });
  }

  get search(): Locator {
    return this.page.getByRole('textbox', { name: 'Search findings' });
  }

  get note(): Locator {
    return this.detail.getByRole('textbox');
  }

  async select(text: string): Promise<void> {
    await this.rows.filter({ hasText: text }).first().click();
  }
}
