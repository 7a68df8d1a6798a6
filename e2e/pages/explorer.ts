import { expect, type Locator } from '@playwright/test';
import { Shell } from './shell.ts';

/** The graph and the tables. */
export class Explorer extends Shell {
  get main(): Locator {
    return this.page.getByRole('main');
  }

  /** The title's line, with the counts. */
  get heading(): Locator {
    return this.main.locator('header').first();
  }

  get grid(): Locator {
    return this.main.getByRole('grid');
  }

  get rows(): Locator {
    return this.grid.getByRole('rowgroup').getByRole('row');
  }

  get currentRow(): Locator {
    return this.grid.getByRole('row', { selected: true });
  }

  get stage(): Locator {
    return this.main.getByRole('img', { name: /^Graph of/ });
  }

  get tooltip(): Locator {
    return this.main.getByRole('tooltip');
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async filter(text: string): Promise<void> {
    await this.page.getByRole('textbox', { name: /^Filter/ }).fill(text);
    await this.settled();
  }

  /** Chooses in one of the graph's pop-overs. */
  async choose(popover: 'Display' | 'Filter', name: string, label: string): Promise<void> {
    await this.button(new RegExp(`^${popover}`)).click();
    await this.page.getByRole('combobox', { name }).selectOption({ label });
    await this.press('Escape');
  }

  /** Moves the pointer along the middle of a graph of two nodes, until it is on this one. */
  async pointAt(name: string): Promise<{ x: number; y: number }> {
    const box = (await this.stage.boundingBox())!;
    const point = { x: 0, y: box.y + box.height / 2 };
    const tooltip = this.tooltip.filter({ hasText: name }).filter({ hasText: 'peer' });
    let step = 0;
    const isThere = async (): Promise<boolean> => {
      const fromMiddle = 0.14 + (step % 10) * 0.012;
      point.x = box.x + box.width * (0.5 + (step++ % 20 < 10 ? fromMiddle : -fromMiddle));
      await this.page.mouse.move(point.x, point.y);
      return tooltip.isVisible();
    };
    await expect.poll(isThere, { intervals: [0], timeout: 20_000 }).toBe(true);
    return point;
  }

  /** How many pixels of the marks and labels have this colour. */
  pixelsOf(colour: string): Promise<number> {
    return this.main.locator('canvas.marks').evaluate(
      (canvas: HTMLCanvasElement, wanted) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
        copy.drawImage(canvas, 0, 0);
        const pixels = new DataView(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        let count = 0;
        for (let at = 0; at < pixels.byteLength; at += 4) count += Number(pixels.getUint32(at) === wanted);
        return count;
      },
      parseInt(`${colour.slice(1)}ff`, 16),
    );
  }
}
