import { formatCount, plural } from '../../../shared/format.ts';
import { rowsOf } from '../../graph/groups.ts';
import { Scope } from '../../graph/scope.ts';
import type { Scene } from '../detector.ts';
import { sum } from '../flows.ts';

export interface Interception {
  packets: number;
  sentences: string[];
}

/** What devices handed to a card for addresses that are not its own, once it had begun to lie. */
export function interceptionBy(scene: Scene, mac: number, since: number): Interception {
  const { traffic, hosts, damage } = scene.graph;
  const { paths } = traffic;
  const liar = hosts.ofMac[mac];
  const endsOf = (path: number): number[] => [
    hosts.ofAddress[paths.source[path]],
    hosts.ofAddress[paths.destination[path]],
  ];
  function isOthers(path: number): boolean {
    if (paths.arpOperation[path] || damage.isDamagedPath[path] || paths.start[path] < since) return false;
    const [from, to] = endsOf(path);
    return from !== liar && to !== liar && from >= 0 && !scene.isGroup(to);
  }
  const othersAt = (macs: Int32Array): number[] =>
    [...rowsOf(scene.groupsBy(macs, paths.count, traffic.macs.count), mac)].filter(isOthers);
  const diverted = othersAt(paths.destinationMac);
  const packets = sum(diverted, (path) => paths.packets[path]);
  const passedOn = sum(othersAt(paths.sourceMac), (path) => paths.packets[path]);
  const senders = new Set(diverted.flatMap(endsOf).filter((host) => scene.isDevice(host)));
  if (packets === 0)
    return {
      packets,
      sentences: [
        'No diverted packet is in the capture, but a switch would not show them here unless the port is mirrored.',
      ],
    };
  return {
    packets,
    sentences: [
      `${plural(packets, 'packet')} meant for others went to this card${senders.size > 0 ? `, to or from ${scene.list([...senders], 5)}` : ''}. Whatever was not encrypted in them could be read and changed.`,
      passedOn > 0
        ? `It passed ${formatCount(passedOn)} on, so the victims may have noticed nothing.`
        : 'It is not seen to pass them on, so the victims may have lost their connections.',
    ],
  };
}

/** Whether the host that an ARP reply went to had been sending to another card, and turned to this one only then. */
export function divertsTraffic(scene: Scene, reply: number, mac: number): boolean {
  const { traffic, networks } = scene.graph;
  const { flows, paths, addresses } = traffic;
  const [claimed, told] = [flows.address[2 * reply], flows.address[2 * reply + 1]];
  const sent = [...rowsOf(scene.groupsBy(paths.source, paths.count, addresses.count), told)].filter(
    (path) => paths.arpOperation[path] === 0 && scene.graph.scopes[paths.destination[path]] <= Scope.Private,
  );
  const turned = (isAffected: (destination: number) => boolean): boolean => {
    const affected = sent.filter((path) => isAffected(paths.destination[path]));
    const here = affected.filter((path) => paths.destinationMac[path] === mac);
    return (
      here.length > 0 &&
      here.every((path) => paths.start[path] >= flows.start[reply] - 1) &&
      affected.some((path) => paths.destinationMac[path] !== mac && paths.start[path] < flows.start[reply])
    );
  };
  return turned((destination) => destination === claimed) || turned((destination) => !networks.isLocal[destination]);
}
