// SSH shows only its identification line (RFC 4253); logins are encrypted.
import type { Packet } from '../packet.ts';
import { copyText, lineEnd, newText, startingWord } from './bytes.ts';
import type { Facts } from './facts.ts';

const VERSIONS = ['ssh-2.', 'ssh-1.'];
const banner = newText();

export const isSsh = ({ bytes, payloadStart, payloadEnd }: Packet): boolean =>
  startingWord(bytes, payloadStart, payloadEnd, VERSIONS) >= 0;

export function readSsh(packet: Packet, _fromClient: boolean, facts: Facts): void {
  const { bytes, payloadStart: at, payloadEnd: end } = packet;
  if (isSsh(packet)) facts.description('SSH', copyText(bytes, at, lineEnd(bytes, at, end), banner));
}
