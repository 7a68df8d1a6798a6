import { afterAll, expect, test } from 'vitest';
import { createScratch } from '../../capture/testing/containers.ts';
import { formatMac } from '../address.ts';
import { ARP_SENDER_MAC } from '../packet.ts';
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

test('tshark fields give ports, flags and ARP, and the outer of nested values', async () => {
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
