import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cases } from './pages/cases.ts';
import { Findings } from './pages/findings.ts';
import { Shell } from './pages/shell.ts';
import { smallCapture } from './support/captures.ts';
import { expect, test } from './support/test.ts';

test('a case keeps its fields, notes, pins and log, with the command line at work beside it', async ({ app }) => {
  const [shell, cases] = [new Shell(app), new Cases(app)];
  const capture = smallCapture(app.folder, 'home.pcap');
  await shell.open(capture);

  await shell.go('Flows');
  await cases.button('Pin to the case').click();
  await app.page.getByLabel('What it shows').fill('All flows');
  await app.page.keyboard.press('Enter');

  await shell.go('Case');
  await cases.fill('Title', 'Lobby');
  await cases.field('Status').selectOption('Contained');
  await expect(cases.panel('Log')).toContainText('status from "open" to "contained"');

  await cases.note.fill('**Unplugged** <img src=x onerror=alert(1)> [here](javascript:alert(1))');
  await expect(cases.panel('Notes')).toContainText('Saved');
  cases.gct('case', 'note', 'Lobby', 'From the terminal');
  await app.page.keyboard.type(' at no');
  await expect(cases.note).toHaveValue(/From the terminal$/);
  await app.page.keyboard.type('on');
  await expect(cases.note).toHaveValue(/at noon\n\nFrom the terminal$/);
  await cases.note.press('Escape');
  await expect(cases.panel('Notes').locator('strong')).toHaveText('Unplugged');
  await expect(cases.panel('Notes')).toContainText('<img src=x onerror=alert(1)> [here](javascript:alert(1))');
  await expect(cases.panel('Notes').locator('img, a')).toHaveCount(0);

  await cases.button('Verify').click();
  await expect(cases.panel('Log').getByRole('status')).toContainText('1 capture is unchanged', { timeout: 30_000 });
  appendFileSync(capture, 'x');
  await cases.button('Verify').click();
  await expect(cases.panel('Log').getByRole('alert')).toContainText('no longer the file', { timeout: 30_000 });
  expect(await app.accessibilityProblems()).toEqual([]);

  await cases.button('All flows').click();
  await expect(shell.title).toHaveText('Flows');

  await shell.go('Case');
  await cases.button('Edit the note on this case').click();
  await cases.note.fill('Typed as the app quits');
  await app.close();
  expect(cases.gct('case', 'note', 'Lobby')).toBe('Typed as the app quits\n');
});

test('a case that was begun without a capture shows its notes, and takes one', async ({ workbench: app }) => {
  const [shell, cases] = [new Shell(app), new Cases(app)];
  cases.gct('case', 'create', 'Reported by phone');
  cases.gct('case', 'note', 'Reported by phone', 'The lobby camera is slow');
  await app.launch();
  await shell.button(/Reported by phone/).click();
  await expect(cases.panel('Notes')).toContainText('The lobby camera is slow');
  expect(await shell.views()).not.toContain('Overview');

  await app.chooseToOpen(smallCapture(app.folder, 'home.pcap'));
  await cases.button('Add a capture…').click();
  await shell.analysed();
  await shell.go('All cases');
  await expect(cases.rows).toHaveCount(1);
  await cases.rows.getByRole('button').first().click();
  await expect(shell.title).toHaveText('Overview');
});

test('cases are searched, exported, deleted through the trash and imported', async ({ app }) => {
  const [shell, cases] = [new Shell(app), new Cases(app)];
  await shell.open(smallCapture(app.folder, 'home.pcap'));
  cases.gct('case', 'create', 'Printer');
  cases.gct('case', 'note', 'home.pcap', 'Ask about 203.0.113.99');

  await shell.go('All cases');
  await expect(cases.rows).toHaveCount(2);
  await cases.search.fill('203.0.113.99');
  await expect(cases.rows).toHaveText([/home\.pcap.*Ask about/]);
  expect(await app.accessibilityProblems()).toEqual([]);

  const file = await app.chooseToSave('home.gctcase');
  await cases.act(cases.rows, 'Export…');
  await expect(shell.toasts).toContainText('Exported', { timeout: 30_000 });
  await cases.act(cases.rows, 'Move to the trash');
  await expect(cases.rows).toHaveCount(0);
  await app.page.getByRole('radio', { name: 'Trash' }).click();
  await cases.act(cases.rows, 'Delete for good…');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Delete for good' }).click();
  await expect(cases.rows).toHaveCount(0);

  await app.page.getByRole('radio', { name: 'Cases' }).click();
  await app.chooseToOpen(file);
  await cases.button('Import…').click();
  await cases.rows.getByText('home.pcap').first().click({ timeout: 30_000 });
  await shell.analysed();

  await shell.go('All cases');
  await expect(cases.rows).toHaveCount(2);
  // In one step: written in place, the file is empty for a moment, and a request then would start a sound database.
  writeFileSync(join(app.folder, 'rubbish'), 'rubbish '.repeat(100));
  renameSync(join(app.folder, 'rubbish'), join(app.dataDir, 'cases.db'));
  await app.page.getByRole('radio', { name: 'Trash' }).click();
  await expect(app.page.getByRole('main').getByRole('note')).toContainText('set aside, unchanged');
});

test('the safelist and the settings apply at once, can be undone, and hold in the command line', async ({ app }) => {
  const [shell, cases, findings] = [new Shell(app), new Cases(app), new Findings(app)];
  await shell.open(smallCapture(app.folder, 'home.pcap'));
  const shown = () => JSON.parse(cases.gct('case', 'show', 'home.pcap', '--json'));
  const { analysis } = shown();
  const scan = analysis.findings.find(({ type }) => type === 'scan');
  const scanner = analysis.hosts.find(({ id }) => id === scan.sources[0]);

  await shell.go('Safelist');
  await cases.button('Add rule…').click();
  const dialog = app.page.getByRole('dialog');
  await dialog.getByLabel('Reason').fill('Our scanner');
  await dialog.getByLabel('Device or range').fill('10.0.0.300');
  await expect(dialog.getByRole('button', { name: 'Add rule' })).toBeDisabled();
  await dialog.getByLabel('Device or range').fill(scanner.addresses[0]);
  await expect(cases.panel('Effect of the rule')).toContainText(scan.title);
  expect(await app.accessibilityProblems()).toEqual([]);
  await dialog.getByRole('button', { name: 'Add rule' }).click();
  await expect(app.page.getByRole('list', { name: 'Rules' })).toContainText(scan.title);
  expect(shown().hidden).toContainEqual(expect.objectContaining({ finding: scan }));
  expect(await app.accessibilityProblems()).toEqual([]);

  await cases.button('Remove the rule').click();
  await expect(cases.button('Add the first rule…')).toBeVisible();
  await shell.toasts.getByRole('button', { name: 'Undo' }).last().click();
  await expect(cases.button('Remove the rule')).toBeVisible();
  await shell.go('Findings');
  await expect(findings.rows.filter({ hasText: scan.title })).toHaveCount(0);

  await shell.go('Settings');
  await app.page.getByRole('radio', { name: 'Dark' }).click();
  await expect(app.page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await cases.fill('Local networks', '10.0.0.0/33');
  await expect(cases.panel('Network').getByRole('alert')).toContainText('"10.0.0.0/33" is not a range');
  await cases.fill('Local networks', '10.1.2.3/8');
  await expect(cases.field('Local networks')).toHaveValue('10.0.0.0/8');
  const effect = cases.panel('Detection').getByRole('status');
  const before = await effect.textContent();
  await cases.field('Sensitivity').press('End');
  await expect(effect).not.toHaveText(before!);
  await cases.button('Name a device…').click();
  await dialog.getByLabel('Name', { exact: true }).fill('Scanner');
  await dialog.getByLabel('Address').fill(scanner.addresses[0]);
  await app.page.keyboard.press('Enter');
  await expect(cases.panel('Devices')).toContainText('Scanner');
  expect(await app.accessibilityProblems()).toEqual([]);
  expect(JSON.parse(cases.gct('settings', '--json'))).toMatchObject({ sensitivity: 4, devices: [{ name: 'Scanner' }] });

  writeFileSync(join(app.dataDir, 'settings.json'), '{\n"theme": dark }');
  await cases.refocus();
  await expect(app.page.getByRole('main').getByRole('alert')).toContainText('settings.json, line 2');
});
