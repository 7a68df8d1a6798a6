import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onPath } from '../../build/setup/system.ts';

/**
 * Windows on one display share its clipboard, pointer and focus, so each worker gets a display of its own. With
 * GCT_DEBUG the windows stay where they can be watched.
 */
export async function withOwnDisplay(work: () => Promise<void>): Promise<void> {
  if (process.platform !== 'linux' || process.env.GCT_DEBUG || !onPath('Xvfb')) return work();
  // Without -noreset the server restarts when a journey's app quits, and may turn the next one away.
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'exit');
  const [number] = await Promise.race([once(server.stdout, 'data'), ended]);
  if (!Buffer.isBuffer(number)) throw new Error('Xvfb did not start.');
  process.env.DISPLAY = `:${parseInt(String(number))}`;
  try {
    await work();
  } finally {
    server.kill();
    await ended;
  }
}
