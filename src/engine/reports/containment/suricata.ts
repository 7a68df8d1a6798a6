import { hash } from 'node:crypto';
import type { Block } from './block.ts';

/** Far above the ids of published rule sets. */
const FIRST_SID = 1_900_000_000;
const FLOOD_PACKETS_PER_SECOND = 100;

const anyOf = (values: string[] | undefined): string =>
  !values ? 'any' : values.length === 1 ? values[0] : `[${values.join(',')}]`;

/** Bytes that could end the option are written in hexadecimal. */
const content = (text: string): string =>
  text.replace(
    /[^a-z\d._-]+/giu,
    (run) =>
      `|${Buffer.from(run)
        .toString('hex')
        .replace(/..(?!$)/g, '$& ')}|`,
  );

/** Lines of a Suricata rule file. `message` is ours, and never holds text from packets. */
export function suricataRules(block: Block, message: string): string[] {
  const sources = block.forges ? undefined : block.sources;
  if (!sources && !block.destinations && !block.domain) {
    return ['# Suricata cannot match a network card, and no address identifies this traffic.'];
  }
  // Without the card, dropping would cut the target off from everybody.
  const onlyAlerts = Boolean(block.macs && !sources);
  const rate = block.rate ?? (onlyAlerts ? FLOOD_PACKETS_PER_SECOND : 0);
  const options = [
    `msg:"GCT ${message}"`,
    ...(block.synOnly ? ['flow:to_server', 'flags:S,12'] : []),
    ...(block.domain ? ['dns.query', 'dotprefix', `content:".${content(block.domain)}"`, 'nocase', 'endswith'] : []),
    ...(rate
      ? [`${onlyAlerts ? 'threshold:type both, ' : 'detection_filter:'}track by_dst, count ${rate}, seconds 1`]
      : []),
  ];
  const header = [
    onlyAlerts ? 'alert' : 'drop',
    block.domain ? 'dns' : (block.protocol ?? 'ip'),
    `${anyOf(sources)} ${block.sourcePort ?? 'any'} -> ${anyOf(block.destinations)} ${block.destinationPort ?? 'any'}`,
  ].join(' ');
  const sid = FIRST_SID + (hash('sha256', header + options.join(), 'buffer').readUInt32BE() % 100_000_000);
  return [
    ...(onlyAlerts ? ['# Suricata cannot tell the sending card from real clients, so this rule only alerts.'] : []),
    `${header} (${[...options, `sid:${sid}`, 'rev:1'].join('; ')};)`,
  ];
}
