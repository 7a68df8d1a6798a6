// Makes the pictures of the README and the manual from the sample. Usage: npm run screenshots
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Findings } from '../e2e/pages/findings.ts';
import { Shell } from '../e2e/pages/shell.ts';
import { projectRoot, Workbench } from '../e2e/support/workbench.ts';

const LAYOUT_MS = 3000;

const app = new Workbench();
const [shell, findings] = [new Shell(app), new Findings(app)];

async function shoot(name: string): Promise<void> {
  await app.page.mouse.move(700, 0);
  await shell.settled();
  const path = join(projectRoot, 'docs/images', `${name}.png`);
  await app.screenshot(path);
  execFileSync('pngquant', ['--force', '--nofs', '--strip', '--output', path, path]);
  console.log(`docs/images/${name}.png`);
}

try {
  await app.launch();
  await app.resize(1440, 900);
  await shell.useTheme('dark');
  await shell.openSample();
  await shoot('overview');

  await shell.go('Attack types');
  await shoot('attack-types');

  await shell.go('Findings');
  await findings.select('SYN flood');
  await shoot('findings');

  await findings.detail.getByRole('button', { name: /^lobby-camera/ }).click();
  await shell.go('Graph');
  await app.page.waitForTimeout(LAYOUT_MS);
  await shoot('graph');

  await app.page.keyboard.press('Escape');
  await shell.useTheme('light');
  await shell.go('Findings');
  await findings.button('Ticket').click();
  await shell.panel('Preview').getByRole('heading').first().waitFor();
  await shoot('report');
  if (app.errors.length) throw new Error(app.errors.join('\n'));
} finally {
  await app.dispose();
}
