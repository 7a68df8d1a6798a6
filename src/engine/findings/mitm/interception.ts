import { formatCount, plural } from '../../../shared/format.ts';
import type { Scene } from '../detector.ts';

export interface Interception {
  packets: number;
  sentences: string[];
}

/** What devices handed to a card for addresses that are not its own, once it had begun to lie. */
export function interceptionBy(scene: Scene, mac: number, since: number): Interception {
  const { traffic, hosts, damage } = scene.graph;
  const { paths } = traffic;
  const liar = hosts.ofMac[mac];
  const senders = new Set<number>();
  let [packets, passedOn] = [0, 0];
  for (let path = 1; path < paths.count; path++) {
    if (paths.arpOperation[path] || damage.isDamagedPath[path] || paths.start[path] < since) continue;
    const [from, to] = [hosts.ofAddress[paths.source[path]], hosts.ofAddress[paths.destination[path]]];
    if (from === liar || to === liar || from < 0 || scene.isGroup(to)) continue;
    if (paths.sourceMac[path] === mac) passedOn += paths.packets[path];
    if (paths.destinationMac[path] !== mac) continue;
    packets += paths.packets[path];
    for (const host of [from, to]) if (scene.isDevice(host)) senders.add(host);
  }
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
