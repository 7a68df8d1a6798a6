import { NAME_SOURCES } from '../decode/application/facts.ts';
import { startOfDomain } from '../traffic/domain-recorder.ts';
import type { Traffic } from '../traffic/traffic.ts';
import { STATEMENT_VALUES } from './fact-joiner.ts';

const DNS = NAME_SOURCES.indexOf('DNS');

/**
 * A tunnel carries its payload in DNS names, however short or few, and the addresses in the answers are never used. So
 * such names are cut to their domain, which still names the server if the connection to it lies in the next file.
 */
export function withoutPayloadInNames(traffic: Traffic): Traffic {
  const { names, namedAddresses, addresses, statements } = traffic;
  const [unused, used] = [new Set<number>(), new Set<number>()];
  for (let row = 0; row < names.count; row++) {
    const isUnused = names.source[row] === DNS && addresses.find(namedAddresses.keys, row * 4) <= 0;
    (isUnused ? unused : used).add(names.text[row]);
  }
  for (let row = 0; row < statements.count; row++) {
    if (STATEMENT_VALUES[statements.kind[row]] === 'text') used.add(statements.value[row]);
  }
  const texts = [...traffic.texts];
  for (const row of unused.difference(used)) {
    const bytes = Buffer.from(texts[row]);
    texts[row] = bytes.toString('utf8', startOfDomain({ bytes, length: bytes.length }));
  }
  return { ...traffic, texts };
}
