// Messages of everyday protocols.
import type { Random } from '../random.ts';
import { ber, berInteger, hex, join, le32, range, sized16, sized8, u16, u32, zeros, type Part } from '../wire/bytes.ts';

const TLS_RECORD_SIZE = 16384;

const tlsHandshake = (type: number, ...parts: Part[]): Buffer =>
  join(hex('160303'), sized16(type, 0, sized16(hex('0303'), ...parts)));

export function clientHello(random: Random, serverName: string): Buffer {
  const extensions = sized16(
    u16(0),
    sized16(sized16(0, sized16(serverName))),
    hex('002b 0003 02 0304 0033 0026 0024 001d 0020'),
    random.noise(32),
  );
  return tlsHandshake(
    1,
    random.noise(32),
    sized8(random.noise(32)),
    sized16(hex('1301 1302 1303 c02b c02f')),
    1,
    0,
    extensions,
  );
}

export function serverHello(random: Random): Buffer {
  const extensions = sized16(hex('002b 0002 0304 0033 0024 001d 0020'), random.noise(32));
  const hello = tlsHandshake(2, random.noise(32), sized8(random.noise(32)), hex('1301 00'), extensions);
  return join(hello, hex('1403030001 01'), tlsData(random, random.integer(2200, 3800)));
}

export function tlsData(random: Random, size: number): Buffer {
  const records = range(Math.ceil(size / TLS_RECORD_SIZE)).flatMap((index) => {
    const length = Math.min(TLS_RECORD_SIZE, size - index * TLS_RECORD_SIZE);
    return [Buffer.from([23, 3, 3, length >> 8, length]), random.noise(length)];
  });
  return Buffer.concat(records);
}

function withHeaders(firstLine: string, headers: string[], body: string): string {
  return [firstLine, ...headers, '', body].join('\r\n');
}

export function httpRequest(request: string, host: string, headers: string[] = [], body = ''): string {
  const length = body ? [`Content-Length: ${Buffer.byteLength(body)}`] : [];
  return withHeaders(`${request} HTTP/1.1`, [`Host: ${host}`, 'User-Agent: Mozilla/5.0', ...headers, ...length], body);
}

export function httpResponse(status: string, body = '', headers: string[] = []): string {
  return withHeaders(
    `HTTP/1.1 ${status}`,
    ['Server: lighttpd/1.4.59', ...headers, `Content-Length: ${Buffer.byteLength(body)}`],
    body,
  );
}

export const basicAuthorization = (user: string, password: string): string =>
  `Authorization: Basic ${btoa(`${user}:${password}`)}`;

export const ssdpNotify = (server: string, deviceType: string): Buffer =>
  join(
    withHeaders(
      'NOTIFY * HTTP/1.1',
      [
        'HOST: 239.255.255.250:1900',
        `NT: urn:schemas-upnp-org:device:${deviceType}:1`,
        'NTS: ssdp:alive',
        `SERVER: ${server}`,
      ],
      '',
    ),
  );

function mqtt(typeAndFlags: number, ...parts: Part[]): Buffer {
  const body = join(...parts);
  return body.length < 128
    ? join(typeAndFlags, sized8(body))
    : join(typeAndFlags, body.length | 128, body.length >> 7, body);
}

export const mqttConnect = (client: string, password: string, keepAlive = 60): Buffer =>
  mqtt(0x10, sized16('MQTT'), 4, 0xc2, u16(keepAlive), sized16(client), sized16('device'), sized16(password));
export const mqttConnectAck = (isAccepted: boolean): Buffer => mqtt(0x20, 0, isAccepted ? 0 : 5);
export const mqttPublish = (topic: string, message: Part): Buffer => mqtt(0x30, sized16(topic), message);
export const MQTT_PING = mqtt(0xc0);
export const MQTT_PONG = mqtt(0xd0);

export const ntp = (random: Random, isAnswer: boolean): Buffer =>
  join(isAnswer ? hex('2402 06e9') : hex('2300 0600'), zeros(36), hex('ed4f0000'), random.noise(4));

/** A private protocol's payload. Wireshark would take bare noise for RTCP now and then. */
export const opaque = (random: Random, size: number): Buffer => join('+', random.noise(size - 1));

export const stun = (type: number, transaction: Buffer): Buffer => join(u16(type), hex('0000 2112a442'), transaction);

export const rtp = (random: Random, sequence: number, size: number): Buffer =>
  join(0x80, 96, u16(sequence), u32(sequence * 3000), hex('1badcafe'), random.noise(size));

/** Asks for the system's uptime, or answers with it. */
export function snmp(id: number, uptime: number | null): Buffer {
  const value = uptime === null ? ber(5) : berInteger(0x43, uptime);
  const binding = ber(0x30, ber(0x30, ber(6, hex('2b06010201010300')), value));
  return ber(
    0x30,
    berInteger(2, 1),
    ber(4, 'public'),
    ber(uptime === null ? 0xa0 : 0xa2, berInteger(2, id), hex('020100 020100'), binding),
  );
}

export function encryptedSmb(random: Random, size: number): Buffer {
  return join(
    u32(52 + size),
    0xfd,
    'SMB',
    random.noise(32),
    le32(size),
    hex('0000 0100 1100000000040000'),
    random.noise(size),
  );
}

export const wireGuardData = (random: Random, counter: number, size: number): Buffer =>
  join(hex('04000000 5eed0001'), le32(counter), zeros(4), random.noise(16 + Math.ceil(size / 16) * 16));

/** A packet of the SSH key exchange, before encryption starts. */
export function sshPacket(...parts: Part[]): Buffer {
  const body = join(...parts);
  const padding = 4 + ((8 - ((body.length + 9) % 8)) % 8);
  return join(u32(1 + body.length + padding), padding, body, zeros(padding));
}

export const sshString = (...parts: Part[]): Buffer => join(zeros(2), sized16(...parts));

export function sshKeyExchange(random: Random): Buffer {
  const [ciphers, macs] = ['aes128-ctr,aes192-ctr,aes256-ctr', 'hmac-sha2-256,hmac-sha2-512'];
  const lists = [
    'curve25519-sha256,ecdh-sha2-nistp256',
    'ssh-ed25519,rsa-sha2-256',
    ciphers,
    ciphers,
    macs,
    macs,
    'none',
    'none',
    '',
    '',
  ];
  return sshPacket(20, random.noise(16), ...lists.map((list) => sshString(list)), zeros(5));
}
