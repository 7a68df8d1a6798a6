import { join } from 'node:path';
import { HOSTILE_NAMES } from '../bench/generator/hostile-names.ts';
import { writeScenario } from '../bench/generator/scenario.ts';
import { HOSTILE } from '../bench/generator/stories.ts';
import { Explorer } from './pages/explorer.ts';
import { Findings } from './pages/findings.ts';
import { smallCapture } from './support/captures.ts';
import { expect, test } from './support/test.ts';

const [MARKUP] = HOSTILE_NAMES;
// eslint-disable-next-line no-control-regex -- the terminal escapes and the direction override among the names
const INVISIBLE = /[\u0007\u001b\u202e\u200b]/;

/** All that the page holds or would show in a tooltip, the report's shadow tree included. */
function allText() {
  const roots = [document.body, ...[...document.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  const labels = roots
    .flatMap((root) => [...root.querySelectorAll('[title], [aria-label]')])
    .map((element) => `${element.getAttribute('title')} ${element.ariaLabel}`);
  return [...roots.map(({ textContent }) => textContent), ...labels].join('\n');
}

test('hostile DHCP, DNS and TLS names stay text in every view', async ({ app }) => {
  test.setTimeout(300_000);
  const [ui, findings] = [new Explorer(app), new Findings(app)];
  app.page.on('dialog', (dialog) => app.errors.push(`A name opened a dialog: ${dialog.message()}`));
  async function check(place, shownIn = ui.main) {
    if (shownIn) await expect(shownIn, place).toContainText(MARKUP);
    await expect(app.page.locator('img[src=x], body script, a[href^=javascript]'), place).toHaveCount(0);
    expect.soft(await app.page.evaluate(allText), place).not.toMatch(INVISIBLE);
  }

  const capture = join(app.folder, `${MARKUP}\u202e.pcap`);
  writeScenario(capture, { ...HOSTILE, attacks: [...HOSTILE.attacks, { name: 'rogue-modbus-write', by: MARKUP }] });
  await ui.sidebar.waitFor();
  await app.drop(capture);
  await ui.analysed();

  // What makes a view show the names, where it does not at first.
  const reveal = {
    async Follow() {
      await app.chooseToOpen(capture);
      await ui.button('Follow a file').click();
      await app.page.getByRole('list', { name: 'Findings so far' }).getByRole('button').first().click();
    },
    async Models() {
      await app.page.getByRole('tab', { name: 'This capture' }).click();
      await ui.panel('Embedding').locator('circle').first().waitFor();
    },
    Graph: () => ui.press('t'),
    Flows: () => ui.filter('name onerror'),
    async Packets() {
      await ui.filter('name onerror and dns');
      await ui.rows.filter({ hasText: MARKUP }).first().click();
      await check('a packet', app.page.getByRole('tree', { name: 'Fields' }));
    },
    async Compare() {
      await app.chooseToOpen(smallCapture(app.folder, 'earlier.pcap'));
      await ui.button('Choose a file…').click();
      for (const part of [/^Services/, /^Links/, /^Devices/]) {
        await ui.button(part).click();
        await check(`Compare ${part}`, null);
      }
    },
    'All cases': () => app.page.getByRole('searchbox').fill('onerror'),
  };
  const withoutNames = ['Models', 'Settings', 'Safelist'];
  const views = await ui.views();
  expect(views).toEqual(expect.arrayContaining(['SCADA', ...Object.keys(reveal)]));
  for (const view of views) {
    await ui.go(view);
    await reveal[view]?.();
    await check(view, withoutNames.includes(view) ? null : ui.main);
  }

  await ui.go('Findings');
  for (const row of await findings.rows.all()) {
    await row.click();
    await check('a finding', null);
  }
  await findings.select(MARKUP);
  await app.page.keyboard.press('s');
  await check('the safelist dialog', app.page.getByRole('dialog'));
  await app.page.keyboard.type('A test\n');
  await ui.go('Safelist');
  await check('the safelist');

  await app.page.keyboard.press('ControlOrMeta+k');
  await app.page.getByRole('dialog').getByRole('textbox').fill('alert');
  await check('the command palette', app.page.getByRole('dialog'));
  await ui.press('Escape');

  await ui.go('Hosts');
  for (const word of ['onerror', '31mred', 'gpj']) {
    await ui.filter(`name ${word} and is device`);
    await ui.rows.first().click();
    await expect(ui.inspector.getByRole('heading', { level: 2 })).toContainText(word);
    for (const tab of await ui.inspector.getByRole('tab').all()) {
      await tab.click();
      await check(`the inspector of ${word}`, null);
    }
  }
});
