import { afterAll, expect, test } from 'vitest';
import { createScratch } from '../../capture/testing/containers.ts';
import { formatMac } from '../address.ts';
import { ARP_SENDER_MAC, Layer3, Outcome } from '../packet.ts';
import { readPackets } from '../read-packets.ts';
import { readAll } from '../testing/read-all.ts';

const { save, remove } = createScratch();
afterAll(remove);

const TABLE = [
  ['No.', 'Time', 'Source', 'Destination', 'Protocol', 'Length', 'Info'],
  ['1', '0.000000', '10.0.0.1', '10.0.0.2', 'TCP', '74', '40000  >  8443 [SYN] Seq=0 Win=64240 Len=0'],
  ['2', '0.250000', '10.0.0.2', '10.0.0.1', 'TCP', '74', '[TCP Retransmission] 8443 → 40000 [SYN, ACK] Seq=0 Len=0'],
  ['3', '1.500000', '10.0.0.1', '10.0.0.2', 'TLSv1.2', '1514', 'Client Hello'],
  ['4', '2.000000', 'fe80::1', 'fe80::2', 'DNS', '100', 'Standard query response 0x1 A a.example, "QM" question'],
  ['5', '2.100000', 'Cisco_4f:8e:f2', 'Broadcast', 'ARP', '60', 'Who has 10.0.0.2? Tell 10.0.0.1'],
  ['6', '2.200000', 'Cisco_4f:8e:f2', 'Dell_00:00:02', 'ARP', '60', '10.0.0.1 is at 00:13:7f:4f:8e:f2'],
  ['7', '2.300000', 'Cisco_4f:8e:f2', 'Broadcast', 'ARP', '60', 'Gratuitous ARP for 10.0.0.1 (Reply)'],
  ['8', '3.000000', '10.0.0.1', '10.0.0.2', 'ICMP', '98', 'Echo (ping) request  id=0x0001, seq=1/256, ttl=64'],
];
const quoted = (table, separator = ',') =>
  table.map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)}\n`).join('');
const CLEAN = quoted(TABLE);
const inColumn = (column, change) => TABLE.map((row, line) => (line ? row.with(column, change(row[column])) : row));

async function facts(content) {
  const seen = [];
  await readPackets([save('list.csv', content)], (packet) => {
    const { time, length, protocol, sourcePort, destinationPort, tcpFlags, macs } = packet;
    const own =
      packet.etherType === 0x806
        ? [packet.arpOperation, formatMac(macs[ARP_SENDER_MAC], macs[ARP_SENDER_MAC + 1])]
        : protocol === 1
          ? [packet.icmpType]
          : [sourcePort, destinationPort, tcpFlags];
    seen.push([time, length, protocol, ...own].join(' '));
  });
  return seen;
}

const EXPECTED = [
  '0 74 6 40000 8443 2',
  '0.25 74 6 8443 40000 18',
  '1.5 1514 6 40000 8443 -1',
  '2 100 17 53 0 0',
  '2.1 60 0 1 00:00:00:00:00:00',
  '2.2 60 0 2 00:13:7f:4f:8e:f2',
  '2.3 60 0 2 00:13:7f:4f:8e:f2',
  '3 98 1 8',
];

test.each([
  ['as exported', CLEAN],
  ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['with a mangled arrow', CLEAN.replace('→', '?')],
  [
    'with semicolons and decimal commas',
    quoted(
      inColumn(1, (time) => time.replace('.', ',')),
      ';',
    ),
  ],
  ['with tabs and no quotes', TABLE.map((row) => row.join('\t')).join('\n')],
  ['with commas and no quotes', TABLE.map((row) => row.join(',')).join('\n')],
  ['with backslashes before quotes', CLEAN.replace('""QM""', '\\"QM\\"')],
  [
    'in capitals',
    quoted(
      TABLE.with(
        0,
        TABLE[0].map((title) => title.toUpperCase()),
      ),
    ),
  ],
  ['with other column order', quoted(TABLE.map((row) => row.toReversed()))],
  [
    'with a title, empty rows and a total',
    `Lab capture, Monday\n\n${CLEAN.replaceAll('\n', '\n,,,,,,\n\n')}Total,13.35,,,,2040,\n`,
  ],
  ['with thousands marked', quoted(inColumn(5, (length) => length.replace('1514', '1,514')))],
  ['with lengths as powers of ten', quoted(inColumn(5, (length) => length.replace('1514', '1.514E+03')))],
  ['with times of day', quoted(inColumn(1, (time) => `00:00:0${time}`))],
])('a Wireshark list %s gives the same packets', async (_, content) => {
  expect(await facts(content)).toEqual(EXPECTED);
});

test('tshark fields give ports, flags and ARP, and not what an ICMP error quotes', async () => {
  const lines = [
    'frame.time_epoch|frame.len|ip.src|ip.dst|ip.proto|tcp.srcport|tcp.dstport|udp.srcport|udp.dstport|tcp.flags|icmp.type|arp.opcode|arp.src.hw_mac|arp.src.proto_ipv4',
    '1700000000.5|60|10.0.0.1|10.0.0.2|6|50,001|2|||0x0012||||',
    '1700000001|70|10.0.0.2,10.0.0.1|10.0.0.1,10.0.0.2|1,17|||5|6||3|||',
    '1700000002|42||||||||||2|02:00:00:00:00:01|10.0.0.1',
  ];
  expect(await facts(lines.join('\n').replaceAll('|', '\t'))).toEqual([
    '1700000000.5 60 6 50001 2 18',
    '1700000001 70 1 3',
    '1700000002 42 0 2 02:00:00:00:00:01',
  ]);
});

const withTime = (time) => `No.\tTime\tSource\tDestination\n1\t${time}\t10.0.0.1\t10.0.0.2\n`;

test.each([
  '1558923621.25',
  '1.558.923.621,25',
  '1.55892362125E+09',
  '2019-05-27 02:20:21,250000',
  '2019-05-27T04:20:21.25+02:00',
  '2019/147 02:20:21.250',
  'May 27, 2019 04:20:21.250000000 CEST',
  '27.05.2019 02:20:21.25',
  '5/27/2019 2:20:21.25 AM',
])('the time %s is understood', async (time) => {
  expect((await readAll(save('time.csv', withTime(time)))).capture.firstTime).toBe('2019-05-27T02:20:21.250000000Z');
});

test.each([
  [withTime('01/02/2024 10:00:00'), /line 2.*either way round/],
  [withTime('20:21.2'), /lost its hours or seconds/],
  [withTime('1.616.797'), /no decimal mark/],
  [withTime('1.55892E+09'), /rounded/],
  [withTime('43612.0975'), /counts days/],
  [CLEAN.replace('10.0.0.1', '192168100200'), /line 2 the address "192168100200" is a number/],
  [quoted(TABLE.slice(1)), /no header row/],
  [quoted(TABLE.map((row) => row.toSpliced(1, 1))), /no time column/],
  [quoted([TABLE[0], ...TABLE.slice(1).toReversed()]), /sorted by another column/],
  ['frame.time_epoch,ip.src,ip.dst\n1,10.0.0.1,10.0.0.2,10.0.0.2,10.0.0.1\n', /line 2.*quote=d/],
])('an ambiguous or incomplete list is refused with its cause: %#', async (content, message) => {
  await expect(facts(content)).rejects.toThrow(message);
});

test('a list says what it cannot show, where it is cut off, and when names hide its hosts', async () => {
  const { limits, isPacketList, rows } = await readAll(save('cut.csv', CLEAN.slice(0, -20)));
  expect([isPacketList, rows.length]).toEqual([true, 7]);
  expect(limits.join(' ')).toMatch(/at line 9 a quote is never closed.*holds no packet contents/);
  const named = await readAll(save('named.csv', quoted(TABLE.slice(0, 3)).replaceAll('10.0.0.2', 'hub.example')));
  expect(named.unreadable).toMatch(/Name Resolution/);
});

test('tshark fields of a tunnel give the inner hosts, and no MAC of its ends', async () => {
  const lines = [
    'frame.time_epoch|eth.src|ip.src|ip.dst|ip.proto|udp.srcport|udp.dstport',
    '1|02:00:00:00:00:aa,02:00:00:00:00:01|192.0.2.1,10.0.0.1|192.0.2.2,10.0.0.2|17,17|5,40000|4789,53',
    '2|02:00:00:00:00:aa|192.0.2.1,10.0.0.3,10.0.0.4|192.0.2.2,10.0.0.4,10.0.0.3|47,1,17|5|6',
  ];
  const seen = [];
  await readPackets([save('tunnel.txt', lines.join('\n'))], (packet) =>
    seen.push([packet.row.source, packet.protocol, packet.destinationPort, packet.hasSourceMac && packet.macs[1]]),
  );
  expect(seen).toEqual([
    ['10.0.0.1', 17, 53, 1],
    ['10.0.0.3', 1, 0, false],
  ]);
});

async function lastOutcomes(rows) {
  const ordinary = Array(100).fill(TABLE[1].slice(2));
  const table = [TABLE[0], ...[...ordinary, ...rows].map((row, index) => [`${index + 1}`, `${index}`, ...row])];
  const seen = [];
  await readPackets([save('odd.csv', quoted(table))], ({ outcome, layer3 }) => seen.push([outcome, layer3]));
  return seen.slice(ordinary.length);
}

const MACS = ['02:00:00:00:00:01', '02:00:00:00:00:02'];
const CUT_ROW = ['10.7.0.1', '10.0.0.2', 'TCP', '74', '1 → 2 [SYN] Len=0[Packet size limited during capture]'];

// prettier-ignore
test.each([
  [CUT_ROW, Outcome.Malformed, Layer3.Ipv4],
  [['10.7.0.1', '10.0.0.2', 'IPv4', '74', 'Unassigned (175)'], Outcome.Malformed, Layer3.Ipv4],
  [['10.7.0.1', '10.0.0.2', 'IPv4', '74', 'Fragmented IP protocol (proto=3rd Party Connect 34, off=800, ID=01)'], Outcome.Malformed, Layer3.Ipv4],
  [['10.0.0.1', '10.0.0.2', 'IPv4', '74', 'Fragmented IP protocol (proto=UDP 17, off=1480, ID=01)'], Outcome.Decoded, Layer3.Ipv4],
  [['10.0.0.1', '10.0.0.2', 'DNS', '74', 'Standard query 0x1[Malformed Packet]'], Outcome.Decoded, Layer3.Ipv4],
  [[...MACS, 'IPv4', '74', 'Bogus IPv4 version (12, must be 4)'], Outcome.Malformed, Layer3.None],
  [[...MACS, '0x0802', '74', 'Ethernet II'], Outcome.Unsupported, Layer3.None],
  [[...MACS, '802.11', '74', 'QoS Data, SN=1, FN=0, Flags=.p.....TC'], Outcome.Unsupported, Layer3.None],
  [['00:12:4b:00:01:02:03:04', '00:12:4b:00:01:02:03:05', 'MLE', '74', ''], Outcome.Unsupported, Layer3.None],
  [[...MACS, 'STP', '60', 'Conf. Root = 32768/0/02:00:00:00:00:01'], Outcome.Decoded, Layer3.Other],
])('the odd row %j is damaged or unread only where Wireshark shows that', async (row, ...expected) => {
  expect(await lastOutcomes([row])).toEqual([expected]);
});

test('marks on many rows come from a snap length, and are no damage', async () => {
  const outcomes = await lastOutcomes(Array(100).fill(CUT_ROW));
  expect(outcomes.filter(([outcome]) => outcome === Outcome.Malformed).length).toBeLessThanOrEqual(5);
});

test('a list that is cut off inside an address invents no host from what is left of it', async () => {
  const whole = 'Time,Source,Destination,Length\n1,10.0.0.1,10.0.0.25,60\n2,10.0.0.1,10.0.0.25,60';
  expect((await readAll(save('whole.csv', whole))).rows).toHaveLength(2);
  const { rows, limits } = await readAll(save('cut.csv', whole.slice(0, -4)));
  expect(rows.map(({ destination }) => destination)).toEqual(['10.0.0.25']);
  expect(limits[0]).toMatch(/at line 3 it is cut off/);
});
