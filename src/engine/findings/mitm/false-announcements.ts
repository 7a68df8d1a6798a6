// Hosts that draw traffic to themselves by NDP or DHCP.
import { formatList, plural } from '../../../shared/format.ts';
import { isIpv4 } from '../../decode/address.ts';
import { Application } from '../../decode/application/applications.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { macText } from '../../graph/hosts.ts';
import { siteOfMac } from '../../graph/sites.ts';
import { isClaim } from '../../traffic/direction.ts';
import { addressText } from '../../traffic/stand-ins.ts';
import { SERVER, Statement } from '../../traffic/traffic.ts';
import { spanOfRows } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy, hostOfHalf, sum } from '../flows.ts';
import { interceptionBy } from './interception.ts';

const SERVER_PORT = 67;

export function* ndpPoisoning(scene: Scene): Iterable<Detection> {
  const { traffic, cards, hosts, networks, flowServer } = scene.graph;
  const { statements, flows, paths } = traffic;
  const macOf = (row: number): number => statements.mac[row];
  const isStolen = (row: number): boolean =>
    cards.ownerOf[statements.address[row]] > 0 && cards.ownerOf[statements.address[row]] !== macOf(row);
  const stolen = scene.statements(Statement.Neighbour).filter(isStolen);
  // Several real routers may share a link, and each then forwards. A host on their subnet that hardly does is false.
  const routers = scene.statements(Statement.Router).filter((row) => statements.value[row] === 1);
  const busiestAt: number[] = [];
  const establishedBeside = (mac: number): number => busiestAt[siteOfMac(traffic, mac)] ?? 0;
  cards.forwards.forEach((forwards, mac) => {
    if (forwards > cards.forwards[establishedBeside(mac)]) busiestAt[siteOfMac(traffic, mac)] = mac;
  });
  const subnetOf = (mac: number): string => networks.subnetOf(hosts.address[hosts.ofMac[mac]] ?? 0);
  const isOrdinaryHost = (mac: number): boolean => isIpv4(traffic.addresses.keys, hosts.address[hosts.ofMac[mac]] * 4);
  const isUpstart = (row: number): boolean =>
    cards.forwards[macOf(row)] * 4 < cards.forwards[establishedBeside(macOf(row))] &&
    isOrdinaryHost(macOf(row)) &&
    subnetOf(macOf(row)) === subnetOf(establishedBeside(macOf(row)));

  const advertisements = groupBy(
    scene.flowsWhere((flow) => isClaim(IpProtocol.Icmpv6, flows.port[2 * flow + SERVER]), IpProtocol.Icmpv6),
    (flow) => paths.sourceMac[flows.path[2 * flow]],
  );
  for (const [mac, lies] of groupBy([...stolen, ...routers.filter(isUpstart)], macOf)) {
    const rows = advertisements.get(mac);
    const established = establishedBeside(mac);
    const packets = sum(lies, (row) => statements.packets[row]);
    if (!rows || packets < scene.thresholds.poisoning.claims || mac === established) continue;
    const source = hosts.ofMac[mac];
    const claimed = distinct(
      lies.filter((row) => statements.kind[row] === Statement.Neighbour),
      (row) => statements.address[row],
    );
    const posing =
      claimed.length > 0
        ? formatList(
            claimed.map((address) => addressText(traffic.addresses.keys, address)),
            2,
          )
        : 'an IPv6 router';
    const span = spanOfRows(statements, lies);
    const interception = interceptionBy(scene, mac, span.start);
    yield {
      kind: 'ndp-poisoning',
      severity: claimed.length > 0 || interception.packets > 0 ? 'high' : 'medium',
      confidence: claimed.length > 0 ? 'high' : 'medium',
      sources: [source],
      targets: [
        ...new Set([...rows.map((flow) => flowServer[flow]), ...claimed.map((address) => hosts.ofAddress[address])]),
      ].filter((host) => host >= 0 && host !== source),
      flows: rows,
      span,
      selector: [{ kind: 'ether', sourceMac: macText(traffic, mac), protocol: 'ndp' }],
      title: `NDP poisoning by ${scene.title(source)}, posing as ${posing}`,
      summary: `The card ${macText(traffic, mac)} announced itself as ${posing} in ${plural(packets, 'NDP message')}, so that IPv6 traffic would come to it.`,
      evidence:
        claimed.length > 0
          ? claimed
              .slice(0, 5)
              .map(
                (address) =>
                  `${addressText(traffic.addresses.keys, address)} belongs to ${macText(traffic, cards.ownerOf[address])}.`,
              )
          : [
              `The network's traffic goes through another card, ${macText(traffic, established)}. A host that shares its connection by mistake looks the same.`,
            ],
      impact: interception.sentences,
      events: [{ time: span.start, text: `First false announcement (frame ${statements.firstFrame[lies[0]]}).` }],
      techniques: ['T1557'],
    };
  }
}

/** A second DHCP server that sends clients to another router. Two that agree are a failover pair. */
export function* rogueDhcp(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { traffic, cards, hosts, networks } = graph;
  const { statements, flows, paths } = traffic;
  const offers = scene.statements(Statement.DhcpOffer).filter((row) => statements.value[row] !== 0);
  const forwardsOf = (row: number): number => cards.forwards[cards.ownerOf[statements.value[row]]];
  const offeredBy = groupBy(scene.statements(Statement.Offered), (row) => statements.value[row]);
  const replies = groupBy(
    scene
      .flowsWhere((flow) => flows.application[flow] === Application.Dhcp, IpProtocol.Udp)
      .flatMap((flow) => [2 * flow, 2 * flow + 1])
      .filter((half) => flows.port[half] === SERVER_PORT && flows.path[half] !== 0),
    (half) => paths.sourceMac[flows.path[half]],
  );
  const linkOf = (mac: number, address: number): string => `${siteOfMac(traffic, mac)} ${networks.subnetOf(address)}`;
  const linkOfOffer = (row: number): string => linkOf(statements.mac[row], statements.address[row]);
  const gatewaysOnLink = groupBy(
    offers.length > 0 ? [...graph.gateways].filter((host) => hosts.address[host] > 0) : [],
    (host) => linkOf(hosts.mac[host], hosts.address[host]),
  );
  // Servers at different sites, or on different subnets of a trunk, each rightly name their own router.
  for (const [link, rivals] of groupBy(offers, linkOfOffer)) {
    const [honest, ...others] = rivals.toSorted(
      (a, b) => forwardsOf(b) - forwardsOf(a) || statements.start[a] - statements.start[b],
    );
    const isFalse = (row: number): boolean =>
      statements.mac[row] !== statements.mac[honest] && statements.value[row] !== statements.value[honest];
    // Alone, a server is false if it names itself as the router while another host on its subnet does the routing.
    const gateway = gatewaysOnLink
      .get(link)
      ?.find(
        (host) =>
          hosts.mac[host] !== statements.mac[honest] && cards.forwards[hosts.mac[host]] > 4 * forwardsOf(honest),
      );
    const usurps = gateway !== undefined && statements.value[honest] === statements.address[honest];
    for (const [mac, [row]] of groupBy(usurps ? [honest] : others.filter(isFalse), (each) => statements.mac[each])) {
      const halves = replies.get(mac);
      if (!halves) continue;
      const source = hosts.ofMac[mac];
      const text = (address: number): string => addressText(traffic.addresses.keys, address);
      const offered = offeredBy.get(mac) ?? [];
      const clients = distinct(offered, (each) => hosts.ofMac[statements.mac[each]]).filter((host) => host >= 0);
      const realRouter = usurps ? hosts.address[gateway] : statements.value[honest];
      const interception = interceptionBy(scene, mac, statements.start[row]);
      yield {
        kind: 'rogue-dhcp',
        severity: 'high',
        confidence: usurps ? 'medium' : 'high',
        sources: [source],
        targets: clients.length > 0 ? clients : distinct(halves, (half) => hostOfHalf(graph, half ^ 1)),
        flows: distinct(halves, (half) => half >> 1),
        span: spanOfRows(statements, [row]),
        service: { protocol: 'udp', port: SERVER_PORT, name: 'DHCP' },
        selector: [
          {
            kind: 'ip',
            sources: [text(flows.address[halves[0]])],
            protocol: IpProtocol.Udp,
            sourcePorts: [SERVER_PORT],
          },
        ],
        title: `Rogue DHCP server on ${scene.title(source)}`,
        summary: `${scene.title(source)} answered DHCP requests ${plural(statements.packets[row], 'time')} and named ${text(statements.value[row])} as the router. The network's router is ${text(realRouter)}. A home router plugged in by mistake looks the same.`,
        evidence: [`The offers came from the card ${macText(traffic, mac)}, from frame ${statements.firstFrame[row]}.`],
        impact: interception.sentences,
        events: [{ time: statements.start[row], text: `First false offer (frame ${statements.firstFrame[row]}).` }],
        techniques: ['T1557.003'],
      };
    }
  }
}
