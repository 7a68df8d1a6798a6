import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { InputError } from '../../../shared/errors.ts';
import type { exploreChannels } from '../../../shared/ipc/explore.ts';
import type { Handlers } from '../types.ts';

function findWireshark(): string | undefined {
  const { PATH = '', ProgramFiles = '' } = process.env;
  const folders = [...PATH.split(delimiter), join(ProgramFiles, 'Wireshark')];
  const candidates = [
    ...folders.map((folder) => join(folder, process.platform === 'win32' ? 'Wireshark.exe' : 'wireshark')),
    '/Applications/Wireshark.app/Contents/MacOS/Wireshark',
  ];
  // A relative folder in PATH could be the one that holds the evidence.
  return candidates.find((path) => isAbsolute(path) && existsSync(path));
}

export const wiresharkHandlers: Handlers<typeof exploreChannels, 'main'> = {
  'wireshark.isInstalled': () => findWireshark() !== undefined,
  async 'wireshark.open'(selection, { engine }) {
    const program = findWireshark();
    if (!program) throw new InputError('Wireshark is not installed. Save the packets as a capture instead.');
    // -n: Wireshark looks up no names, which would tell an attacker's DNS server that it is being studied.
    const child = spawn(program, ['-n', '-r', await engine('packets.stage', selection)], {
      detached: true,
      stdio: 'ignore',
    });
    child.unref();
    await once(child, 'spawn');
  },
};
