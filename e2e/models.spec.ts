import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSmallDataSet } from '../bench/generator/small-data-set.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';
import type { Workbench } from './support/workbench.ts';

const JOB = { timeout: 120_000 };

async function expectAccessible(app: Workbench): Promise<void> {
  for (const theme of ['dark', 'light'] as const) {
    await new Shell(app).useTheme(theme);
    expect(await app.accessibilityProblems()).toEqual([]);
  }
}

test('a baseline is trained, activated, looked through, exported, deleted and imported', async ({ app }) => {
  const shell = new Shell(app);
  const { page } = app;
  const tab = (name: string) => page.getByRole('tab', { name }).click();
  const models = page.getByRole('list', { name: 'Models in the library' }).locator('> li');
  const loss = shell.panel('Loss');
  writeSmallDataSet(app.folder);
  await shell.go('Models');
  await shell.button('Train a baseline').click();
  await app.chooseToOpen(join(app.folder, 'north-quiet.pcap'), join(app.folder, 'red-scan.pcap'));
  await shell.button('Add captures…').click();
  await page.getByLabel('Name', { exact: true }).fill('Home');

  await page.getByLabel('Epochs').fill('5000');
  await shell.button('Train').click();
  await expect(loss.getByRole('img', { name: 'Loss by epoch' })).toBeVisible(JOB);
  await expect(loss).toContainText('Contrastive');
  await shell.button('Cancel').click();
  await expect(loss).toContainText('No model was saved');

  await page.getByLabel('Epochs').fill('10');
  await page.getByLabel('Learning rate').fill('1000');
  await shell.button('Train').click();
  await expect(loss.getByRole('alert')).toContainText('diverged', JOB);

  await page.getByLabel('Learning rate').clear();
  await loss.evaluate((panel) => {
    const look = () => (window.deniedSaving ||= panel.textContent.includes('No model was saved'));
    new MutationObserver(look).observe(panel, { childList: true, subtree: true });
  });
  await shell.button('Train').click();
  await expect(loss).toContainText('red-scan.pcap seems to hold an attack', JOB);
  expect(await page.evaluate(() => window.deniedSaving)).toBe(false);
  await expect(loss).toContainText('Epoch 10 of 10');
  await shell.button('Activate').click();
  await expect(loss).toContainText('It is the active model');
  await expectAccessible(app);

  await shell.open(join(app.folder, 'green-scan.pcap'));
  await expect(page.getByRole('contentinfo')).toContainText('Home');
  await shell.go('Models');
  await tab('This capture');
  await expect(shell.panel('Score distribution')).toContainText('Scan', JOB);
  await shell.panel('Embedding').locator('circle').last().click();
  await expect(shell.inspector).toContainText(/scan/i);
  await page.getByLabel('As seen by').selectOption({ label: 'Paper mode: fitted to this capture' });
  await expect(page.getByRole('note')).toContainText('is learnt as normal');
  await expectAccessible(app);
  await shell.button('Analyse again in paper mode').click();
  await shell.analysed();
  await expect(page.getByRole('contentinfo')).toContainText('paper mode');

  await shell.go('Models');
  await tab('Library');
  await expect(models).toHaveText([/default/, /Home\s*Active.*Site baseline/s]);
  const file = await app.chooseToSave('kept.gctmodel');
  await models.last().getByRole('button', { name: 'Export…' }).click();
  await expect(shell.toasts).toContainText('Exported to kept.gctmodel');
  await models.last().getByRole('button', { name: 'Delete…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(models).toHaveText([/default\s*Shipped\s*Active/]);
  await app.chooseToOpen(file);
  for (const count of [2, 3]) {
    await shell.button('Import…').click();
    await expect(models).toHaveCount(count);
  }
  await expect(models.last()).toContainText('kept 2');
  await expectAccessible(app);
});

test('models are compared in tables and curves, and the data set is exported', async ({ app }) => {
  const shell = new Shell(app);
  const { page } = app;
  const dialog = page.getByRole('dialog', { name: 'Compare models' });
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  const labels = writeSmallDataSet(app.folder);
  await shell.go('Models');
  await page.getByRole('tab', { name: 'Compare' }).click();

  writeFileSync(join(app.folder, 'bad.json'), '[{"file": "gone.pcap", "attacks": []}]');
  await app.chooseToOpen(join(app.folder, 'bad.json'));
  await shell.button('New comparison…').click();
  await press('Choose…');
  await press('Compare');
  await expect(page.getByRole('alert')).toContainText('gone.pcap, not found', JOB);

  await app.chooseToOpen(labels);
  await shell.button('New comparison…').click();
  await press('Choose…');
  await dialog.getByLabel('Seeds').fill('2');
  await dialog.getByLabel('Epochs').fill('3');
  for (const name of ['LSTM', 'Deep belief', 'Adversarial', 'GCN']) await dialog.getByLabel(name).uncheck();
  await dialog.getByLabel('Mistakes').check();
  await expectAccessible(app);
  await press('Compare');

  const ranking = page.getByRole('table', { name: 'Models by AUC' });
  await expect(ranking.getByRole('radio')).toHaveCount(6, JOB);
  for (const curves of ['ROC', 'Precision and recall'])
    await expect(shell.panel(curves).locator('path')).toHaveCount(6);
  await ranking.getByText('Sparse autoencoder').click();
  await expect(shell.panel('Embedding').locator('circle').first()).toBeVisible();
  await expect(shell.panel('Table 7. Detection')).toContainText(/GCT autoencoder\s*[01]\.\d{3} ± /);
  await expectAccessible(app);
  await page.getByRole('radio', { name: 'Studies' }).click();
  await expect(shell.panel('Mistakes by distance from the threshold')).toBeVisible();

  const folder = await app.chooseToSave('tables');
  await shell.button('New comparison…').click();
  await press('Export the data set');
  await page.getByRole('menuitem', { name: 'As Parquet…' }).click();
  await expect(shell.toasts).toContainText('Exported the tables', JOB);
  expect(readdirSync(folder)).toContain('flows.parquet');

  await shell.button('Train the selected model…').click();
  await expect(page.getByRole('combobox', { name: 'Start' }).locator(':checked')).toHaveText(/scratch: Sparse/);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await shell.button('Delete the comparison…').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('Which model suits your network?')).toBeVisible();
});
