// Drawing a host's traffic, after arpspoof, parasite6, Ettercap and Responder.
import { Dhcp, Dns, dnsAnswer, llmnrQuery } from '../messages/names.ts';
import { neighbourAdvertisement } from '../messages/neighbours.ts';
import { lease, offerLease } from '../ordinary/basics.ts';
import { join, zeros } from '../wire/bytes.ts';
import { arp, Arp, ETHERNET_HEADER, icmp, udp } from '../wire/frames.ts';
import { group } from '../wire/host.ts';
import { atRate, spread, type Attack } from './attack.ts';

const LLMNR = group('224.0.0.252');

export const INTERCEPTION = {
  'arp-poisoning': {
    kind: 'arp-poisoning',
    by: 'intruder',
    against: 'computer',
    seconds: 80,
    plant(stage) {
      const { network, attacker, victim, start, end } = stage;
      const { gateway } = network;
      for (const host of [victim, gateway]) network.resolve(start, attacker, host);
      atRate({ ...stage, start: start + 0.1 }, 0.5, (time) => {
        network.emit(time, arp(Arp.Reply, attacker.posingAs(gateway.ip), victim));
        network.emit(time + 0.0002, arp(Arp.Reply, attacker.posingAs(victim.ip), gateway));
      });
      network.detours.push({ between: [victim.mac, gateway.mac], through: attacker.mac, start: start + 0.11, end });
      return { protocol: 'arp', victims: [victim.address, gateway.address] };
    },
  },
  'ndp-poisoning': {
    kind: 'ndp-poisoning',
    by: 'intruder',
    against: 'computer',
    seconds: 60,
    plant(stage) {
      const { network, attacker, start } = stage;
      const victim = stage.victim.v6 ?? network.addIpv6(stage.victim);
      const router = network.gateway.v6!;
      network.resolve(start - 1, victim, router);
      atRate(stage, 0.5, (time) =>
        network.emit(time, neighbourAdvertisement(attacker.posingAs(router.ip), victim, true)),
      );
      return { protocol: 'icmpv6', victims: [victim.address, router.address] };
    },
  },
  'rogue-dhcp': {
    kind: 'rogue-dhcp',
    by: 'intruder',
    against: 'computer',
    seconds: 60,
    plant(stage) {
      const { network, attacker, victim } = stage;
      const clients = [victim, ...network.hosts.filter((host) => host !== victim && host !== attacker).slice(-2)];
      spread(stage, clients, (time, client) => {
        const id = lease(network, time, client, 'udhcp 1.31.1', attacker);
        // The real server answers too, a moment too late.
        offerLease(network, time + 0.02, Dhcp.Offer, id, client, network.gateway);
      });
      return { protocol: 'udp', port: 68, victims: clients.map((client) => client.address) };
    },
  },
  'name-poisoning': {
    kind: 'name-poisoning',
    by: 'intruder',
    against: 'computer',
    seconds: 60,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      spread(stage, ['fileserver', 'prnter', 'old-nas', 'intranet'], (time, name) => {
        const [query, port] = [llmnrQuery(random.integer(0, 65535), name), victim.nextPort()];
        network.datagram(time, victim, LLMNR, port, 5355, query);
        network.datagram(time + 0.003, attacker, victim, 5355, port, dnsAnswer(query, Dns.A, [attacker.ip]));
      });
      return { protocol: 'udp', to: victim };
    },
  },
  'false-redirect': {
    kind: 'false-redirect',
    by: 'intruder',
    against: 'computer',
    seconds: 20,
    plant(stage) {
      const { network, attacker, victim, start } = stage;
      network.resolve(start, attacker, victim);
      const quoted = udp(victim, network.stranger(), victim.nextPort(), 4000, zeros(0)).subarray(ETHERNET_HEADER);
      atRate(stage, 1, (time) =>
        network.emit(time, icmp(attacker.posingAs(network.gateway.ip), victim, 5, 1, join(attacker.ip, quoted))),
      );
      return { protocol: 'icmp', to: victim };
    },
  },
} satisfies Record<string, Attack>;
