import { Charts } from './pages/charts.ts';
import { Findings } from './pages/findings.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';

test('the charts tell who attacked whom, and filter the other views', async ({ app }) => {
  const [shell, charts, findings] = [new Shell(app), new Charts(app), new Findings(app)];
  await shell.openSample();
  await expect(shell.verdict).toContainText(/^10\.20\.0\.(15|53) .* the worst of \d+ alerts\.$/);
  await expect(shell.panel('Capture health')).toContainText('Decoded 100%');
  await expect(shell.panel('Top talkers')).toContainText('lobby-camera');

  await test.step('a brushed time keeps the findings of that time', async () => {
    // The flood runs from second 490 to 505 of 600.
    await charts.brush(0.8, 0.86);
    await expect(shell.filters).toHaveText([/^09:0\d:\d\d to 09:08:\d\d$/]);
    await expect(shell.panel('Findings')).not.toContainText('DNS tunnel');
    await shell.go('Findings');
    await expect(findings.rows.first()).toContainText('SYN flood');
    await shell.filters.click();
    await expect(findings.rows.filter({ hasText: 'DNS tunnel' })).toHaveCount(1);
  });

  await test.step('a chosen type keeps its findings, attackers and kill chains', async () => {
    await shell.go('Attack types');
    const attackers = app.page.getByRole('list', { name: 'Attackers' }).getByRole('button');
    await expect(attackers).toHaveCount(2);
    await expect(shell.panel('Kill chain')).toContainText(
      /lobby-camera.*Reconnaissance.*Access.*Exfiltration.*Impact/s,
    );
    await charts.typeRow('Interception').click();
    await expect(attackers).toHaveText([/visitor-laptop/]);
    await expect(shell.panel('Kill chain')).not.toContainText('Exfiltration');
    await shell.go('Findings');
    await expect(findings.rows).toHaveText([/ARP poisoning/]);
    await app.page.keyboard.press('Shift+X');
    await expect(shell.filters).toHaveCount(0);
  });

  await test.step('the SCADA view puts the rogue master first', async () => {
    await shell.go('SCADA');
    const masters = app.page.getByRole('region', { name: /^Master/ });
    await expect(masters).toHaveText([/visitor-laptop.*boiler-plc/s, /building-controller/]);
    await masters
      .first()
      .getByRole('button', { name: /^Operations/ })
      .click();
    await expect(app.page.getByRole('table', { name: 'Operations' })).toContainText('Write');
    await app.page.getByRole('switch', { name: 'Only writes and restarts' }).click();
    await expect(app.page.getByRole('main')).not.toContainText('power-meter');
    expect(await app.accessibilityProblems()).toEqual([]);
  });

  await test.step('Enter runs the best match, even after the list has shrunk away from under the pointer', async () => {
    await app.page.keyboard.press('ControlOrMeta+k');
    const palette = app.page.getByRole('dialog', { name: 'Command palette' });
    await palette.getByRole('option').nth(6).hover();
    await palette.getByRole('textbox').fill('keyboard shortcuts');
    await expect(palette.getByRole('option')).toHaveCount(1);
    await app.page.mouse.move(5, 5);
    await app.page.keyboard.press('Enter');
    await expect(app.page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
    await app.page.keyboard.press('Escape');
    await expect(app.page.getByRole('dialog')).toBeHidden();
  });

  await test.step('the palette finds hosts, findings and views', async () => {
    await shell.command('10.20.0.53');
    await expect(shell.inspector).toContainText('visitor-laptop');
    await shell.command('dns tunnel');
    await expect(findings.title).toContainText('DNS tunnel');
    await shell.command('attack types');
    await expect(shell.title).toHaveText('Attack types');
    for (const [keys, name] of [
      ['?', 'Keyboard shortcuts'],
      ['ControlOrMeta+k', 'Command palette'],
    ]) {
      await app.page.keyboard.press(keys);
      await expect(app.page.getByRole('dialog', { name })).toContainText('Open a capture');
      expect(await app.accessibilityProblems()).toEqual([]);
      await app.page.keyboard.press('Escape');
      await expect(app.page.getByRole('dialog')).toBeHidden();
    }
    await expect(shell.inspector).toBeVisible();
    await app.page.keyboard.press('Escape');
    await expect(shell.inspector).toBeHidden();
  });
});
