// Frames from made-up cards, which use up a DHCP server's leases, a switch's table or every host's list of routers.
import { formatDuration, plural } from '../../../shared/format.ts';
import type { Selector } from '../../../shared/selector.ts';
import { Application } from '../../decode/application/applications.ts';
import { Sign } from '../../graph/bindings.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { rowsWhere } from '../../graph/groups.ts';
import { macText } from '../../graph/hosts.ts';
import { Scope } from '../../graph/scope.ts';
import { ARP, Statement } from '../../traffic/traffic.ts';
import { Activity, flowsDuring, spanOf } from '../activity.ts';
import { IpProtocol } from '../../decode/packet.ts';
import type { Detection, Scene } from '../detector.ts';
import { count, distinct, groupBy, hostOfHalf, openingHalf, sum } from '../flows.ts';

/** A real device that joins the network sends more than this. */
const FLEETING_FRAMES = 4;
const MOST_SUBNETS = 12;

const cardOf = (graph: DeviceGraph, flow: number): number =>
  graph.traffic.paths.sourceMac[graph.traffic.flows.path[openingHalf(graph, flow)]];

/** By MAC: it sent a few frames at most, and no ARP, which every real IPv4 host needs. */
function fleetingCards({ traffic: { paths, macs } }: DeviceGraph): Uint8Array {
  const frames = new Float64Array(macs.count);
  for (let path = 1; path < paths.count; path++)
    frames[paths.sourceMac[path]] += paths.arpOperation[path] ? Infinity : paths.packets[path];
  frames[0] = Infinity;
  return new Uint8Array(macs.count).map((_, mac) => Number(frames[mac] <= FLEETING_FRAMES));
}

/** The flows of the minutes in which at least `least` packets came. */
function inBursts(graph: DeviceGraph, rows: number[], least: number): number[] {
  const activity = Activity.of(graph, rows);
  return activity.busiest(60) < least ? [] : flowsDuring(graph, rows, activity.spansAbove(least / 5, 60));
}

export function* dhcpStarvation(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const least = scene.thresholds.flood.dhcpRequestsInMinute;
  const packetsOf = (flow: number): number => flows.packets[2 * flow];
  const asking = scene.flowsWhere(
    (flow) =>
      flows.application[flow] === Application.Dhcp && graph.scopes[flows.address[2 * flow]] === Scope.Unspecified,
    IpProtocol.Udp,
  );
  if (sum(asking, packetsOf) < least) return;
  const isFleeting = fleetingCards(graph);
  const ofOneCard = [...groupBy(asking, (flow) => cardOf(graph, flow))].flatMap(([card, own]) =>
    card !== 0 && sum(own, packetsOf) >= least ? [inBursts(graph, own, least)] : [],
  );
  const ofMany = inBursts(
    graph,
    asking.filter((flow) => isFleeting[cardOf(graph, flow)]),
    // In a capture that was filtered to DHCP, every card seems fleeting.
    graph.traffic.paths.arpOperation.some((operation) => operation !== 0) ? least : 5 * least,
  );
  for (const rows of [...ofOneCard, ofMany]) if (rows.length > 0) yield describeStarvation(scene, rows);
}

function describeStarvation(scene: Scene, rows: number[]): Detection {
  const { graph } = scene;
  const least = scene.thresholds.flood.dhcpRequestsInMinute;
  const packetsOf = (flow: number): number => graph.traffic.flows.packets[2 * flow];
  const { start, end } = spanOf(graph, rows);
  const cards = distinct(rows, (flow) => cardOf(graph, flow));
  const source = graph.flowClient[rows[0]];
  const servers = distinct(
    scene.statements(Statement.DhcpOffer),
    (row) => graph.hosts.ofMac[graph.traffic.statements.mac[row]],
  );
  const offers = count(scene.statements(Statement.Offered), (row) => {
    const time = graph.traffic.statements.start[row];
    return time >= start && time <= end + 1;
  });
  const from = cards.length === 1 ? scene.title(source) : plural(cards.length, 'card');
  return {
    kind: cards.length === 1 ? 'dhcp-starvation' : 'mac-flood',
    severity: offers >= least / 2 ? 'high' : 'medium',
    confidence: 'medium',
    sources: [source],
    targets: servers.length > 0 ? servers : [graph.flowServer[rows[0]]],
    flows: rows,
    selector: scene.select(rows),
    title: `DHCP starvation from ${from}`,
    summary: `${from} sent ${plural(sum(rows, packetsOf), 'DHCP request')} in ${formatDuration(end - start)}. A server that runs out of addresses leaves new devices without a network, or to a rogue server. A faulty device, or hundreds that start at once, look the same.`,
    evidence: [
      cards.length === 1
        ? 'A device needs two requests to join, and waits longer after each that fails.'
        : `${madeUpSentence(graph, cards)} Devices that really join go on to use their address.`,
    ],
    impact: [
      offers > 0
        ? `${plural(offers, 'address was', 'addresses were')} offered meanwhile.`
        : 'No offer is in the capture.',
    ],
    techniques: ['T1499.002'],
  };
}

const madeUpSentence = ({ traffic }: DeviceGraph, cards: number[]): string =>
  `None of the cards sends more than ${FLEETING_FRAMES} frames, so they are made up. The first, ${macText(traffic, cards[0])}, stands for them here; the switch knows which port they came from.`;

export function* cardFloods(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows, macs } = graph.traffic;
  const least = scene.thresholds.flood.cardsInMinute;
  if (macs.count < least) return;
  const isFleeting = fleetingCards(graph);
  // On a large network, thousands of real devices are heard only announcing themselves.
  const isAnnouncement = (flow: number): boolean =>
    scene.isGroup(graph.flowServer[flow]) &&
    flows.protocol[flow] !== IpProtocol.Tcp &&
    flows.application[flow] !== Application.Ndp;
  const isUnanswered = (flow: number): boolean => flows.packets[openingHalf(graph, flow) ^ 1] === 0;
  const rows = inBursts(
    graph,
    scene.flowsWhere(
      (flow) =>
        isFleeting[cardOf(graph, flow)] === 1 &&
        flows.protocol[flow] < ARP &&
        isUnanswered(flow) &&
        !isAnnouncement(flow),
    ),
    least,
  );
  const cards = distinct(rows, (flow) => cardOf(graph, flow));
  if (cards.length < least) return;

  const { start, end } = spanOf(graph, rows);
  const isAdvertising = count(rows, (flow) => flows.application[flow] === Application.Ndp) * 2 > rows.length;
  const half = openingHalf(graph, rows[0]);
  yield {
    kind: 'mac-flood',
    severity: 'high',
    confidence: 'medium',
    sources: [hostOfHalf(graph, half)],
    targets: isAdvertising ? [hostOfHalf(graph, half ^ 1)] : [],
    flows: rows,
    selector: sparingLocalHosts(scene, scene.select(rows)),
    title: `${isAdvertising ? 'IPv6 neighbour discovery' : 'MAC'} flood from ${plural(cards.length, 'card')}`,
    summary: `${plural(cards.length, 'network card')} turned up in ${formatDuration(end - start)}. ${isAdvertising ? 'Hosts that try to remember each as a router or neighbour can freeze.' : "A switch whose table they fill sends everyone's traffic to every port."}`,
    evidence: [madeUpSentence(graph, cards)],
    impact: ['The capture does not show whether a table ran full.'],
    techniques: isAdvertising ? ['T1499.001'] : ['T1499.001', 'T1040'],
  };
}

/** Random addresses cannot be listed, but real traffic has a local host at one end. */
function sparingLocalHosts({ graph }: Scene, selector: Selector): Selector {
  const { hosts, cards, networks } = graph;
  const real = rowsWhere(
    hosts.count,
    (host) => cards.bindings.signs[cards.bindingOf[hosts.address[host]]] & Sign.ArpRequest,
  );
  const local = [...new Set(real.map((host) => networks.subnetOf(hosts.address[host])))];
  return selector.map((term) =>
    term.kind === 'ip' && term.destinations?.[0] === '0.0.0.0/0' && local.length > 0 && local.length <= MOST_SUBNETS
      ? { ...term, exceptSources: local, exceptDestinations: local }
      : term,
  );
}
