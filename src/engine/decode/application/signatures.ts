// Protocols that are only recognised. Knowing them keeps calls, file sharing and VPNs from looking like attacks.
import type { Packet } from '../packet.ts';
import { bigEndian16, contains, lineEnd, startingWord, startsWith } from './bytes.ts';

const STUN_COOKIE = 0x2112a442;
const QUIC_VERSIONS = [1, 0x6b3343cf];
const SMB_MARKS = ['\xffsmb', '\xfesmb', '\xfdsmb'];
const BITTORRENT_OPENINGS = ['\x13bittorrent protocol', 'd1:ad2:', 'd1:rd2:', 'd2:ip6:'];
const GNUTELLA_OPENINGS = ['gnutella connect/', 'gnutella/0.'];
const WIREGUARD_HANDSHAKE_SIZES = [-1, 148, 92, 64];
const MAX_FIRST_LINE = 256;
const [TS_PACKET, TS_SYNC, RTP_HEADER] = [188, 0x47, 12];

const firstLineHas = ({ bytes, payloadStart: at, payloadEnd: end }: Packet, word: string): boolean =>
  bytes[at] >= 65 &&
  bytes[at] <= 90 &&
  contains(bytes, at, lineEnd(bytes, at, Math.min(end, at + MAX_FIRST_LINE)), word);

export const isRtsp = (packet: Packet): boolean => firstLineHas(packet, 'rtsp/1.0');
export const isSip = (packet: Packet): boolean => firstLineHas(packet, 'sip/2.0');

export function isNtp({ bytes, payloadStart: at }: Packet): boolean {
  const version = (bytes[at] >> 3) & 7;
  return version >= 1 && version <= 4;
}

export const isStun = ({ view, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  at + 20 <= end && view.getInt32(at + 4) === STUN_COOKIE;

export const isQuicHandshake = ({ bytes, view, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  at + 7 <= end && bytes[at] >= 0xc0 && QUIC_VERSIONS.includes(view.getInt32(at + 1));

export const isDtls = ({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  at + 13 <= end && bytes[at] >= 20 && bytes[at] <= 25 && (bigEndian16(bytes, at + 1) | 2) === 0xfeff;

export const isSnmp = ({ bytes, payloadStart: at }: Packet): boolean => bytes[at] === 0x30;

export const isSmb = ({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  bytes[at] === 0 && startingWord(bytes, at + 4, end, SMB_MARKS) >= 0;

export const isBitTorrent = ({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  startingWord(bytes, at, end, BITTORRENT_OPENINGS) >= 0;

export const isGnutella = ({ bytes, payloadStart: at, payloadEnd: end }: Packet): boolean =>
  startingWord(bytes, at, end, GNUTELLA_OPENINGS) >= 0;

export function isWireGuard({ bytes, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean {
  if (bytes[at] > 4 || !startsWith(bytes, at + 1, end, '\0\0\0')) return false;
  if (bytes[at] < 4) return payloadLength === WIREGUARD_HANDSHAKE_SIZES[bytes[at]];
  return payloadLength >= 32 && payloadLength % 16 === 0;
}

export const isMpegTs = ({ bytes, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean => {
  const first = at + (payloadLength % TS_PACKET === RTP_HEADER ? RTP_HEADER : 0);
  const isWhole = (at + payloadLength - first) % TS_PACKET === 0;
  return isWhole && first + TS_PACKET < end && bytes[first] === TS_SYNC && bytes[first + TS_PACKET] === TS_SYNC;
};

/** Version 5 and IPFIX, whose headers give their length. */
export function isNetFlow({ bytes, payloadStart: at, payloadEnd: end, payloadLength }: Packet): boolean {
  if (at + 4 > end || bytes[at] !== 0) return false;
  const size = bigEndian16(bytes, at + 2);
  return bytes[at + 1] === 5 ? payloadLength === 24 + 48 * size : bytes[at + 1] === 10 && payloadLength === size;
}
