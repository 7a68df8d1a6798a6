import { realpathSync } from 'node:fs';
import type { Configuration } from 'electron-builder';
import { FUSES } from './fuses.ts';

export const NAME = 'gct-workbench';

export const CAPTURE_TYPES = [
  { ext: ['pcap', 'cap'], name: 'Packet capture', mimeType: 'application/vnd.tcpdump.pcap' },
  { ext: ['pcapng'], name: 'Packet capture (pcapng)', mimeType: 'application/x-pcapng' },
];

export function builderConfig(electron: { folder: string; version: string }): Configuration {
  return {
    appId: 'org.gctworkbench.app',
    directories: { output: 'dist', buildResources: 'build' },
    // The runtime that set-up provided and the tests ran on. Nothing is downloaded again, or rebuilt.
    electronDist: realpathSync(electron.folder),
    electronVersion: electron.version,
    electronLanguages: ['en-US', 'en'],
    electronFuses: { ...FUSES, resetAdHocDarwinSignature: true },
    npmRebuild: false,
    publish: null,
    icon: 'resources/icon.png',
    files: [
      'out/**',
      'resources/**',
      '!**/*.map',
      '!node_modules/**/*.{ts,md}',
      '!node_modules/better-sqlite3/{deps,src}',
      `!node_modules/better-sqlite3/prebuilds/!(${process.platform}-${process.arch}).node`,
      // Copied by `addTensorFlowLibraries`, which follows links and leaves out what the addon does not load.
      '!node_modules/@tensorflow/tfjs-node/deps',
    ],
    asarUnpack: ['resources/**', 'node_modules/@tensorflow/tfjs-node/**', 'node_modules/better-sqlite3/**'],
    extraFiles: ['LICENSE', { from: 'dist/THIRD-PARTY-NOTICES.txt', to: 'THIRD-PARTY-NOTICES.txt' }],
    fileAssociations: CAPTURE_TYPES.map((type) => ({ ...type, role: 'Viewer', rank: 'Alternate' })),
    // `buildDeb` packs this folder: electron-builder's own Linux targets download their tools.
    linux: { target: 'dir', executableName: NAME },
    // Untested.
    win: { target: 'nsis' },
    nsis: { oneClick: false, perMachine: true },
    mac: { target: 'dmg', category: 'public.app-category.utilities' },
  };
}
