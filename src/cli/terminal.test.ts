import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { printJson, terminalSafe } from './terminal.ts';

test('text from packets cannot steer the terminal', () => {
  expect(terminalSafe('cam\u001b[2J\r\n\u009b\u202egpj.exe')).toBe('cam\\u001b[2J\\u000d\\u000a\\u009b\\u202egpj.exe');
  expect(terminalSafe('Büro 客厅 👩‍💻')).toBe('Büro 客厅 👩‍💻');
});

test('JSON holds no control character, and parses to the same text', async () => {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const unit = fc.constantFrom('a', '\\', '"', '\u001b', '\u007f', '\u009b', '\u202e', 'é');
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      printJson(text);
      const line = write.mock.lastCall[0].trimEnd();
      expect(JSON.parse(line)).toBe(text);
      expect(terminalSafe(line)).toBe(line);
    }),
    { seed: 1 },
  );
  write.mockRestore();
});
