import { familiesOf, type Block } from './block.ts';

const anyOf = (values: string[]): string => (values.length === 1 ? values[0] : `{ ${values.join(', ')} }`);

/** Lines for `nft -f`, in a table of their own so that one command removes them. */
export function nftablesRules(block: Block): string[] {
  if (block.domain) return ['# nftables cannot match a DNS name. Block the domain at the resolver.'];
  // Traffic between neighbours is never routed, so a card can only be stopped on a bridge.
  const [family, card] = block.macs ? ['bridge', `ether saddr ${anyOf(block.macs)}`] : ['inet', ''];
  const matches = block.macs && !block.destinations && !block.protocol ? [[]] : ipMatches(block);
  const limit = block.rate ? `limit rate over ${block.rate}/second` : '';
  return [
    `table ${family} gct {`,
    '  chain contain {',
    '    type filter hook prerouting priority -300; policy accept;',
    ...matches.map((match) => `    ${[card, ...match, limit, 'counter drop'].filter(Boolean).join(' ')}`),
    '  }',
    '}',
  ];
}

function ipMatches(block: Block): string[][] {
  const { macs, protocol, sourcePort, destinationPort, synOnly } = block;
  const hasPort = sourcePort !== undefined || destinationPort !== undefined;
  return familiesOf(macs ? { destinations: block.destinations } : block).map(({ version, sources, destinations }) => {
    const ip = version === 4 ? 'ip' : 'ip6';
    const transport = protocol === 'icmp' && version === 6 ? 'ipv6-icmp' : protocol;
    return [
      sources.length ? `${ip} saddr ${anyOf(sources)}` : '',
      destinations.length ? `${ip} daddr ${anyOf(destinations)}` : '',
      sources.length + destinations.length ? '' : `meta protocol ${ip}`,
      transport && !hasPort ? `meta l4proto ${transport}` : '',
      sourcePort === undefined ? '' : `${protocol} sport ${sourcePort}`,
      destinationPort === undefined ? '' : `${protocol} dport ${destinationPort}`,
      synOnly ? 'tcp flags & (syn | ack) == syn' : '',
    ];
  });
}
