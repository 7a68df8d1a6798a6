import { familiesOf, type Block } from './block.ts';

const PRIORITY = 40_000;

/** Lines for `ovs-ofctl add-flows`. */
export function openflowRules(block: Block): string[] {
  if (block.domain) return ['# OpenFlow cannot match a DNS name. Block the domain at the resolver.'];
  if (block.rate) return ['# A rate limit needs a meter, which a file of flows cannot define. Use the nftables rule.'];
  const cards = block.macs?.map((mac) => `dl_src=${mac}`) ?? [''];
  const matches = block.macs && !block.destinations && !block.protocol ? [[]] : ipMatches(block);
  return cards.flatMap((card) =>
    matches.map((match) => [`priority=${PRIORITY}`, card, ...match, 'actions=drop'].filter(Boolean).join(',')),
  );
}

function ipMatches(block: Block): string[][] {
  const { macs, protocol, sourcePort, destinationPort, synOnly } = block;
  const transport = [
    sourcePort === undefined ? '' : `tp_src=${sourcePort}`,
    destinationPort === undefined ? '' : `tp_dst=${destinationPort}`,
    synOnly ? 'tcp_flags=+syn-ack' : '',
  ];
  return familiesOf(macs ? { destinations: block.destinations } : block).flatMap(
    ({ version, sources, destinations }) => {
      const [prefix, kind] = version === 4 ? ['nw', protocol ?? 'ip'] : ['ipv6', protocol ? `${protocol}6` : 'ipv6'];
      const each = (field: string, addresses: string[]): string[] =>
        addresses.length ? addresses.map((address) => `${prefix}_${field}=${address}`) : [''];
      return each('src', sources).flatMap((source) =>
        each('dst', destinations).map((destination) => [kind, source, destination, ...transport]),
      );
    },
  );
}
