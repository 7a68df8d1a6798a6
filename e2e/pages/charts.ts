import type { Locator } from '@playwright/test';
import { PageObject } from './shell.ts';

/** The overview and the breakdown, which share their timeline. */
export class Charts extends PageObject {
  get timeline(): Locator {
    return this.page.getByRole('img', { name: /over time$/ });
  }

  typeRow(label: string): Locator {
    return this.panel('By type').getByRole('row').filter({ hasText: label });
  }

  /** Drags between two shares of the capture's duration. */
  async brush(from: number, to: number): Promise<void> {
    const { x, y, width, height } = (await this.timeline.locator('.u-over').boundingBox())!;
    await this.page.mouse.move(x + width * from, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width * to, y + height / 2, { steps: 3 });
    await this.page.mouse.up();
  }
}
