import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeScenario } from '../bench/generator/scenario.ts';
import { Shell } from './pages/shell.ts';
import { smallCapture } from './support/captures.ts';
import { expect, test } from './support/test.ts';

const PCAP_LINK_TYPE_AT = 20;
const LINKTYPE_USER0 = 147;

test('captures open by dialog, drop and folder, and what cannot be used is explained', async ({ app }) => {
  const shell = new Shell(app);
  const recent = shell.panel('Recent cases').getByRole('listitem');
  const quiet = join(app.folder, 'quiet.pcap');
  writeScenario(quiet, { site: 'home' });

  await test.step('a file that is no capture', async () => {
    writeFileSync(join(app.folder, 'empty.pcap'), '');
    await app.chooseToOpen(join(app.folder, 'empty.pcap'));
    await shell.button('Open a capture').click();
    await expect(shell.failure).toContainText('is empty');
    expect(await app.accessibilityProblems()).toEqual([]);
  });

  await test.step('a quiet network', async () => {
    await app.chooseToOpen(quiet);
    await shell.button('Open a capture').click();
    await expect(shell.verdict).toHaveText('No attack was found in this capture.');
    expect(await shell.views()).not.toContain('SCADA');
  });

  await test.step('a second capture and a second analysis join the case', async () => {
    await app.chooseToOpen(smallCapture(app.folder, 'scan.pcap'));
    await app.clickMenu('add-capture');
    await expect(shell.verdict).toContainText('scanned the ports of');
    await shell.analysed();
    await shell.go('Findings');
    await app.clickMenu('analyse-again');
    await expect(shell.verdict).toContainText('scanned the ports of');
    await app.clickMenu('close-case');
    await expect(recent).toHaveText([/quiet\.pcap/]);
  });

  await test.step('traffic that was not understood is never called clean', async () => {
    const bytes = readFileSync(quiet);
    bytes.writeUInt32LE(LINKTYPE_USER0, PCAP_LINK_TYPE_AT);
    writeFileSync(join(app.folder, 'private-link.pcap'), bytes);
    await shell.open(join(app.folder, 'private-link.pcap'));
    await expect(shell.verdict).toHaveText('This capture cannot be judged.');
    for (const view of ['Findings', 'Attack types']) {
      await shell.go(view);
      await expect(app.page.getByRole('main')).toContainText('cannot be judged');
    }
  });

  await test.step('a folder is read as one capture', async () => {
    const folder = join(app.folder, 'ring');
    mkdirSync(folder);
    for (const seed of [2, 3]) smallCapture(folder, `part-${seed}.pcap`, seed);
    await app.drop(folder);
    await expect(app.page.getByRole('list', { name: 'Capture files' }).getByRole('listitem')).toHaveText([
      /part-/,
      /part-/,
    ]);
  });

  await test.step('a cancelled analysis leaves no case', async () => {
    await shell.go('Start');
    await expect(recent).toHaveCount(3);
    await app.page.evaluate(async () => {
      const press = (label: string) =>
        [...document.querySelectorAll('button')].find((button) => button.innerText === label)!.click();
      // Within one task, as the sample is analysed faster than a test can click twice.
      const changed = new Promise((resolve) =>
        new MutationObserver(() => document.querySelector('[aria-label=Progress]') && resolve(null)).observe(document, {
          childList: true,
          subtree: true,
        }),
      );
      press('Try a sample');
      await changed;
      press('Cancel');
    });
    await expect(shell.button('Try a sample')).toBeVisible();
    await expect(shell.failure).toBeHidden();
    await shell.go('All cases');
    await shell.go('Start');
    await expect(recent).toHaveCount(3);
  });
});
