import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScenario } from '../bench/generator/scenario.ts';
import { HOSTILE } from '../bench/generator/stories.ts';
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

test('hostile names stay text in every view, and axe finds nothing serious in either theme', async ({ app }) => {
  test.setTimeout(300_000);
  const shell = new Shell(app);
  const capture = join(app.folder, '<img src=x onerror=alert(1)>.pcap');
  writeScenario(capture, HOSTILE);
  app.page.on('dialog', (dialog) => app.errors.push(`A name opened a dialog: ${dialog.message()}`));
  await shell.open(capture);
  await shell.command('<img src=x');
  await expect(shell.inspector).toContainText('<img src=x onerror=alert(1)>');

  for (const view of await shell.views()) {
    await shell.go(view);
    await expect(app.page.locator('img[src=x], #app script, a[href^=javascript]'), view).toHaveCount(0);
    // eslint-disable-next-line no-control-regex -- the terminal escapes and the direction override among the names
    expect.soft(await app.page.locator('#app').textContent(), view).not.toMatch(/[\u0007\u001b\u202e\u200b]/);
    for (const theme of ['light', 'dark'] as const) {
      await shell.useTheme(theme);
      expect.soft(await app.accessibilityProblems(), `${view}, ${theme}`).toEqual([]);
    }
  }
});
