import type { ArpTerm, IpTerm, Selector } from '../../../shared/selector.ts';
import { parseMac } from '../../decode/address.ts';
import { Application, identify, readApplication } from '../../decode/application/applications.ts';
import type { Facts, Text } from '../../decode/application/facts.ts';
import {
  ARP_SENDER_MAC,
  DESTINATION,
  Fragment,
  IpProtocol,
  isIp,
  Layer3,
  SOURCE,
  SOURCE_MAC,
  type Packet,
} from '../../decode/packet.ts';
import { echoPort, isClaim, isEchoReply, isOpeningSyn } from '../../traffic/direction.ts';
import { addressTest, endpointTest } from './endpoints.ts';

type PacketTest = (packet: Packet) => boolean;

/** Selects the same frames as the selector's display filter does in Wireshark. */
export function packetMatcher(selector: Selector): PacketTest {
  const tests = selector.map((term): PacketTest => {
    if (term.kind === 'ip') return ipTest(term);
    if (term.kind === 'arp') return arpTest(term);
    const isFromCard = macTest(term.sourceMac, SOURCE_MAC);
    return term.protocol === 'goose'
      ? (packet) => packet.layer3 === Layer3.Other && isFromCard(packet) && identify(packet) === Application.Goose
      : (packet) =>
          isIp(packet) && packet.hasTransport && isClaim(packet.protocol, packet.icmpType << 8) && isFromCard(packet);
  });
  return (packet) => tests.some((test) => test(packet));
}

function macTest(mac: string, at: number): PacketTest {
  const [high, low] = parseMac(mac);
  return ({ macs }) => macs[at + 1] === low && macs[at] === high;
}

function arpTest(term: ArpTerm): PacketTest {
  const isFromCard = macTest(term.senderMac, ARP_SENDER_MAC);
  const isSender = addressTest(term.senderAddresses);
  const isTarget = addressTest(term.targetAddresses);
  return (packet) =>
    packet.layer3 === Layer3.Arp &&
    isFromCard(packet) &&
    isSender(packet.addresses, SOURCE) &&
    isTarget(packet.addresses, DESTINATION);
}

function ipTest(term: IpTerm): PacketTest {
  const matchesEnds = endpointTest(term);
  const asksAboutDomain = term.domain === undefined ? undefined : domainTest(term.domain);
  return (packet) => {
    if (!isIp(packet) || (term.protocol !== undefined && packet.protocol !== term.protocol)) return false;
    const { addresses, hasTransport, protocol } = packet;
    const hasPorts = hasTransport && (protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp);
    if (
      !matchesEnds(
        addresses,
        SOURCE,
        DESTINATION,
        hasPorts ? packet.sourcePort : -1,
        hasPorts ? packet.destinationPort : -1,
      )
    )
      return false;
    if (term.tunnels === 'outside' && packet.tunnel !== '') return false;
    if (term.synOnly && !(hasTransport && isOpeningSyn(packet.tcpFlags))) return false;
    if (term.echoOnly && !(hasTransport && (isEchoReply(packet) || packet.icmpType << 8 === echoPort(protocol))))
      return false;
    return !asksAboutDomain || asksAboutDomain(packet);
  };
}

function domainTest(domain: string): PacketTest {
  let question = '';
  // The DNS decoder states these two facts alone.
  const listener: Pick<Facts, 'dns' | 'addressName'> = {
    dns: ({ bytes, length }: Text) => void (question = `.${Buffer.from(bytes.subarray(0, length)).toString('latin1')}`),
    addressName: () => {},
  };
  return (packet) => {
    question = '';
    if (packet.hasTransport && packet.fragment !== Fragment.Later)
      readApplication(Application.Dns, packet, true, listener as Facts);
    return question.endsWith(`.${domain}`);
  };
}
