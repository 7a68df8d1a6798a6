import { NAME_SOURCES } from '../decode/application/facts.ts';
import { LONG_NAME, startOfDomain } from '../traffic/domain-recorder.ts';
import type { Traffic } from '../traffic/traffic.ts';

const DNS = NAME_SOURCES.indexOf('DNS');
/** A domain with more unused names than this may be spelling something out in short ones. */
const MANY_NAMES = 20;

/**
 * A tunnel carries its payload in DNS names, and the addresses in the answers are never used. Names that look like that
 * are cut to their domain. Others stay, since the connection that they led to may lie in the next file.
 */
export function withoutPayloadInNames(traffic: Traffic): Traffic {
  const { names, namedAddresses, addresses } = traffic;
  const [unused, used] = [new Set<number>(), new Set<number>()];
  for (let row = 0; row < names.count; row++) {
    const isUnused = names.source[row] === DNS && addresses.find(namedAddresses.keys, row * 4) <= 0;
    (isUnused ? unused : used).add(names.text[row]);
  }
  const suspects = [...unused.difference(used)].map((row) => {
    const bytes = Buffer.from(traffic.texts[row]);
    const start = startOfDomain({ bytes, length: bytes.length });
    return { row, start, domain: bytes.toString('utf8', start) };
  });
  const texts = [...traffic.texts];
  for (const [domain, group] of Map.groupBy(suspects, ({ domain }) => domain)) {
    for (const { row, start } of group) if (start > LONG_NAME || group.length > MANY_NAMES) texts[row] = domain;
  }
  return { ...traffic, texts };
}
