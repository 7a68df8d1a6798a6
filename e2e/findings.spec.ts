import { saveAnalysis, withStore } from '../src/engine/store/index.ts';
import { makeFinding, makeResult } from '../src/engine/store/testing/results.ts';
import { Findings } from './pages/findings.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';

test('findings are triaged, searched and safelisted from the keyboard', async ({ app }) => {
  const [shell, findings, { keyboard }] = [new Shell(app), new Findings(app), app.page];
  await shell.openSample();
  const firstVerdict = await shell.verdict.innerText();
  // Typing would wait for the page between the keys, and a busy page could let the sequence expire.
  await Promise.all([keyboard.press('g'), keyboard.press('f')]);
  await expect(findings.rows.first()).toHaveAttribute('aria-selected', 'true');
  const firstTitle = await findings.title.innerText();

  await test.step('each key judges one finding and moves on, and the last can be undone', async () => {
    await keyboard.type('fce');
    await expect(findings.rows.nth(0)).toContainText('False positive');
    await expect(findings.rows.nth(1)).toContainText('Confirmed');
    await expect(findings.rows.nth(2)).toContainText('Expected');
    await expect(findings.rows.nth(3)).toHaveAttribute('aria-selected', 'true');
    await expect(shell.toasts).toContainText('Expected:');
    await keyboard.press('ControlOrMeta+z');
    await expect(findings.rows.nth(2)).not.toContainText('Expected');
    await expect(findings.rows.nth(2)).toHaveAttribute('aria-selected', 'true');
    await app.page.getByRole('combobox', { name: 'Verdict' }).selectOption('Not yet judged');
    await expect(findings.rows.filter({ hasText: firstTitle })).toHaveCount(0);
  });

  await test.step('a dismissed finding no longer makes the verdict', async () => {
    await shell.go('Overview');
    await expect(shell.verdict).not.toHaveText(firstVerdict);
    await expect(shell.panel('Verdict')).toContainText('1 alert set aside');
    await shell.panel('Findings').getByRole('button', { name: firstTitle }).click();
    await expect(findings.title).toHaveText(firstTitle);
  });

  await test.step('letters typed into the search are no shortcuts', async () => {
    await keyboard.type('/spoofed syn');
    await expect(findings.rows).toHaveCount(1);
    await expect(findings.selected).not.toContainText(/Confirmed|False positive|Expected/);
    await keyboard.press('Enter');
    await keyboard.press('y');
    await expect(shell.toasts).toContainText('Filter copied');
    expect(await app.clipboard()).toBe(await findings.detail.locator('code').first().innerText());
  });

  await test.step('the detail holds evidence, advice and rules', async () => {
    await expect(findings.detail).toContainText(/Evidence.*What to do.*What not to do.*forged/s);
    await findings.button('Containment rules').click();
    await expect(findings.detail.getByRole('radiogroup', { name: 'Rule language' })).toBeVisible();
    expect(await app.accessibilityProblems()).toEqual([]);
  });

  await test.step('its graph, flows and packets are a key away, and back leads to it again', async () => {
    for (const [keys, view] of [
      ['1', 'Graph'],
      ['2', 'Flows'],
      ['3', 'Packets'],
    ]) {
      await keyboard.press(keys);
      await expect(shell.title).toHaveText(view);
      await expect(shell.filters).toHaveText([/SYN flood/]);
      await keyboard.press('ControlOrMeta+[');
      await expect(findings.title).toContainText('SYN flood');
    }
    await keyboard.press('ControlOrMeta+]');
    await expect(shell.title).toHaveText('Packets');
    await shell.go('Findings');
  });

  await test.step('the safelist hides it at once', async () => {
    await keyboard.press('s');
    await app.page.getByRole('dialog').getByRole('textbox', { name: 'Reason' }).fill('Load test');
    await keyboard.press('Enter');
    await expect(app.page.getByText('No finding matches')).toBeVisible();
    await expect(app.page.getByRole('contentinfo')).toContainText('1 finding hidden');
  });
});

test('of 500 findings only those in sight are drawn, and the keys reach them all', async ({ workbench }) => {
  process.env.GCT_DATA_DIR = workbench.dataDir;
  const many = Array.from({ length: 500 }, (_, index) => makeFinding(`number ${index + 1}`, { series: [1] }));
  await withStore((store) => saveAnalysis(store, 'Busy network', makeResult({ findings: many })));
  const { keyboard } = await workbench.launch();
  const [shell, findings] = [new Shell(workbench), new Findings(workbench)];

  await shell.button(/Busy network/).click();
  await expect(shell.verdict).toContainText('the worst of 500 alerts');
  await shell.button('Show all 500').click();
  await expect(findings.title).toHaveText('Port scan number 1');
  await keyboard.press('End');
  await keyboard.press('k');
  await expect(findings.title).toHaveText('Port scan number 499');
  await expect(findings.selected).toBeInViewport();
  expect(await findings.rows.count()).toBeLessThan(40);
});
