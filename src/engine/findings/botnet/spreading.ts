import { formatList, formatService, plural } from '../../../shared/format.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { coveringNetwork } from '../../graph/crowds.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { serviceOf } from '../../graph/services.ts';
import { SERVER } from '../../traffic/traffic.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy } from '../flows.ts';
import { addressesReached } from '../scan/sweep.ts';

/** Remote logins, and the management ports that worms are known to attack. */
const WORM_PORTS = new Set([22, 23, 80, 81, 445, 2222, 2323, 3389, 5555, 7547, 8080, 8291, 8443, 9527, 37215, 52869]);

/** A sweep says what a device did; one of random internet addresses on these ports says that it is infected. */
export function* spreading(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const serverOf = (flow: number): number => flows.address[2 * flow + SERVER];
  for (const sweep of scene.detections.filter(
    ({ kind, sources }) => kind === 'host-sweep' && scene.isDevice(sources[0]),
  )) {
    const rows = sweep.flows.filter(
      (flow) =>
        flows.protocol[flow] === IpProtocol.Tcp &&
        WORM_PORTS.has(flows.port[2 * flow + SERVER]) &&
        !graph.networks.isLocal[serverOf(flow)],
    );
    const reached = addressesReached(graph, rows);
    // A person scans a network; a worm draws addresses at random.
    const network = rows.length > 0 ? coveringNetwork(graph.traffic, rows.map(serverOf)) : null;
    if (reached < scene.thresholds.botnet.spreadHosts || (network && network.bits >= 96 + 16)) continue;
    const [source] = sweep.sources;
    const services = [...groupBy(rows, (flow) => flows.port[2 * flow + SERVER]).values()].map(([flow]) =>
      formatService(serviceOf(graph.traffic, flow)),
    );
    const entered = distinct(
      rows.filter((flow) => graph.flowState[flow] >= FlowState.HalfOpen),
      (flow) => graph.flowServer[flow],
    );
    yield {
      kind: 'spreading',
      severity: 'high',
      confidence: 'high',
      sources: [source],
      targets: distinct(rows, (flow) => graph.flowServer[flow]),
      flows: rows,
      selector: scene.select(rows, { synOnly: true }),
      title: `${scene.title(source)} is probably infected: it searches the internet for hosts to break into`,
      summary: `${scene.title(source)} tried ${formatList(services, 4)} on ${plural(reached, 'scattered internet address', 'scattered internet addresses')}. Mirai and similar worms spread in this way.`,
      evidence: [
        'The addresses were not looked up by name and lie in no one network.',
        'The ports are those of remote logins and device management.',
      ],
      impact: [
        entered.length > 0
          ? `${plural(entered.length, 'outside host')} accepted the connection: ${scene.list(entered, 5)}.`
          : 'No outside host is seen to accept a connection.',
        'Whoever controls the device can also use it against this network, and its probes can bring abuse reports.',
      ],
      techniques: ['T1595.001', 'T1210'],
    };
  }
}
