// Community ID version 1, with seed 0: https://github.com/corelight/community-id-spec
import { hash } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import type { Finding } from '../../shared/analysis.ts';

const bothWays = (pairs: [number, number][]): Map<number, number> =>
  new Map(
    pairs.flatMap(([request, reply]): [number, number][] => [
      [request, reply],
      [reply, request],
    ]),
  );

/** By IP protocol, the ICMP types that answer each other and so stand in for a pair of ports. */
const ICMP_PARTNERS = new Map([
  [
    1,
    bothWays([
      [8, 0],
      [13, 14],
      [15, 16],
      [10, 9],
      [17, 18],
    ]),
  ],
  [
    58,
    bothWays([
      [128, 129],
      [130, 131],
      [133, 134],
      [135, 136],
      [139, 140],
      [144, 145],
    ]),
  ],
]);
const PROTOCOLS_WITH_PORTS = [1, 6, 17, 58, 132];

export function communityId(flow: NonNullable<Finding['firstFlow']>): string {
  const partners = ICMP_PARTNERS.get(flow.protocol);
  const partner = partners?.get(flow.sourcePort);
  const end = (address: string, port: number): Buffer =>
    Buffer.from([...ipaddr.parse(address).toByteArray(), port >> 8, port & 255]);
  const ends = [end(flow.source, flow.sourcePort), end(flow.destination, partner ?? flow.destinationPort)];
  const oneWay = partners && partner === undefined;
  if (!oneWay) ends.sort(Buffer.compare);
  const bytes = Buffer.concat([
    Buffer.alloc(2),
    ...ends.map((each) => each.subarray(0, -2)),
    Buffer.from([flow.protocol, 0]),
    ...(PROTOCOLS_WITH_PORTS.includes(flow.protocol) ? ends.map((each) => each.subarray(-2)) : []),
  ]);
  return `1:${hash('sha1', bytes, 'base64')}`;
}
