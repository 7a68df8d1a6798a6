import { chmodSync, cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { SYSTEM_LIBRARIES } from '../setup/electron.ts';
import { capture } from '../setup/system.ts';
import { CAPTURE_TYPES, NAME } from './config.ts';

const ROOT = 'dist/deb';
const HOME = `/opt/${NAME}`;

function place(path: string): string {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  return join(ROOT, path);
}

const DESKTOP_ENTRY = `[Desktop Entry]
Type=Application
Name=${manifest.productName}
Comment=${manifest.description}
Exec=${HOME}/${NAME} %F
Icon=${NAME}
Categories=Network;Security;
MimeType=${CAPTURE_TYPES.map(({ mimeType }) => `${mimeType};`).join('')}
StartupWMClass=${manifest.productName}
`;

/** Packs the app's folder for Debian and Ubuntu, and returns the package's path. */
export function buildDeb(appFolder: string): string {
  const architecture = capture('dpkg', ['--print-architecture']).trim();
  const control = {
    Package: NAME,
    Version: manifest.version,
    Architecture: architecture,
    Maintainer: manifest.author,
    Section: 'net',
    Priority: 'optional',
    'Installed-Size': parseInt(capture('du', ['-sk', appFolder])),
    Depends: SYSTEM_LIBRARIES.join(', '),
    Description: manifest.description,
  };
  rmSync(ROOT, { recursive: true, force: true });
  writeFileSync(
    place('DEBIAN/control'),
    Object.entries(control)
      .map(([field, value]) => `${field}: ${value}\n`)
      .join(''),
  );
  writeFileSync(place(`usr/share/applications/${NAME}.desktop`), DESKTOP_ENTRY);
  cpSync('resources/icon.png', place(`usr/share/icons/hicolor/512x512/apps/${NAME}.png`));
  cpSync('LICENSE', place(`usr/share/doc/${NAME}/copyright`));
  cpSync(appFolder, place(HOME), { recursive: true });
  symlinkSync(`${HOME}/${NAME}`, place(`usr/bin/${NAME}`));
  capture('chmod', ['-R', 'u=rwX,go=rX', ROOT]);
  // Chromium's sandbox needs this helper where the system denies user namespaces, as Ubuntu does.
  chmodSync(place(`${HOME}/chrome-sandbox`), 0o4755);

  const deb = `dist/${NAME}_${manifest.version}_${architecture}.deb`;
  capture('dpkg-deb', ['--root-owner-group', '-Zzstd', '-z6', '--build', ROOT, deb]);
  rmSync(ROOT, { recursive: true });
  return deb;
}
