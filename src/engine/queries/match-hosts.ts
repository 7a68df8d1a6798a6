import { isIP } from 'node:net';
import { inNetwork, parseNetwork, type Network } from '../decode/address.ts';
import { HOST_KINDS, type AnalysisResult } from '../results/tables.ts';
import { inRange, type Expression, type Side, type Term } from './filter/syntax.ts';
import { describedHosts } from './host-terms.ts';
import { detailedHosts, hostCount, linksByHost, otherEnd, perResult, rowsOfHosts } from './lookup.ts';
import { evaluate, maskOfRows, maskWhere, type Mask } from './mask.ts';
import { findingsOfTerm, flowsOfTerm } from './match-flows.ts';
import type { Scope } from './scope.ts';

export const matchHosts = (scope: Scope, expression: Expression): Mask =>
  evaluate(expression, hostCount(scope.result), (term) => hostsOfTerm(scope, term));

function hostsOfTerm(scope: Scope, term: Term): Mask {
  const { result } = scope;
  const { hosts } = result.tables;
  const count = hostCount(result);
  switch (term.kind) {
    case 'address':
      return hostsInNetwork(result, term.network);
    case 'time':
      return maskWhere(count, (row) => hosts.lastSeen[row] >= term.range.min && hosts.firstSeen[row] <= term.range.max);
    case 'bytes':
      return maskWhere(count, (row) => inRange(term.range, hosts.bytesSent[row] + hosts.bytesReceived[row]));
    case 'packets':
      return maskWhere(count, (row) => inRange(term.range, hosts.packetsSent[row] + hosts.packetsReceived[row]));
    case 'type':
    case 'findings': {
      const parties = findingsOfTerm(scope, term).flatMap(({ sources, targets }) => [...sources, ...targets]);
      return maskOfRows(count, rowsOfHosts(result, parties));
    }
    case 'host': {
      const withPeers = rowsOfHosts(result, [term.id]).flatMap((row) => [
        row,
        ...Array.from(linksByHost(result)(row), (link) => otherEnd(result, link, row)),
      ]);
      return maskOfRows(count, withPeers);
    }
    case 'port':
      return endsOfFlows(result, flowsOfTerm(scope, term), term.side);
    case 'protocol':
    case 'state':
    case 'frame':
    case 'flow':
      return endsOfFlows(result, flowsOfTerm(scope, term), 'either');
    default:
      return describedHosts(scope, term);
  }
}

function endsOfFlows(result: AnalysisResult, matching: Mask, side: Side): Mask {
  const { flows, links } = result.tables;
  const mask = new Uint8Array(hostCount(result));
  for (let flow = 0; flow < matching.length; flow++) {
    if (!matching[flow]) continue;
    if (side !== 'destination') mask[links.source[flows.link[flow]]] = 1;
    if (side !== 'source') mask[links.target[flows.link[flow]]] = 1;
  }
  return mask;
}

export const detailedAddresses = perResult((result) =>
  [...detailedHosts(result).values()].flatMap(({ row, host }) =>
    host.addresses.filter((address) => isIP(address)).map((address) => ({ row, words: parseNetwork(address).words })),
  ),
);

export function standsForMany({ tables }: AnalysisResult, row: number): boolean {
  const kind = HOST_KINDS[tables.hosts.kind[row]];
  return kind === 'crowd' || kind === 'range';
}

function hostsInNetwork(result: AnalysisResult, network: Network): Mask {
  const { hosts, flows, links, addresses } = result.tables;
  const holds = (address: number): boolean => inNetwork(network, addresses.words, address * 4);
  const mask = maskWhere(hostCount(result), (row) => hosts.detail[row] < 0 && holds(hosts.address[row]));
  for (const { row, words } of detailedAddresses(result)) if (inNetwork(network, words, 0)) mask[row] = 1;
  // A crowd or a range lists only a sample of its members. The rest are in its flows.
  for (let flow = 0; flow < flows.link.length; flow++) {
    const source = links.source[flows.link[flow]];
    const target = links.target[flows.link[flow]];
    if (standsForMany(result, source) && holds(flows.clientAddress[flow])) mask[source] = 1;
    if (standsForMany(result, target) && holds(flows.serverAddress[flow])) mask[target] = 1;
  }
  return mask;
}
