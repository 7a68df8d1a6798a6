import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScenario } from '../bench/generator/scenario.ts';
import { HOSTILE } from '../bench/generator/stories.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';

test('a finding becomes a ticket that is previewed, copied, saved and logged', async ({ app }) => {
  const shell = new Shell(app);
  const { page } = app;
  const preview = shell.panel('Preview');
  const chooseFormat = async (label: string) => {
    await page.getByRole('combobox', { name: 'Format' }).selectOption({ label });
    await shell.settled();
  };
  await shell.openSample();
  await shell.go('Report');
  await expect(preview.getByRole('figure')).toHaveCount(3);

  await page.getByRole('radio', { name: 'Selection' }).click();
  await expect(preview).toContainText('Choose findings');
  await page.getByRole('checkbox', { name: /SYN flood/ }).check();
  await expect(preview.getByRole('heading', { level: 1 })).toContainText('SYN flood');
  for (const theme of ['dark', 'light'] as const) {
    await shell.useTheme(theme);
    expect(await app.accessibilityProblems()).toEqual([]);
  }

  await page.getByRole('checkbox', { name: 'Timeline' }).uncheck();
  await expect(preview.getByRole('heading', { name: 'Timeline (UTC)' })).toBeHidden();
  await page.getByRole('textbox', { name: 'Organisation' }).fill('Example SOC');
  await page.keyboard.press('Tab');
  await expect(preview.getByText(/^Example SOC/)).toBeVisible();

  const pdf = await app.chooseToSave('ticket.pdf');
  await shell.button('Save…').click();
  await expect(shell.toasts).toContainText('Saved ticket.pdf', { timeout: 60_000 });
  expect(readFileSync(pdf, 'latin1')).toMatch(/^%PDF-.*%%EOF\s*$/s);

  await chooseFormat('ServiceNow');
  await expect(page.getByText(/of 4,000 characters/)).toBeVisible();
  await page.getByRole('switch', { name: 'Pseudonymise internal hosts' }).click();
  await shell.button('Copy').click();
  await expect(shell.toasts).toContainText('Report copied');
  expect(await app.clipboard()).toMatch(/SYN flood.*== Do now ==/s);
  expect(await app.clipboard()).not.toContain('10.20.0.');

  await chooseFormat('Your template');
  writeFileSync(join(app.folder, 'short.txt'), '{{ organisation }}: {{ findings | size }}');
  await app.chooseToOpen(join(app.folder, 'short.txt'));
  await shell.button('Choose a template…').click();
  await expect(preview).toHaveText('Example SOC: 1');

  await shell.go('Case');
  await expect(page.getByText(/Exported a report as PDF to .*ticket\.pdf/)).toBeVisible();
  await expect(page.getByText(/Exported a report as ServiceNow to the clipboard/)).toBeVisible();
});

test('hostile names are text in the preview', async ({ app }) => {
  const shell = new Shell(app);
  writeScenario(join(app.folder, 'hostile.pcap'), HOSTILE);
  await shell.open(join(app.folder, 'hostile.pcap'));
  await shell.go('Report');
  await expect(
    shell.panel('Preview').getByRole('cell', { name: '<img src=x onerror=alert(1)>' }).first(),
  ).toBeVisible();
  await expect(shell.panel('Preview').locator('img, script, a')).toHaveCount(0);
});
