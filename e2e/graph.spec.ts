import { readFileSync } from 'node:fs';
import { ATTACK_TYPE_COLOURS } from '../src/shared/colours.ts';
import { Explorer } from './pages/explorer.ts';
import { expect, test } from './support/test.ts';

const TWO_HOSTS = /\D2 of \d+ hosts/;

test('the graph is searched, grouped, filtered, dragged, played, exported and pinned', async ({ app }) => {
  const ui = new Explorer(app);
  const { page } = app;
  await ui.openSample();
  await ui.useTheme('light');
  await ui.go('Graph');
  const legend = page.getByRole('list', { name: 'Legend' });
  await expect(legend).toContainText('Denial of service');
  await expect.poll(() => ui.pixelsOf(ATTACK_TYPE_COLOURS.light.mitm)).toBeGreaterThan(200);
  expect(await app.accessibilityProblems()).toEqual([]);

  await test.step('colour', async () => {
    await ui.choose('Display', 'Colour', 'Colour by subnet');
    await expect(legend).toContainText('10.20.0.0/24');
    await ui.choose('Display', 'Colour', 'Colour by attack type');
  });

  await test.step('a group opens from the keyboard, through the table', async () => {
    await ui.choose('Display', 'Grouping', 'Group by subnet');
    await ui.press('t', 'ArrowDown');
    const group = ui.rows.filter({ hasText: /^Outside · / });
    await expect(ui.rows.first()).toContainText('SYN flood → file-server');
    await group.click();
    expect(await app.accessibilityProblems()).toEqual([]);
    await ui.press('Enter');
    await expect(group).toHaveCount(0);
    await ui.press('Shift+R');
    await expect(group).toHaveCount(1);
    await ui.press('t');
  });

  await test.step('search brings a host out of its group', async () => {
    const folded = Number(/(\d+) in groups/.exec(await ui.heading.innerText())[1]);
    await ui.press('/');
    await page.keyboard.type('firmware.locks');
    await ui.press('Enter');
    await expect(ui.inspector.getByRole('heading', { level: 2 })).toHaveText('firmware.locks.example');
    await expect(ui.heading).toContainText(`${folded - 1} in groups`);
    await ui.press('i');
    await expect(ui.heading).toContainText(TWO_HOSTS);
    await ui.press('Escape', 'Shift+X');
  });

  await test.step('protocol and type', async () => {
    await ui.choose('Filter', 'Protocol', 'Modbus');
    await expect(legend).toContainText('Protocol abuse');
    await expect(legend).not.toContainText('Denial of service');
    await ui.press('Shift+X');
    // The next step points at a node, which must not still be gliding to its place.
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await legend.getByRole('button', { name: 'Password guessing' }).click();
    await expect(ui.heading).toContainText(TWO_HOSTS);
  });

  await test.step('pointer', async () => {
    const { x, y } = await ui.pointAt('video-recorder');
    await page.mouse.down();
    await page.mouse.move(x, y - 90, { steps: 4 });
    await page.mouse.up();
    await expect(ui.inspector).toBeHidden();
    await expect(ui.button('Reset')).toBeVisible();
    await page.mouse.click(x, y - 90, { button: 'right' });
    await page.getByRole('menuitem', { name: 'Add its neighbours' }).click();
    await expect(ui.heading).not.toContainText(TWO_HOSTS);
  });

  await test.step('export', async () => {
    await ui.settled();
    const png = await app.chooseToSave('graph.png');
    await ui.command('Export the graph as PNG');
    await expect(ui.toasts).toContainText('graph.png');
    expect(readFileSync(png).subarray(1, 4).toString()).toBe('PNG');
    expect(readFileSync(png).length).toBeGreaterThan(10_000);
    const gexf = await app.chooseToSave('graph.gexf');
    await ui.command('Export the graph as GEXF');
    await expect(ui.toasts).toContainText('graph.gexf');
    expect(readFileSync(gexf, 'utf8')).toMatch(
      /<edge [^>]*source="10.20.0.15" target="10.20.0.13" label="Password guessing"/,
    );
  });

  await test.step('a pin brings the view back', async () => {
    const heading = await ui.heading.innerText();
    await ui.button('Pin to the case').click();
    await page.getByRole('dialog').getByRole('textbox').fill('The break-in');
    await page.keyboard.press('Enter');
    await expect(ui.toasts).toContainText('Pinned');
    await ui.press('Shift+R', 'Shift+X');
    await ui.go('Case');
    await ui.main.getByRole('button', { name: /^The break-in/ }).click();
    await expect(ui.heading).toHaveText(heading, { useInnerText: true });
    await ui.press('Shift+R', 'Shift+X');
  });

  await test.step('the timeline dims what is not active', async () => {
    // In the first minute the flood's victim is active, but its forged crowd is not.
    const flood = () => ui.pixelsOf(ATTACK_TYPE_COLOURS.light.dos);
    await expect.poll(flood).toBeGreaterThan(1000);
    await ui.press(']');
    await expect(ui.filters).toHaveText(/09:00:00 to 09:01:0\d/);
    await expect.poll(flood).toBeLessThan(500);
    await ui.button('Play the timeline').click();
    await expect(ui.filters).not.toContainText('09:00:00');
    await ui.button('Pause').click();
  });
});

test('without WebGL the graph says so and works as a table', async ({ workbench }) => {
  await workbench.launch({ webgl: false });
  const ui = new Explorer(workbench);
  await ui.openSample();
  await ui.go('Graph');
  await expect(ui.main).toContainText('WebGL is not available');
  await expect(ui.button('Use software rendering')).toBeVisible();
  await ui.press('ArrowDown', 'ArrowDown');
  await expect(ui.inspector).toContainText('lobby-camera');
  expect(await workbench.accessibilityProblems()).toEqual([]);
});
