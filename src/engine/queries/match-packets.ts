import type { Criteria, Subject } from '../../shared/queries.ts';
import { inNetwork, parseMac, sharedBits } from '../decode/address.ts';
import { APPLICATION_NAMES, identify } from '../decode/application/applications.ts';
import { DESTINATION, DESTINATION_MAC, Layer3, SOURCE, SOURCE_MAC, type Packet } from '../decode/packet.ts';
import { packetMatcher } from '../findings/selector/match-packet.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { inRange, onSide, sideOf, type Expression, type Side, type Term } from './filter/syntax.ts';
import { protocolKey } from './filter/values.ts';
import { carriesPorts, flowProtocol, packetsOfFlows, type PacketTest } from './flow-packets.ts';
import { describedHosts } from './host-terms.ts';
import { detailedHosts } from './lookup.ts';
import { maskWhere, type Mask } from './mask.ts';
import { findingsOfTerm, flowsOfTerm, matchFlows } from './match-flows.ts';
import { detailedAddresses, matchHosts, standsForMany } from './match-hosts.ts';
import { expressionOf, scopeOf, type Scope } from './scope.ts';
import { TRANSPORTS } from './transports.ts';

/** The packets that match or, for another subject, all packets of the hosts or flows that do. */
export function packetTest(result: AnalysisResult, criteria: Criteria, subject: Subject): PacketTest {
  const scope = scopeOf(result, criteria);
  const expression = expressionOf(result, criteria);
  if (subject === 'hosts') return packetsOfHosts(result, matchHosts(scope, expression), 'either');
  if (subject === 'packets') return compile(scope, expression);
  const flows = matchFlows(scope, expression);
  return flows.includes(0) ? packetsOfFlows(result, flows) : () => true;
}

function compile(scope: Scope, expression: Expression): PacketTest {
  if ('part' in expression) {
    const test = compile(scope, expression.part);
    return (packet) => !test(packet);
  }
  if (!('parts' in expression)) return termTest(scope, expression);
  const tests = expression.parts.map((part) => compile(scope, part));
  if (expression.kind === 'or') return (packet) => tests.some((test) => test(packet));
  return (packet) => tests.every((test) => test(packet));
}

const hasAddresses = ({ layer3 }: Packet): boolean => layer3 !== Layer3.None && layer3 !== Layer3.Other;

function addressTest(side: Side, isWanted: (words: Int32Array, at: number) => boolean): PacketTest {
  return (packet) =>
    hasAddresses(packet) && onSide(side, isWanted(packet.addresses, SOURCE), isWanted(packet.addresses, DESTINATION));
}

function macTest(side: Side, mac: string): PacketTest {
  const [high, low] = parseMac(mac);
  const isAt = ({ macs }: Packet, at: number): boolean => macs[at + 1] === low && macs[at] === high;
  return (packet) =>
    onSide(
      side,
      packet.hasSourceMac && isAt(packet, SOURCE_MAC),
      packet.hasDestinationMac && isAt(packet, DESTINATION_MAC),
    );
}

function termTest(scope: Scope, term: Term): PacketTest {
  const { result } = scope;
  switch (term.kind) {
    case 'address':
      return addressTest(term.side, (words, at) => inNetwork(term.network, words, at));
    case 'mac':
      return macTest(term.side, term.mac);
    case 'port':
      return (packet) =>
        carriesPorts(packet) &&
        onSide(term.side, inRange(term.range, packet.sourcePort), inRange(term.range, packet.destinationPort));
    case 'protocol':
      return protocolTest(scope, term.name);
    case 'time':
      return ({ time }) => inRange(term.range, time);
    case 'bytes':
      return ({ length }) => inRange(term.range, length);
    case 'frame':
      return ({ number }) => inRange(term.range, number);
    case 'flow':
    case 'packets':
    case 'state':
      return packetsOfFlows(result, flowsOfTerm(scope, term));
    case 'type':
    case 'findings':
      return packetMatcher(findingsOfTerm(scope, term).flatMap(({ selector }) => selector));
    default:
      return packetsOfHosts(result, describedHosts(scope, term), sideOf(term));
  }
}

function protocolTest(scope: Scope, name: string): PacketTest {
  if (name === 'ipv4' || name === 'ipv6')
    return ({ layer3 }) => layer3 === (name === 'ipv4' ? Layer3.Ipv4 : Layer3.Ipv6);
  const transport = TRANSPORTS.get(name);
  if (transport !== undefined) return (packet) => flowProtocol(packet) === transport;
  // Most packets of a flow, such as its handshake, do not show its protocol themselves.
  const inNamedFlow = packetsOfFlows(scope.result, flowsOfTerm(scope, { kind: 'protocol', name }));
  const isNamed = APPLICATION_NAMES.map((application) => protocolKey(application) === name);
  return (packet) =>
    carriesPorts(packet) || !isNamed.includes(true) ? inNamedFlow(packet) : isNamed[identify(packet)];
}

function packetsOfHosts(result: AnalysisResult, chosen: Mask, side: Side): PacketTest {
  const { hosts, flows, links, addresses } = result.tables;
  const byLastWord = new Map<number, Int32Array[]>();
  const add = (words: Int32Array): unknown =>
    byLastWord.get(words[3])?.push(words) ?? byLastWord.set(words[3], [words]);
  hosts.address.forEach((address, row) => {
    if (chosen[row] && hosts.detail[row] < 0) add(addresses.words.subarray(address * 4, address * 4 + 4));
  });
  for (const { row, words } of detailedAddresses(result)) if (chosen[row] && !standsForMany(result, row)) add(words);
  const tests = [
    addressTest(
      side,
      (words, at) => byLastWord.get(words[at + 3])?.some((own) => sharedBits(own, 0, words, at) === 128) ?? false,
    ),
  ];

  // What a device forged bears its card's address alone. A gateway's card also sends what it only forwards.
  const senders = [...detailedHosts(result).values()].filter(
    ({ row, host }) => chosen[row] && !result.analysis.network.gateways.includes(host.id),
  );
  const cards = new Set(
    senders.flatMap(({ host }) => host.macs.map(parseMac)).map(([high, low]) => high * 2 ** 32 + (low >>> 0)),
  );
  if (side !== 'destination') {
    tests.push(
      ({ hasSourceMac, macs }) => hasSourceMac && cards.has(macs[SOURCE_MAC] * 2 ** 32 + (macs[SOURCE_MAC + 1] >>> 0)),
    );
  }

  const isChosenCrowd = (row: number): boolean => chosen[row] === 1 && standsForMany(result, row);
  if (senders.some(({ row }) => isChosenCrowd(row))) {
    const ofCrowds = maskWhere(flows.link.length, (flow) =>
      onSide(side, isChosenCrowd(links.source[flows.link[flow]]), isChosenCrowd(links.target[flows.link[flow]])),
    );
    tests.push(packetsOfFlows(result, ofCrowds));
  }
  return (packet) => tests.some((test) => test(packet));
}
