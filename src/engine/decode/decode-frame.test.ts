import { describe, expect, test } from 'vitest';
import { formatAddress, formatMac } from './address.ts';
import { MAX_TUNNEL_DEPTH } from './decode-frame.ts';
import { DESTINATION, Fragment, Layer3, Outcome, SOURCE, TUNNEL_SOURCE } from './packet.ts';
import {
  ARP_REQUEST,
  CLIENT_MAC,
  decoded,
  ethernet,
  INNER,
  INNER_FRAME,
  ipv4,
  ipv6,
  join,
  outer,
  SPECIMENS,
  tcp,
  udp,
} from './testing/frames.ts';

const source = (packet) => formatAddress(packet.addresses, SOURCE);
const payload = (packet) => Buffer.from(packet.bytes.subarray(packet.payloadStart, packet.payloadEnd)).toString('hex');

describe.each(
  SPECIMENS.map(([name, linkType, data, hasMacs, tunnel = '']) => ({ name, linkType, data, hasMacs, tunnel })),
)('$name', ({ linkType, data, hasMacs, tunnel }) => {
  test('shows the inner hosts, with a MAC only if it is their own', () => {
    const packet = decoded(data, linkType);
    expect(packet).toMatchObject({
      outcome: Outcome.Decoded,
      sourcePort: 40000,
      destinationPort: 80,
      tunnel,
      badChecksum: false,
    });
    expect([source(packet), payload(packet)]).toEqual(['10.0.0.1', 'c0ffee00']);
    expect(packet.hasSourceMac && formatMac(packet.macs[0], packet.macs[1])).toBe(hasMacs && CLIENT_MAC);
    if (tunnel) expect(formatAddress(packet.addresses, TUNNEL_SOURCE)).toBe('192.0.2.1');
  });

  test('is never damaged, nor from another host, at any snap length', () => {
    for (let snap = 0; snap < data.length; snap++) {
      const packet = decoded(data.subarray(0, snap), linkType, data.length);
      expect(packet.outcome, `at ${snap}`).not.toBe(Outcome.Malformed);
      if (packet.layer3 === Layer3.Ipv4) expect(['10.0.0.1', '192.0.2.1']).toContain(source(packet));
    }
  });
});

test('ARP gives its own addresses', () => {
  const packet = decoded(ARP_REQUEST);
  expect([packet.layer3, packet.arpOperation, source(packet)]).toEqual([Layer3.Arp, 1, '10.0.0.1']);
});

test('tunnels are entered to the stated depth and no further', () => {
  const nest = (depth) => (depth === 0 ? INNER : ipv4(4, nest(depth - 1), { from: `192.0.2.${depth}` }));
  expect(source(decoded(nest(MAX_TUNNEL_DEPTH), 101))).toBe('10.0.0.1');
  expect(source(decoded(nest(MAX_TUNNEL_DEPTH + 1), 101))).toBe('192.0.2.1');
  expect(decoded(nest(MAX_TUNNEL_DEPTH + 1), 101).reason).toBe('too many nested tunnels');
  expect(decoded(ethernet('8100 0001'.repeat(100) + '0800', INNER)).reason).toBe('too many nested headers');
});

test.each([4789, 6081, 2152, 37008, 3544, 1701, 4341, 5247, 6635])(
  'junk sent to port %i stays UDP between the outer hosts',
  (port) => {
    for (const filler of [0x00, 0x08, 0x45, 0x58, 0x61, 0xff]) {
      const packet = decoded(outer(17, udp(50000, port, Buffer.alloc(80, filler))));
      expect(packet).toMatchObject({
        outcome: Outcome.Decoded,
        tunnel: '',
        destinationPort: port,
        payloadLength: 80,
        hasSourceMac: true,
      });
    }
  },
);

const ENCRYPTED = join('0841', Buffer.alloc(60, 7));

test.each([
  [outer(17, udp(50000, 37008, '0100 0012 01', ENCRYPTED)), 'encrypted Wi-Fi'],
  [outer(47, '0000 8200', ENCRYPTED), 'encrypted Wi-Fi'],
  [outer(47, '0000 88be', ethernet('88e5 2c00', Buffer.alloc(40))), 'encrypted MACsec'],
  [outer(47, '0000 22eb 20000001 00000000 00001c00', INNER_FRAME), 'unknown ERSPAN version or frame type'],
])('a feed of traffic that cannot be read does not pass for decoded: %#', (frame, reason) => {
  const packet = decoded(frame);
  expect([packet.outcome, packet.reason, source(packet)]).toEqual([Outcome.Unsupported, reason, '192.0.2.1']);
});

test('protocol 41 carries only IPv6, and a first fragment of Teredo shows its inner hosts', () => {
  expect(source(decoded(outer(41, INNER)))).toBe('192.0.2.1');
  const start = udp(3544, 50000, ipv6(17, udp(1, 2, Buffer.alloc(2000)))).subarray(0, 800);
  expect(source(decoded(ipv4(17, start, { fragment: 0x2000 }), 101))).toBe('2001:db8::1');
});

test('only a first fragment has a transport header', () => {
  expect(decoded(ipv4(17, udp(1, 2, 'aa'), { fragment: 0x2000 }), 101)).toMatchObject({
    fragment: Fragment.First,
    hasTransport: true,
  });
  expect(decoded(ipv4(17, udp(1, 2, 'aa'), { fragment: 185 }), 101)).toMatchObject({
    fragment: Fragment.Later,
    hasTransport: false,
  });
  const hopByHop = '2c00 0104 00000000';
  expect(decoded(ipv6(0, join(hopByHop, '1100 0001 00000007', udp(1, 2))), 101)).toMatchObject({
    fragment: Fragment.First,
    destinationPort: 2,
  });
  expect(decoded(ipv6(0, join(hopByHop, '1100 05a8 00000007', udp(1, 2))), 101)).toMatchObject({
    fragment: Fragment.Later,
    protocol: 17,
  });
});

test('offloading, with length and checksum 0, loses nothing', () => {
  const frame = ethernet('0800', ipv4(6, tcp(1, 2, 0x10), {}), Buffer.alloc(70_000));
  frame.fill(0, 16, 18).fill(0, 24, 26);
  expect(decoded(frame)).toMatchObject({ outcome: Outcome.Decoded, badChecksum: true, payloadLength: 70_000 });
});

test('a TCP header with a wrong length is damaged, but keeps its ports', () => {
  const withLength = (words) => decoded(ipv4(6, tcp(1, 554, 2).fill(words << 4, 12, 13)), 101);
  expect(withLength(8)).toMatchObject({
    outcome: Outcome.Malformed,
    destinationPort: 554,
    tcpFlags: 2,
    payloadLength: 0,
  });
  expect(withLength(2)).toMatchObject({ outcome: Outcome.Malformed, destinationPort: 554, tcpFlags: 0 });
});

test('an ICMP error quotes a packet without becoming it', () => {
  const packet = decoded(ipv4(1, join('0303 0000 00000000', ipv4(17, udp(5000, 161))), { from: '10.0.0.9' }), 101);
  expect(packet).toMatchObject({ icmpType: 3, icmpCode: 3, quotedProtocol: 17, quotedDestinationPort: 161 });
  expect([source(packet), formatAddress(packet.quotedAddresses, DESTINATION)]).toEqual(['10.0.0.9', '10.0.0.2']);
});

test('truncated, damaged and unsupported are told apart', () => {
  expect(decoded(INNER_FRAME.subarray(0, 24), 1, INNER_FRAME.length).outcome).toBe(Outcome.Truncated);
  expect(decoded(INNER_FRAME.subarray(0, 24)).outcome).toBe(Outcome.Malformed);
  expect(decoded(ethernet('0800', '15', INNER.subarray(1)))).toMatchObject({
    outcome: Outcome.Malformed,
    layer3: Layer3.None,
  });
  expect(decoded(ethernet('7777', INNER)).outcome).toBe(Outcome.Unsupported);
  expect(decoded(ethernet('88b8', '0001'))).toMatchObject({ outcome: Outcome.Decoded, layer3: Layer3.Other });
});
