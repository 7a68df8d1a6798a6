import type { IpTerm, Selector } from '../../../shared/selector.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { Echo, Ndp } from '../../traffic/direction.ts';

/** For Wireshark 4.0 or later. */
export function displayFilter(selector: Selector): string {
  const terms = selector.map((term) => {
    if (term.kind === 'ip') return ipFilter(term);
    if (term.kind === 'arp') {
      return all(
        `arp.src.hw_mac == ${term.senderMac}`,
        among('arp.src.proto_ipv4', term.senderAddresses),
        among('arp.dst.proto_ipv4', term.targetAddresses),
      );
    }
    return all(
      `eth.src == ${term.sourceMac}`,
      term.protocol === 'goose' ? 'goose' : among('icmpv6.type#1', Object.values(Ndp)),
    );
  });
  return terms.length === 1 ? terms[0] : terms.map((term) => `(${term})`).join(' || ');
}

type Clause = string | false | undefined;

const all = (...clauses: Clause[]): string => clauses.filter(Boolean).join(' && ');

const among = (field: string, values: (string | number)[] | undefined): Clause =>
  values && (values.length === 1 ? `${field} == ${values[0]}` : `${field} in {${values.join(', ')}}`);

function ipFilter(term: IpTerm): string {
  const isV6 = [...(term.sources ?? []), ...(term.destinations ?? [])].some((address) => address.includes(':'));
  const ip = isV6 ? 'ipv6' : 'ip';
  const icmp = isV6 ? 'icmpv6' : 'icmp';
  const isIcmp = term.protocol === (isV6 ? IpProtocol.Icmpv6 : IpProtocol.Icmp);
  const transport = term.protocol === IpProtocol.Tcp ? 'tcp' : 'udp';
  // An ICMP error quotes a second header, whose fields Wireshark would match too.
  const layer = isIcmp && !term.echoOnly && term.tunnels !== 'inside' ? '#1' : '';

  const oneWay = (from: string, to: string): string =>
    all(
      among(`${ip}.${from}${layer}`, term.sources),
      term.exceptSources && `!(${among(`${ip}.${from}${layer}`, term.exceptSources)})`,
      among(`${ip}.${to}${layer}`, term.destinations),
      term.exceptDestinations && `!(${among(`${ip}.${to}${layer}`, term.exceptDestinations)})`,
      among(`${transport}.${from}port`, term.sourcePorts),
      among(`${transport}.${to}port`, term.destinationPorts),
    );
  const impliesProtocol = term.sourcePorts || term.destinationPorts || term.synOnly || term.echoOnly;
  return all(
    term.bothWays ? `((${oneWay('src', 'dst')}) || (${oneWay('dst', 'src')}))` : oneWay('src', 'dst'),
    !impliesProtocol && term.protocol !== undefined && protocolClause(term.protocol, isV6),
    // Wireshark matches a field in any of a frame's headers, outer or inner.
    term.tunnels === 'inside' && term.protocol === IpProtocol.Udp && '!tcp',
    term.tunnels === 'outside' && `count(${ip}.src) == 1 && !${isV6 ? 'ip' : 'ipv6'}`,
    term.synOnly && 'tcp.flags.syn == 1 && tcp.flags.ack == 0',
    term.echoOnly && among(`${icmp}.type#1`, isV6 ? [Echo.RequestV6, Echo.ReplyV6] : [Echo.Reply, Echo.Request]),
    term.domain !== undefined && `dns.qry.name matches "(^|[.])${term.domain.replaceAll('.', '[.]')}$"`,
    !isIcmp && `!${icmp}`,
  );
}

/** By the IP header, since Wireshark shows no transport layer on a fragment. */
function protocolClause(protocol: number, isV6: boolean): string {
  if (!isV6) return `ip.proto == ${protocol}`;
  const fields = ['ipv6.nxt', 'ipv6.fraghdr.nxt', 'ipv6.hopopts.nxt', 'ipv6.dstopts.nxt', 'ipv6.routing.nxt'];
  return `(${fields.map((field) => `${field} == ${protocol}`).join(' || ')})`;
}
