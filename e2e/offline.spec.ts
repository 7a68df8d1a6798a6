import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Findings } from './pages/findings.ts';
import { Shell } from './pages/shell.ts';
import { expect, test } from './support/test.ts';
import { electronPath } from './support/workbench.ts';

test('a whole investigation attempts no connection, and keeps its data private', async ({ workbench }) => {
  test.skip(spawnSync('strace', ['true']).status !== 0 && !process.env.GCT_REQUIRE_RUNTIMES, 'needs strace');
  const trace = join(workbench.folder, 'trace');
  const executable = join(workbench.folder, 'traced');
  const strace = `strace -D -f -qq --seccomp-bpf -s 0 -e trace=connect,sendto,sendmmsg -o '${trace}'`;
  writeFileSync(executable, `#!/bin/sh\nexec ${strace} '${electronPath}' "$@"\n`, { mode: 0o700 });
  await workbench.launch({ executable });

  const shell = new Shell(workbench);
  await shell.openSample();
  await shell.go('Findings');
  await new Findings(workbench).note.pressSequentially('Mispeled wordz');
  for (const view of await shell.views()) await shell.go(view);
  await shell.go('Report');
  await workbench.chooseToSave('ticket.pdf');
  await shell.button('Save…').click();
  await expect(shell.toasts).toContainText('Saved ticket.pdf');

  // The one connection that the trace must show: the test's own, made from inside the app.
  const server = createServer((socket) => socket.end());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = server.address();
  const connected = once(server, 'connection');
  await workbench.electron.evaluate((_electron, to) => {
    process.getBuiltinModule('node:net').connect(to, '127.0.0.1').end();
  }, port);
  await connected;
  await workbench.close();
  server.close();

  const attempts = readFileSync(trace, 'utf8')
    .split('\n')
    .filter((line) => line.includes('sa_family=AF_INET'));
  expect(attempts).toEqual([expect.stringContaining(`htons(${port})`)]);

  const stored = ['.', ...readdirSync(workbench.dataDir)];
  expect(stored.filter((name) => statSync(join(workbench.dataDir, name)).mode & 0o077)).toEqual([]);
  expect(workbench.temporaryFiles()).toEqual([]);
});
