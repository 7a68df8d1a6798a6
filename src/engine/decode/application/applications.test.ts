import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as industrial from '../../../../bench/generator/messages/industrial.ts';
import * as internet from '../../../../bench/generator/messages/internet.ts';
import * as logins from '../../../../bench/generator/messages/logins.ts';
import * as names from '../../../../bench/generator/messages/names.ts';
import { Random } from '../../../../bench/generator/random.ts';
import { hex, join, sized16, sized8, zeros } from '../../../../bench/generator/wire/bytes.ts';
import { Host } from '../../../../bench/generator/wire/host.ts';
import { IpProtocol, Layer3 } from '../packet.ts';
import { Application, APPLICATION_NAMES, identify } from './applications.ts';
import { factsOf, packetOf, SENDER } from './testing.ts';

const random = new Random(1);
const camera = new Host('Hall-Cam', hex('4419b6000001'), SENDER);
const other = new Host('nas', hex('001132000002'), Buffer.from([192, 168, 1, 1]));
const query = names.dnsQuery(1, 'WWW.Shop.example', 1);
const answer = names.dnsAnswer(query, 1, [hex('c0000201'), hex('c0000202')]);
const asQuery = (message) => join(message.subarray(0, 2), zeros(2), message.subarray(4));
const netbios = names.netbiosRegistration(1, camera);
const netbiosName = netbios.subarray(12, 46);
const [modbus, dnp3, iec, s7, mms] = ['Modbus', 'Dnp3', 'Iec104', 'S7', 'Mms'].map((name) => new industrial[name]());
const ipv6 = hex('20010db8000000000000000000000001');

function mmsMessage(pdu) {
  const body = join(hex('02f080 01000100'), 0x61, sized8(0x30, sized8(hex('020103'), 0xa0, sized8(hex(pdu)))));
  return join(hex('030000'), 4 + body.length, body);
}

const udp = (to) => ({ protocol: IpProtocol.Udp, to });
const tcp = (to) => ({ to });
const reply = (from, protocol = IpProtocol.Tcp) => ({ protocol, from });
const icmpv6 = (icmpType) => ({ protocol: IpProtocol.Icmpv6, icmpType });

// What it shows, the envelope, the payload, the application, its facts.
// prettier-ignore
const CASES = [
  ['a query', udp(53), query, 'DNS', ['query 1 www.shop.example']],
  ['a query on another port', udp(5300), query, 'DNS', ['query 1 www.shop.example']],
  ['a query with EDNS on another port', udp(5300), join(query, hex('00 0029 04d0 00000000 0000')), 'DNS', ['query 1 www.shop.example']],
  ['a query over TCP', tcp(53), sized16(query), 'DNS', ['query 1 www.shop.example']],
  ['a query whose length came on its own', tcp(53), query, 'DNS', ['query 1 www.shop.example']],
  ['a query cut short', udp(53), query.subarray(0, 19), 'DNS', ['query 0 www.sh']],
  ['binary labels', udp(53), join(query.subarray(0, 12), sized8(0, 255), sized8('t'), hex('00 000a 0001')), 'DNS', ['query 10 \0\xff.t']],
  ['a name that points at itself', udp(53), join(query.subarray(0, 12), hex('c00c 0001 0001')), 'DNS', ['query 1 ']],
  ['two answers', reply(53, 17), answer, 'DNS', ['answer 0 1 www.shop.example', 'address DNS www.shop.example 192.0.2.1', 'address DNS www.shop.example 192.0.2.2']],
  ['an answer cut short', reply(53, 17), answer.subarray(0, -1), 'DNS', ['answer 0 1 www.shop.example', 'address DNS www.shop.example 192.0.2.1']],
  ['an announcement', udp(5353), names.mdnsAnnouncement(camera, '_rtsp._tcp'), 'mDNS', ['runs mDNS _rtsp._tcp', 'own mDNS hall-cam', 'address mDNS hall-cam 192.168.1.20']],
  ['an answer for another host', udp(5353), names.mdnsAnnouncement(other, '_smb._tcp'), 'mDNS', ['runs mDNS _smb._tcp', 'address mDNS nas 192.168.1.1']],
  ['known answers in a query', udp(5353), asQuery(names.mdnsAnnouncement(camera, '_rtsp._tcp')), 'mDNS', []],
  ['a name that is asked for', udp(5355), names.dnsQuery(1, 'wpad', 1), 'LLMNR', []],
  ['an answer', reply(5355, 17), names.dnsAnswer(names.dnsQuery(1, 'desk', 1), 1, [SENDER]), 'LLMNR', ['own LLMNR desk', 'address LLMNR desk 192.168.1.20']],
  ['a registration', udp(137), netbios, 'NetBIOS', ['own NetBIOS HALL-CAM']],
  ['a workgroup', udp(137), join(netbios.subarray(0, -6), 0x80, 0, SENDER), 'NetBIOS', []],
  ['a name that is asked for', udp(137), asQuery(netbios), 'NetBIOS', []],
  ['a datagram', udp(138), join(hex('1102 0001'), SENDER, hex('008a 0044 0000'), netbiosName, netbiosName), 'NetBIOS', ['own NetBIOS HALL-CAM']],
  ['a request', udp(67), names.dhcpRequest(3, 1, camera, 'udhcp'), 'DHCP', ['dhcp 3 4419b6000001 - - - - Hall-Cam', 'runs DHCP udhcp']],
  ['a lease', udp(68), names.dhcpReply(5, 1, camera, other, 24), 'DHCP', ['dhcp 5 4419b6000001 192.168.1.20 255.255.255.0 192.168.1.1 192.168.1.1 -']],
  ['an announcement', udp(1900), internet.ssdpNotify('Linux UPnP/1.0', 'Basic'), 'SSDP', ['runs SSDP urn:schemas-upnp-org:device:Basic:1', 'runs SSDP Linux UPnP/1.0']],
  ['a search', udp(1900), 'M-SEARCH * HTTP/1.1\r\nST: urn:x:device:Router:1\r\n\r\n', 'SSDP', []],
  ['a neighbour', icmpv6(136), join(ipv6, 2, 1, camera.mac), 'NDP', ['neighbour 2001:db8::1 4419b6000001']],
  ['a router', icmpv6(134), join(zeros(8), 1, 1, camera.mac, 3, 4, 64, 0xc0, zeros(12), ipv6), 'NDP', ['router 0 2001:db8::1 64']],
  ['an option of no length', icmpv6(134), zeros(48), 'NDP', ['router 0 - 0']],
  ['a hello on any port', tcp(22), internet.clientHello(random, 'API.example'), 'TLS', ['server TLS api.example']],
  ['data in mid-stream', tcp(8883), internet.tlsData(random, 90), 'TLS', []],
  ['a request', tcp(81), internet.httpRequest('GET /', 'Shop.example:81'), 'HTTP', ['read: GET', 'server HTTP shop.example']],
  ['a token, to an address', tcp(80), internet.httpRequest('GET /', '10.0.0.1', ['Authorization: Bearer x']), 'HTTP', ['read: GET']],
  ['a response', reply(80), internet.httpResponse('404 Not Found'), 'HTTP', ['error', 'runs HTTP lighttpd/1.4.59']],
  ['negotiation on any port', reply(9527), hex('fffd01 fffb03'), 'Telnet', []],
  ['a password prompt', reply(9527), join('root\r\nPassword: ', hex('fff9')), 'Telnet', ['login Attempt']],
  ['a refusal', reply(23), '\r\nLogin incorrect\r\ncam login: ', 'Telnet', ['login Failure']],
  ['a shell', reply(23), '\r\nroot@cam:~# ', 'Telnet', ['login Success']],
  ['an echoed character', reply(23), '#', 'Telnet', []],
  ['a banner', reply(23), '########', 'Telnet', []],
  ['what a client types', tcp(23), 'incorrect password:', 'Telnet', []],
  ['a greeting on any port', reply(2121), '220 ProFTPD ready\r\n', 'FTP', []],
  ['both lines of a login', tcp(21), 'USER a\r\nPASS b\r\n', 'FTP', ['login Attempt']],
  ['a refusal', reply(21), '530 Login incorrect.\r\n', 'FTP', ['login Failure']],
  ['a reminder', reply(21), '530 Please login with USER and PASS.\r\n', 'FTP', []],
  ['a welcome of two lines', reply(21), '230-Welcome\r\n230 Logged in\r\n', 'FTP', ['login Success']],
  ['a greeting', reply(2525), '220 mail.example ESMTP\r\n', 'SMTP', []],
  ['a banner on any port', reply(2222), 'SSH-2.0-dropbear\r\n', 'SSH', ['runs SSH SSH-2.0-dropbear']],
  ['a login on any port', tcp(1884), internet.mqttConnect('a', 'b'), 'MQTT', ['session: Connect', 'login Attempt']],
  ['a refusal', reply(1883), internet.mqttConnectAck(false), 'MQTT', ['error', 'login Failure']],
  ['two messages', tcp(1883), join(internet.mqttPublish('t', zeros(200)), internet.MQTT_PING), 'MQTT', ['write: Publish', 'session: Ping']],
  ['a request', udp(5683), hex('4003 0001 b161'), 'CoAP', ['write: PUT']],
  ['an error', reply(5683, 17), hex('6084 0001'), 'CoAP', ['error']],
  ['two requests', tcp(502), join(modbus.echoed(6, 1, 2)[0], modbus.echoed(8, 4, 0)[0]), 'Modbus', ['write: Write single register at 1', 'restart: Force listen-only mode at 1']],
  ['a poll on any port', tcp(5020), modbus.read(random, 3, 0, 8, 9)[0], 'Modbus', ['read: Read holding registers at 9']],
  ['an exception', reply(502), hex('0001 0000 0003 01 8302'), 'Modbus', ['error']],
  ['two frames', tcp(20000), join(dnp3.operate(1)[0], dnp3.exchange(13, zeros(0), zeros(0))[0]), 'DNP3', ['write: Direct operate at 10', 'restart: Cold restart at 10']],
  ['an answer on any port', reply(20001), dnp3.poll(random)[1], 'DNP3', ['ok']],
  ['a start on any port', tcp(2405), iec.opening[0][0], 'IEC 104', ['session: Start data transfer']],
  ['a command', tcp(2404), iec.command(46, 1, 1)[0], 'IEC 104', ['write: Double command at 1']],
  ['its confirmation', reply(2404), iec.command(46, 1, 1)[1], 'IEC 104', ['ok']],
  ['a connection request on port 102', tcp(102), s7.opening[0][0], 'Unknown', []],
  ['an association', tcp(102), mms.opening[1][0], 'MMS', ['session: Initiate']],
  ['a write', tcp(102), mms.write('x')[0], 'MMS', ['write: Write']],
  ['a stop after an empty fragment', tcp(102), join(hex('0300000702f000'), s7.stop()[0]), 'S7', ['restart: Stop the PLC']],
  ['an answer', reply(102), s7.write(1)[1], 'S7', ['ok']],
  ['a tag', tcp(44818), industrial.readTag(random)[0], 'EtherNet/IP', ['read: Read tag']],
  ['a search', udp(44818), join(0x63, zeros(23)), 'EtherNet/IP', ['enumerate: List identity']],
  ['a read on any port', udp(47809), industrial.readPresentValue(random, 1)[0], 'BACnet', ['read: Read property']],
  ['a routed Who-Is', udp(47808), hex('810b000c 0120ffff00ff 1008'), 'BACnet', ['enumerate: Who-Is']],
  ['a write in UMAS', tcp(502), hex('0001 0000 0005 00 5a 01 25 00'), 'Modbus', ['write: Write coils and registers (UMAS) at 0']],
  ['a refused write', reply(102), mmsMessage('a108 020101 a503 800103'), 'MMS', ['error']],
  ['an accepted write', reply(102), mms.write('x')[1], 'MMS', ['ok']],
  ['a device that asks for a segment', reply(102), mmsMessage('a006 020101 9b0141'), 'MMS', []],
  ['the segment', tcp(102), mmsMessage('a108 020101 bb03 800100'), 'MMS', ['write: Download segment']],
  ['a refused item', reply(102), hex('03000016 02f080 3203 0000 0001 0002 0001 0000 0501 03'), 'S7', ['error']],
  ['a request of a high function group', tcp(102), hex('0300001d 02f080 3207 0000 0001 0008 0004 000112 04 11 7f 01 00 0a000000'), 'S7', ['other: Function 319']],
  ['a write in PCCC', tcp(44818), join(hex('6f00 2900'), zeros(26), hex('0200 00000000 b200 1900 4b02 2067 2401 07 4d00 01020304 0f 00 0100 aa 02 07 89 00 00 0100')), 'EtherNet/IP', ['write: Write sub-elements (PCCC)']],
  ['an empty list in answer to a broadcast', udp(44818), join(hex('6400 0200'), zeros(22)), 'EtherNet/IP', ['ok']],
  ['a notification of several changes', udp(47808), hex('810a000a 0104 0005011f'), 'BACnet', ['ok']],
  ['the silencing of an alarm', udp(47808), hex('810a000a 0104 0005011b'), 'BACnet', ['write: Life safety operation']],
  ['a refusal', reply(445), logins.smb2Setup(0xc000006d), 'SMB', ['login Failure']],
  ['a challenge', reply(445), logins.smb2Setup(0xc0000016), 'SMB', []],
  ['a guest', reply(445), logins.smb2Setup(0, 1), 'SMB', []],
  ['a refusal in version 1', reply(445), join(hex('00000023 ff534d42 73 6d0000c0 98'), zeros(25)), 'SMB', ['login Failure']],
  ['options', tcp(8554), 'OPTIONS rtsp://cam/ RTSP/1.0\r\n\r\n', 'RTSP', []],
  ['a binding', udp(19302), internet.stun(1, zeros(12)), 'STUN', []],
  ['other content on its port', tcp(502), 'hello, anyone there?', 'Unknown', []],
];

test.each(CASES.map(([what, ...rest]) => [rest[2], what, ...rest]))(
  '%s: %s',
  (name, _what, envelope, payload, _name, facts) => {
    const packet = packetOf(payload, envelope);
    const application = identify(packet);
    expect(APPLICATION_NAMES[application]).toBe(name);
    expect(factsOf(application, packet, envelope.from === undefined)).toEqual(facts);
  },
);

test('a server name is found in the second segment of a long hello', () => {
  const rest = join(random.bytes(300), internet.clientHello(random, 'late.example').subarray(80));
  expect(factsOf(Application.Tls, packetOf(rest))).toEqual(['server TLS late.example']);
});

test('GOOSE is known by its EtherType', () => {
  const packet = Object.assign(packetOf(industrial.goose('BAY1', 300, 70000, true)), {
    layer3: Layer3.Other,
    etherType: 0x88b8,
  });
  expect(factsOf(identify(packet), packet)).toEqual(['goose BAY1/LLN0$GO$gcbTrip 300 70000']);
});

describe('an HTTP login', () => {
  const basic = internet.httpRequest('GET /', 'a', [internet.basicAuthorization('a', 'b')]);
  const form = internet.httpRequest('POST /', 'a', [], 'user=a&password=b');
  const using = (credentials) => internet.httpRequest('GET /', 'a', [`Authorization: ${credentials}`]);
  const redirect = (page) => internet.httpResponse('302 Found', '', [`Location: ${page}`, 'Set-Cookie: s=1']);
  test.each([
    [
      'is no challenge to a request without credentials',
      [internet.httpRequest('GET /', 'a')],
      internet.httpResponse('401 No'),
      [],
    ],
    ['fails', [basic], internet.httpResponse('401 No'), ['Attempt', 'Failure']],
    [
      'by NTLM has not begun with its first message',
      [using('NTLM TlRMTVNTUAABAAAA')],
      internet.httpResponse('401 No'),
      [],
    ],
    ['by NTLM fails', [using('Negotiate TlRMTVNTUAADAAAA')], internet.httpResponse('401 No'), ['Attempt', 'Failure']],
    [
      'by Digest has not failed for an old nonce',
      [using('Digest nc=1')],
      internet.httpResponse('401 No', '', ['WWW-Authenticate: Digest nonce="a", stale=TRUE']),
      ['Attempt'],
    ],
    ['succeeds', [basic], internet.httpResponse('200 OK'), ['Attempt', 'Success']],
    ['by form is unclear after 200', [form], internet.httpResponse('200 OK'), ['Attempt']],
    ['by form is unclear when sent back', [form], redirect('/login?failed'), ['Attempt']],
    ['by a form in its own segment succeeds', form.split(/(?<=\r\n\r\n)/), redirect('/home'), ['Attempt', 'Success']],
  ])('%s', (_what, segments, response, events) => {
    const flow = { memo: 0 };
    const facts = [
      ...segments.flatMap((segment) =>
        factsOf(Application.Http, packetOf(segment, { from: 50000, to: 80 }), true, flow),
      ),
      ...factsOf(Application.Http, packetOf(response, { from: 80, to: 50000 }), false, flow),
    ];
    expect(facts.filter((fact) => fact.startsWith('login'))).toEqual(events.map((event) => `login ${event}`));
  });
});

describe('on damaged input', () => {
  const originals = [
    ...CASES.map(([, envelope, payload]) => ({ envelope, payload })),
    ...Object.entries(logins.DIALOGUES).flatMap(([port, dialogue]) =>
      [true, false]
        .flatMap(dialogue)
        .flat()
        .map((payload) => ({ envelope: { from: Number(port) }, payload }))
        .filter(({ payload }) => payload),
    ),
    { envelope: {}, payload: industrial.goose('BAY1', 3, 4, true) },
  ];
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xc0, 0xff));
  const damaged = fc
    .tuple(fc.constantFrom(...originals), fc.array(fc.tuple(fc.nat(300), byte), { maxLength: 4 }), fc.nat(400))
    .map(([{ envelope, payload }, changes, length]) => {
      const bytes = Buffer.from(payload);
      for (const [at, value] of changes) bytes[at % bytes.length] = value;
      return { envelope, payload: bytes.subarray(0, length % (2 * bytes.length)) };
    });

  test('no decoder throws, points outside the payload, or depends on the bytes after it', async () => {
    const check = ({ envelope, payload }, filler, fromClient) => {
      const [first, second] = [0, filler].map((around) => {
        const packet = packetOf(payload, { ...envelope, filler: around });
        return [
          identify(packet),
          ...Object.values(Application).map((each) => factsOf(each, packet, fromClient).join()),
        ].join('\n');
      });
      return first === second;
    };
    await fc.assert(fc.property(damaged, byte, fc.boolean(), check), { seed: 1, numRuns: 20000 });
  });

  test('noise on an unknown port is almost never taken for a protocol', () => {
    const identified = Array.from({ length: 6000 }, (_, index) =>
      identify(
        packetOf(random.bytes(random.integer(1, 100)), { protocol: index % 2 ? IpProtocol.Tcp : IpProtocol.Udp }),
      ),
    );
    expect(identified.filter(Boolean).length).toBeLessThan(3);
  });
});
