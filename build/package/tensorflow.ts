import { cpSync, existsSync, globSync, readFileSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { capture } from '../setup/system.ts';
import { ADDON, TFJS_NODE } from '../setup/tensorflow.ts';

const LIBRARIES = join(TFJS_NODE, 'deps/lib');

/** The names of the libraries beside the addon that it loads. A conda-forge folder holds many more. */
function loadedLibraries(): string[] {
  if (!existsSync(ADDON)) return [];
  if (process.platform !== 'linux') return globSync('*.dylib', { cwd: LIBRARIES });
  const paths = capture('ldd', [ADDON]).match(/(?<==> ).*\/deps\/lib\/.*(?= \()/g) ?? [];
  return paths.map((path) => basename(path));
}

export function addTensorFlowLibraries(appResources: string): void {
  for (const name of loadedLibraries()) {
    cpSync(realpathSync(join(LIBRARIES, name)), join(appResources, 'app.asar.unpacked', LIBRARIES, name));
  }
}

interface CondaPackage {
  name: string;
  version: string;
  license: string;
  files: string[];
  extracted_package_dir: string;
}

/** The licences of those libraries, from TensorFlow's own archive or from each conda-forge package. */
export function tensorFlowLicences(): { title: string; files: string[] }[] {
  if (!existsSync(ADDON)) return [];
  const records = join(realpathSync(LIBRARIES), '../conda-meta');
  if (!existsSync(records))
    return [{ title: 'libtensorflow (Apache-2.0)', files: globSync(`${TFJS_NODE}/deps/*LICENSE*`) }];
  const shipped = loadedLibraries().map((name) => `lib/${name}`);
  return globSync(join(records, '*.json'))
    .map((path): CondaPackage => JSON.parse(readFileSync(path, 'utf8')))
    .filter(({ files }) => files.some((file) => shipped.includes(file)))
    .map(({ name, version, license, extracted_package_dir: folder }) => ({
      title: `${name} ${version} (${license})`,
      files: globSync(join(folder, 'info/licenses/**'), { withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name)),
    }));
}
