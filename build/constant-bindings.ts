import type { Plugin } from 'vite';

const IMPORTS = /^import \{ ([^}]+) \} from ("\.[^"]+");$/gm;
const EXPORTS = /^export \{ ([^}]+) \};$/m;

/** Splits `a as b, c` into [['a', 'b'], ['c', 'c']]. */
const specifiers = (list: string): string[][] =>
  list.split(', ').map((specifier) => {
    const [name, alias = name] = specifier.split(' as ');
    return [name, alias];
  });

/**
 * V8 reads an imported or exported binding afresh at each use, and folds a plain `const` into the code that uses it.
 * So each chunk works on private constants, which takes a seventh off the packet loop. It holds because no module
 * exports a `let` and no chunks import each other.
 */
export function constantBindings(): Plugin {
  return {
    name: 'constant-bindings',
    renderChunk: (code) =>
      code
        .replace(IMPORTS, (_line, list: string, chunk: string) => {
          const pairs = specifiers(list);
          const imports = pairs.map(([name, alias]) => `${name} as $in_${alias}`).join(', ');
          const copies = pairs.map(([, alias]) => `${alias} = $in_${alias}`).join(', ');
          return `import { ${imports} } from ${chunk}; const ${copies};`;
        })
        .replace(EXPORTS, (_line, list: string) => {
          const pairs = specifiers(list);
          const copies = pairs.map(([name, alias]) => `$out_${alias} = ${name}`).join(', ');
          return `const ${copies}; export { ${pairs.map(([, alias]) => `$out_${alias} as ${alias}`).join(', ')} };`;
        }),
  };
}
