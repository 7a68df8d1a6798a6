import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Explorer } from './pages/explorer.ts';
import { Findings } from './pages/findings.ts';
import { expect, test } from './support/test.ts';

const capture = resolve(
  process.env.GCT_SHARED_DIR ?? '../shared',
  'data/traffic/attacks/kang-dos-synflooding-3-dec.pcap',
);

test.skip(!existsSync(capture), "needs the paper's capture");

test("the paper's capture shows one forged flood, its real sender, and a graph that can be read", async ({ app }) => {
  const [ui, findings] = [new Explorer(app), new Findings(app)];
  await ui.open(capture);
  await expect(ui.verdict).toHaveText('192.168.0.12 flooded 192.168.0.13 with SYN packets from forged addresses.');
  await ui.button('Investigate').click();
  await expect(findings.rows).toHaveCount(1);
  for (const fact of ['SYN flood on 192.168.0.13:554', '111.0.0.0/8', '88:36:6c:f2:ce:a7']) {
    await expect(findings.detail).toContainText(fact);
  }

  await ui.go('Hosts');
  await ui.filter('is attacker or is flagged');
  await expect(ui.rows).toHaveCount(2);
  await expect(ui.rows.filter({ hasText: /192\.168\.0\.12(?!\d)|forged addresses/ })).toHaveCount(2);

  await ui.go('Graph');
  expect(Number(/\d+/.exec(await ui.stage.getAttribute('aria-label')))).toBeLessThan(36);
});
