import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tensorFlowLicences } from './tensorflow.ts';

const read = (path: string): string => readFileSync(path, 'utf8').trim();

/** Imported by a style sheet, which Vite's list of bundled packages does not follow. */
const FONT = 'node_modules/@fontsource-variable/inter';

function packageLicence(folder: string): { title: string; files: string[] } {
  const { name, version, license = 'see below' } = JSON.parse(read(join(folder, 'package.json')));
  const files = globSync('{LICEN[SC]E,[Ll]icen[sc]e,NOTICE,COPYING}*', { cwd: folder });
  return { title: `${name} ${version} (${license})`, files: files.map((file) => join(folder, file)) };
}

/** The licence of everything in the package that is not ours. */
export function thirdPartyNotices(electronFolder: string): string {
  const lock: Record<string, { dev?: boolean }> = JSON.parse(read('package-lock.json')).packages;
  const shipped = Object.keys(lock).filter((folder) => folder && !lock[folder].dev && existsSync(folder));
  const licences = [
    { title: 'Electron (MIT). For Chromium, see LICENSES.chromium.html', files: [join(electronFolder, 'LICENSE')] },
    ...[...shipped, FONT].map(packageLicence),
    ...tensorFlowLicences(),
  ];
  return [
    'GCT Workbench includes the following works, each under its own licence.',
    ...licences.map(({ title, files }) => [`## ${title}`, ...files.map(read)].join('\n\n')),
    read('out/renderer/licenses.md'),
  ].join('\n\n');
}
