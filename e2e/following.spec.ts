import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScenario } from '../bench/generator/scenario.ts';
import { thinScanAt } from '../bench/generator/thin-scan.ts';
import { summarize } from '../src/engine/jobs/summarize.ts';
import { DEFAULT_SETTINGS } from '../src/shared/settings.ts';
import { Explorer } from './pages/explorer.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';

test('a growing capture is followed, opened as a case, and taken up again after a restart', async ({ app }) => {
  const shell = new Shell(app);
  const attacks = [
    { name: 'syn-scan' as const, start: 20 },
    { name: 'forged-syn-flood' as const, start: 100, seconds: 20 },
  ];
  writeScenario(join(app.folder, 'whole.pcap'), { site: 'home', seconds: 120, attacks });
  const bytes = readFileSync(join(app.folder, 'whole.pcap'));
  const growing = join(app.folder, 'growing.pcap');
  const [floodStart, floodMiddle] = [100, 110].map((second) => {
    let at = 24;
    while (bytes.readUInt32LE(at) < bytes.readUInt32LE(24) + second) at += 16 + bytes.readUInt32LE(at + 8);
    return at;
  });
  const rows = () => app.page.getByRole('list', { name: 'Findings so far' }).locator('> li');
  const follow = async () => {
    await shell.go('Follow');
    await app.chooseToOpen(growing);
    await shell.button('Follow a file').click();
  };

  await test.step('findings arrive as the file grows', async () => {
    writeFileSync(growing, '');
    await follow();
    await expect(shell.panel('Findings')).toContainText('as packets arrive');
    appendFileSync(growing, bytes.subarray(0, floodStart));
    await expect(rows()).toHaveText([/scan/i], { timeout: 30_000 });
    await rows().getByRole('button').click();
    await expect(rows()).toContainText('ip.src ==');
    expect(await app.accessibilityProblems()).toEqual([]);
  });

  await test.step('an alert is told in any view', async () => {
    await shell.go('Start');
    appendFileSync(growing, bytes.subarray(floodStart, floodMiddle));
    await expect(shell.toasts).toContainText('SYN flood');
    await app.page.getByRole('button', { name: 'Following: 2 alerts' }).click();
    await expect(rows()).toHaveText([/SYN flood.*Ongoing/, /scan/i]);
  });

  await test.step('the traffic so far opens as a case, which says why it has no packets', async () => {
    await shell.button('Open as a case').click();
    await shell.analysed();
    await expect(shell.verdict).toContainText('2 alerts');
    await shell.go('Packets');
    await expect(app.page.getByRole('main')).toContainText('This analysis has no packets');
  });

  await test.step('a restart loses and repeats nothing', async () => {
    await app.restart();
    appendFileSync(growing, bytes.subarray(floodMiddle));
    await follow();
    await expect(app.page.getByRole('note')).toContainText('goes on from where');
    await expect(shell.panel('Traffic')).toContainText('09:01:59', { timeout: 30_000 });
    await expect(rows()).toHaveText([/SYN flood/, /scan/i]);
    await shell.button('Stop').click();
    await shell.button('Analyse the whole capture').click();
    await shell.analysed();
    await shell.go('Packets');
    await expect(app.page.getByRole('row').nth(1)).toContainText('09:00:00');
  });
});

test('summaries of five sites open as one picture', async ({ app }) => {
  const shell = new Shell(app);
  const paths = [];
  for (const [index, site] of ['east', 'north', 'port', 'south', 'west'].entries()) {
    const capture = join(app.folder, `${site}.pcap`);
    writeScenario(capture, thinScanAt('home', index + 1));
    paths.push(join(app.folder, `${site}.gctsum`));
    await summarize([capture], paths[index], { site, settings: DEFAULT_SETTINGS });
  }
  await app.drop(...paths);
  await shell.analysed();
  await shell.go('Findings');
  await expect(app.page.getByRole('article', { name: 'Finding' })).toContainText('east, north, port, south and west');
  await shell.go('Graph');
  const explorer = new Explorer(app);
  await explorer.press('t');
  await expect(explorer.rows.filter({ hasText: /^(east|north|port|south|west) · / })).toHaveCount(5);
});
