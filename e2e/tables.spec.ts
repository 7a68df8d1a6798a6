import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { writeScenario } from '../bench/generator/scenario.ts';
import { readPackets } from '../src/engine/decode/read-packets.ts';
import { writeMmdb } from '../src/engine/queries/fixtures/mmdb.ts';
import { Explorer } from './pages/explorer.ts';
import { expect, test } from './support/test.ts';

async function countPackets(path) {
  let count = 0;
  await readPackets([path], () => void count++, {});
  return count;
}

test('from a host to its flows, packets and bytes, by keyboard, and on to Wireshark', async ({ workbench: app }) => {
  // A program of that name which notes its arguments.
  const bin = join(app.folder, 'bin');
  mkdirSync(bin);
  writeFileSync(join(bin, 'wireshark'), '#!/bin/sh\nprintf "%s\\n" "$@" > "$0.arguments"\n', { mode: 0o755 });
  writeFileSync(join(bin, 'wireshark.arguments'), '');
  const page = await app.launch({ env: { PATH: bin + delimiter + process.env.PATH } });
  const ui = new Explorer(app);
  await ui.openSample();

  await test.step('hosts and the inspector', async () => {
    await ui.go('Hosts');
    await ui.filter('camera and prot:80');
    await expect(ui.main.getByRole('alert')).toContainText('Did you mean "port"?');
    await expect(ui.main.locator('mark')).toHaveText('prot');
    await ui.filter('camera is attacker');
    await expect(ui.rows).toHaveCount(1);
    await ui.press('Enter', 'ArrowDown');
    await expect(ui.panel('Why it was flagged')).toContainText('Expected');
    await expect(ui.panel('Why it was flagged').getByRole('img')).toHaveAccessibleName(/against a threshold/);
    await expect(ui.panel('Identity')).toContainText('DHCP gives the name "lobby-camera"');
    await expect(ui.panel('Source of')).toContainText('SYN flood');
    await expect(ui.panel('Other cases')).toContainText('no other case');
    expect(await app.accessibilityProblems()).toEqual([]);
    await ui.inspector.getByRole('tab', { name: 'Services' }).click();
    await expect(ui.panel('Offers')).toContainText('RTSP');
    await ui
      .panel('Uses')
      .getByRole('button', { name: /Telnet/ })
      .click();
  });

  let packets;
  await test.step('flows', async () => {
    await expect(ui.title).toHaveText('Flows');
    await ui.button('Bytes').click();
    await ui.settled();
    await expect(ui.grid.getByRole('columnheader', { name: 'Bytes' })).toHaveAttribute('aria-sort', 'descending');
    await ui.grid.focus();
    await ui.press('ArrowDown', 'ArrowRight');
    await expect(ui.inspector).toContainText('video-recorder');
    expect(await app.accessibilityProblems()).toEqual([]);
    await ui.press('Escape');
    // Columns return a frame after the inspector has closed.
    await ui.grid.getByRole('columnheader', { name: 'Packets' }).waitFor();
    packets = Number(await ui.currentRow.getByRole('gridcell').nth(-2).innerText());
    await ui.press('Enter');
  });

  await test.step('packets', async () => {
    await expect(ui.heading).toContainText(`${packets} of`);
    await ui.press('ArrowDown', 'ArrowDown');
    await page.getByRole('treeitem', { name: /Destination port/i }).click();
    await expect(page.getByRole('group', { name: 'Bytes' }).locator('mark').first()).toHaveText('00 17');
    expect(await app.accessibilityProblems()).toEqual([]);

    const saved = await app.chooseToSave('flow.pcapng');
    await ui.press('ControlOrMeta+s');
    await expect(ui.toasts).toContainText(`${packets} packets saved`);
    expect(await countPackets(saved)).toBe(packets);

    if (process.platform === 'win32') return;
    await ui.press('Shift+W');
    const given = () => readFileSync(join(bin, 'wireshark.arguments'), 'utf8').trim().split('\n');
    await expect.poll(given).toEqual(['-n', '-r', expect.any(String)]);
    expect(await countPackets(given()[2])).toBe(packets);
  });

  await test.step('a filtered list grows as it is read', async () => {
    await ui.press('Shift+X');
    await ui.filter('dns');
    await expect(ui.heading).toContainText('100 found so far');
    await ui.press('Enter', 'End');
    await expect(ui.heading).toContainText('200 found so far');
  });

  await test.step('a GeoIP file places outside hosts', async () => {
    const database = join(app.folder, 'geo.mmdb');
    writeMmdb(database, { country: { names: { en: 'Sweden' } }, autonomous_system_number: 64500 });
    await app.chooseToOpen(database);
    const {
      value: [file],
    } = await app.request('files.open', { title: 'GeoIP' });
    await app.request('settings.setFile', { key: 'geoIpFile', file });
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await ui.go('Hosts');
    await ui.filter('is remote and 128.0.0.0/1');
    await ui.rows.first().click();
    await ui.inspector.getByRole('tab', { name: 'Summary' }).click();
    await expect(ui.panel('Identity')).toContainText('Sweden');
    await expect(ui.panel('Identity')).toContainText('AS64500');
  });
});

test('a moved capture is asked for and checked, and two captures are compared', async ({ app }) => {
  const ui = new Explorer(app);
  const [quiet, attacked, moved] = ['quiet.pcap', 'attacked.pcap', 'moved.pcap'].map((name) => join(app.folder, name));
  writeScenario(quiet, { site: 'home', seconds: 300 });
  writeScenario(attacked, { site: 'home', seconds: 300, attacks: ['arp-poisoning'] });
  await ui.open(attacked);

  renameSync(attacked, moved);
  await ui.go('Packets');
  await app.chooseToOpen(quiet);
  await ui.button('Locate the file').click();
  await expect(ui.toasts).toContainText('the SHA-256 differs');
  await app.chooseToOpen(moved);
  await ui.button('Locate the file').click();
  await expect(ui.rows.first()).toBeVisible();

  await ui.go('Compare');
  await app.chooseToOpen(quiet);
  await ui.button('Choose a file…').click();
  await expect(ui.button(/^Devices/)).toContainText('1 new', { timeout: 60_000 });
  await ui.rows.first().click();
  await expect(ui.panel('Source of')).toContainText('ARP');
  expect(await app.accessibilityProblems()).toEqual([]);
  await ui.button('Swap earlier and later').click();
  await expect(ui.button(/^Devices/)).toContainText('1 gone');
});

test('a list taller than the browser can lay out reaches every row', async ({ app }) => {
  const path = join(app.folder, 'long.pcap');
  writeScenario(path, { site: 'home', seconds: 10 });
  // Records that hold none of their frame are the cheapest way to 1,500,000 rows.
  const header = readFileSync(path).subarray(0, 24);
  const record = Buffer.from(readFileSync(path).subarray(24, 40)).fill(0, 8, 12);
  writeFileSync(path, Buffer.concat([header, Buffer.alloc(16 * 1_500_000, record)]));
  const ui = new Explorer(app);
  await ui.open(path);
  await ui.go('Packets');
  await ui.press('ArrowDown', 'End');
  await expect(ui.panel('Frame 1500000')).toBeVisible();
  await expect(ui.currentRow.getByRole('gridcell').first()).toHaveText('1500000');
  await expect(ui.currentRow).toBeInViewport();
  await ui.press('ArrowUp');
  await expect(ui.currentRow.getByRole('gridcell').first()).toHaveText('1499999');

  await ui.grid.evaluate((grid) => (grid.scrollTop = (grid.scrollHeight - grid.clientHeight) / 2));
  const firstFrame = async () => Number(await ui.rows.first().getAttribute('aria-rowindex'));
  await expect.poll(async () => Math.abs((await firstFrame()) - 750_000)).toBeLessThan(50);
  const before = await firstFrame();
  await ui.grid.hover();
  await app.page.mouse.wheel(0, 28 * 3);
  await expect.poll(firstFrame).toBe(before + 3);
});
