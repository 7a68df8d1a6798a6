import { readFileSync } from 'node:fs';
import { Findings } from './pages/findings.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';

test('from the sample to a ticket, and all is still there after a restart', async ({ app }) => {
  const [shell, findings] = [new Shell(app), new Findings(app)];
  await shell.openSample();
  await expect(app.page.getByRole('contentinfo')).toContainText(/TensorFlow native|WebAssembly/);
  await shell.button('Investigate').click();
  await findings.select('SYN flood');

  await findings.detail.getByRole('button', { name: /^lobby-camera/ }).click();
  await expect(shell.inspector).toContainText('10.20.0.15');
  await app.page.keyboard.press('n');
  await expect(findings.note).toBeFocused();
  await app.page.keyboard.type('Unplugged the camera at ten.');
  await findings.button('Confirmed').click();
  await expect(findings.selected).toContainText('Confirmed');

  await findings.button('Ticket').click();
  await app.page.getByRole('combobox', { name: 'Format' }).selectOption({ label: 'Markdown' });
  await shell.settled();
  const ticket = await app.chooseToSave('ticket.md');
  await shell.button('Save…').click();
  await expect(shell.toasts).toContainText('Saved ticket.md');
  expect(readFileSync(ticket, 'utf8')).toMatch(/^# .*SYN flood.*10\.20\.0\.15.*Unplugged the camera at ten\./ms);

  await app.restart();
  await shell.button(/smart-building/).click();
  await shell.button('Investigate').click();
  await findings.select('SYN flood');
  await expect(findings.selected).toContainText('Confirmed');
  await expect(findings.detail).toContainText('Unplugged the camera at ten.');
});

test('axe finds nothing serious in any view, in either theme', async ({ app }) => {
  test.setTimeout(300_000);
  const shell = new Shell(app);
  await shell.openSample();
  await shell.command('lobby-camera');
  await shell.inspector.getByRole('tablist').waitFor();
  for (const [index, view] of (await shell.views()).entries()) {
    await shell.go(view);
    // Only colours differ between the themes, and the theme of the view before saves a change.
    const [first, second] = index % 2 ? (['dark', 'light'] as const) : (['light', 'dark'] as const);
    await shell.useTheme(first);
    expect.soft(await app.accessibilityProblems(), `${view}, ${first}`).toEqual([]);
    await shell.useTheme(second);
    expect.soft(await app.accessibilityProblems('color-contrast'), `${view}, ${second}`).toEqual([]);
    if (index === 0) await app.page.keyboard.press('Escape');
  }
});
