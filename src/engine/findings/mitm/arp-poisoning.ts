import { formatList, plural } from '../../../shared/format.ts';
import { arpRequestCounts } from '../../graph/bindings.ts';
import { rowsOf } from '../../graph/groups.ts';
import { macText } from '../../graph/hosts.ts';
import { Scope } from '../../graph/scope.ts';
import { addressText } from '../../traffic/stand-ins.ts';
import { ARP, ArpOperation, SERVER, type Traffic } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy, sum } from '../flows.ts';
import { divertsTraffic, interceptionBy } from './interception.ts';

const LOCALLY_ADMINISTERED = 0x200;
const MOST_PORTS = 4;
const FAILOVER_SECONDS = 15;

/** A maker numbers the ports of a card in a row. Virtual machines' made-up MACs can be in a row too. */
function arePortsOfOneCard({ macs: { keys } }: Traffic, first: number, second: number): boolean {
  const [high, low] = keys.subarray(4 * first);
  const isFromMaker = (high & LOCALLY_ADMINISTERED) === 0 && (high !== 0 || low >>> 24 !== 0);
  return isFromMaker && high === keys[4 * second] && Math.abs(low - keys[4 * second + 1]) < MOST_PORTS;
}

/** A standby announces its partner's address for a moment, and the partner is not heard from again. */
function isFailover(scene: Scene, owner: number, claims: number[]): boolean {
  const { graph } = scene;
  const { flows, paths } = graph.traffic;
  const announcements = claims.filter((flow) => flows.address[2 * flow] === flows.address[2 * flow + SERVER]);
  if (announcements.length === 0) return false;
  const { start, end } = spanOf(graph, announcements);
  if (end - start > FAILOVER_SECONDS || graph.end - end < 2 * FAILOVER_SECONDS) return false;
  const halvesOn = scene.groupsBy(flows.path, 2 * flows.count, paths.count);
  const pathsFrom = (mac: number): Int32Array =>
    rowsOf(scene.groupsBy(paths.sourceMac, paths.count, graph.traffic.macs.count), mac);
  // Conversations through a gateway carry on through its standby, but a device's own end with it.
  const showsLife = (flow: number): boolean =>
    flows.start[flow] > end ||
    (!graph.cards.isRouter[owner] && flows.protocol[flow] !== ARP && flows.end[flow] > end + FAILOVER_SECONDS);
  const isBackLater = (path: number): boolean => rowsOf(halvesOn, path).some((half) => showsLife(half >> 1));
  const claimant = paths.sourceMac[flows.path[2 * claims[0]]];
  const isPassedBack = (path: number): boolean =>
    paths.destinationMac[path] === owner && paths.arpOperation[path] === 0 && paths.start[path] >= start;
  return (
    claims.every((flow) => flows.start[flow] >= start - 1) &&
    !pathsFrom(owner).some(isBackLater) &&
    !pathsFrom(claimant).some(isPassedBack)
  );
}

/** A card that tells others, again and again or to visible effect, that it has an address that belongs to another. */
export function* arpPoisoning(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { traffic, cards, hosts } = graph;
  const { flows, paths } = traffic;
  const least = scene.thresholds.poisoning.claims;
  const macOf = (flow: number): number => paths.sourceMac[flows.path[2 * flow]];
  const claimedBy = (flow: number): number => flows.address[2 * flow];
  const packetsOf = (flow: number): number => flows.packets[2 * flow];
  const isReply = (flow: number): boolean => flows.port[2 * flow + SERVER] === ArpOperation.Reply;
  const requests = arpRequestCounts(traffic);
  const unaskedIn = (flow: number): number =>
    isReply(flow) ? Math.max(0, packetsOf(flow) - requests(flows.address[2 * flow + SERVER], claimedBy(flow))) : 0;
  const claims = scene.flowsWhere((flow) => macOf(flow) !== 0 && graph.scopes[claimedBy(flow)] <= Scope.Private, ARP);

  for (const [mac, all] of groupBy(claims, macOf)) {
    const foreign = all.filter((flow) => cards.ownerOf[claimedBy(flow)] !== mac);
    const byAddress = groupBy(foreign, claimedBy);
    const hasOwnAddress = hosts.address[hosts.ofMac[mac]] > 0;
    const isLie = ([address, rows]: [number, number[]]): boolean => {
      const owner = cards.ownerOf[address];
      const told = rows.filter((flow) => flows.address[2 * flow + SERVER] !== address);
      if (hasOwnAddress && told.some((flow) => unaskedIn(flow) > 0 && divertsTraffic(scene, flow, mac))) return true;
      // Without a rival owner it may be a second address, proxy ARP or a bridge, which all answer only when asked.
      if (owner === 0) return sum(told, unaskedIn) >= Math.max(2 * least, 0.8 * sum(told, packetsOf));
      // A card that takes over one address and has no other is a replaced device, or a new DHCP lease.
      if (!hasOwnAddress && byAddress.size === 1 && sum(rows, unaskedIn) < 2 * least) return false;
      if (told.every((flow) => unaskedIn(flow) === 0) && isFailover(scene, owner, rows)) return false;
      // A server with bonded ports spreads its peers over them by telling each another MAC.
      if (!hasOwnAddress && byAddress.size === 1 && arePortsOfOneCard(traffic, mac, owner)) return false;
      if (sum(rows, unaskedIn) >= least) return true;
      // A router answering for others is proxy ARP, and a sleep proxy speaks only for ordinary hosts.
      return (
        sum(rows, packetsOf) >= least &&
        !graph.gateways.has(hosts.ofMac[mac]) &&
        (cards.isRouter[owner] === 1 ||
          sum(
            told.filter((flow) => !isReply(flow)),
            packetsOf,
          ) >=
            2 * least)
      );
    };
    const lies = [...byAddress].filter(isLie);
    if (lies.length === 0 || hosts.ofMac[mac] < 0) continue;

    const source = hosts.ofMac[mac];
    const rows = lies.flatMap(([, own]) => own);
    const impersonated = distinct(
      lies.map(([address]) => address),
      (address) => hosts.ofAddress[address],
    ).filter((host) => host >= 0 && host !== source);
    const deceived = distinct(rows, (flow) => graph.flowServer[flow]).filter((host) => host !== source);
    const names = formatList(
      lies.map(([address]) => addressText(traffic.addresses.keys, address)),
      3,
    );
    const interception = interceptionBy(scene, mac, spanOf(graph, rows).start);
    const posesAsGateway = impersonated.some((host) => graph.gateways.has(host));
    yield {
      kind: 'arp-poisoning',
      severity: interception.packets > 0 ? 'critical' : 'high',
      confidence: interception.packets > 0 || lies.length > 1 ? 'high' : 'medium',
      sources: [source],
      targets: [...new Set([...deceived, ...impersonated])],
      flows: rows,
      selector: scene.select(rows),
      title: `ARP poisoning by ${scene.title(source)}, posing as ${names}`,
      summary: `The card ${macText(traffic, mac)} claimed ${names}${posesAsGateway ? (lies.length > 1 ? ', the gateway among them,' : ', the gateway,') : ''} in ${plural(sum(rows, packetsOf), 'ARP packet')}, so that traffic meant for ${lies.length > 1 ? 'them' : 'it'} would come to this card instead.`,
      evidence: lies.slice(0, 5).map(([address, own]) => {
        const owner = cards.ownerOf[address];
        const unasked = sum(own, unaskedIn);
        return `It claimed ${addressText(traffic.addresses.keys, address)} ${plural(sum(own, packetsOf), 'time')} from frame ${flows.firstFrame[own[0]]}${unasked > 0 ? `, with ${plural(unasked, 'reply', 'replies')} that nobody asked for` : ''}.${owner ? ` That address belongs to ${macText(traffic, owner)}.` : ''}`;
      }),
      impact: interception.sentences,
      techniques: impersonated.some((host) => scene.industrialServiceOf(host)) ? ['T1557.002', 'T0830'] : ['T1557.002'],
    };
  }
}
