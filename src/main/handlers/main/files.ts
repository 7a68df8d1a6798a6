import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { app, dialog, shell } from 'electron';
import type { fileChannels } from '../../../shared/ipc/files.ts';
import { grantFile } from '../../grants.ts';
import type { Handlers } from '../types.ts';

let lastSaveFolder: string | undefined;

export const fileHandlers: Handlers<typeof fileChannels, 'main'> = {
  async 'files.open'({ title, filters, multiple, folder }, { window }) {
    const { filePaths } = await dialog.showOpenDialog(window, {
      title,
      filters,
      properties: [folder ? 'openDirectory' : 'openFile', ...(multiple ? (['multiSelections'] as const) : [])],
    });
    return filePaths.map((path) => grantFile(path, 'read'));
  },
  async 'files.save'({ title, defaultName, filters }, { window }) {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title,
      filters,
      defaultPath: join(lastSaveFolder ?? app.getPath('documents'), basename(defaultName)),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return null;
    lastSaveFolder = dirname(filePath);
    return grantFile(filePath, 'write');
  },
  'files.write': ({ file, content }) => writeFile(file, content),
  'files.reveal': (path) => shell.showItemInFolder(path),
};
