import { plural } from '../../../shared/format.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { macText } from '../../graph/hosts.ts';
import { SERVER } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy, sum } from '../flows.ts';
import { interceptionBy } from './interception.ts';

const REDIRECT = 5;
/** VRRP's, HSRP's and GLBP's. The routers behind one send from their own cards. */
const SHARED_ROUTER_MAC = /^00:(00:5e:00:01|00:0c:07:ac|00:0c:9f:f|07:b4)/;

/** Hosts heed an ICMP redirect only from their gateway, so an attacker's bears that address. */
export function* falseRedirects(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const posingAs = (flow: number): number => graph.hosts.ofAddress[flows.address[2 * flow]];
  const forged = scene.flowsWhere(
    (flow) =>
      flows.port[2 * flow + SERVER] >> 8 === REDIRECT &&
      posingAs(flow) !== graph.flowClient[flow] &&
      graph.gateways.has(posingAs(flow)) &&
      !SHARED_ROUTER_MAC.test(macText(graph.traffic, graph.hosts.mac[posingAs(flow)])),
    IpProtocol.Icmp,
  );
  for (const [source, rows] of groupBy(forged, (flow) => graph.flowClient[flow])) {
    const mac = graph.hosts.mac[source];
    const targets = distinct(rows, (flow) => graph.flowServer[flow]);
    const interception = interceptionBy(scene, mac, spanOf(graph, rows).start);
    yield {
      kind: 'false-redirect',
      severity: interception.packets > 0 ? 'critical' : 'high',
      confidence: 'high',
      sources: [source],
      targets,
      flows: rows,
      selector: scene.select(rows),
      title: `Forged ICMP redirects from ${scene.title(source)} to ${scene.list(targets, 2)}`,
      summary: `${scene.title(source)} sent ${plural(
        sum(rows, (flow) => flows.packets[2 * flow]),
        'ICMP redirect',
      )} in the gateway's name, which tell ${scene.list(targets)} to send traffic through another host.`,
      evidence: [
        `They bear the address of ${scene.title(posingAs(rows[0]))}, but left the card ${macText(graph.traffic, mac)}.`,
      ],
      impact: interception.sentences,
      techniques: ['T1557'],
    };
  }
}
