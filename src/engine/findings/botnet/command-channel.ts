import { formatBytes, formatDuration, formatService } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { Login } from '../../decode/application/facts.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { HostKind } from '../../graph/hosts.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { groupBy, mainService, sum } from '../flows.ts';

/** Telnet's and IRC's. Mirai's heirs and IRC bots wait for orders there, and no cloud service does. */
const PORTS = [23, 6667];
const MOST_BYTES_A_SECOND = 20;

/** A bot that keeps one connection open makes no beacon. */
export function* commandChannels(scene: Scene): Iterable<Detection> {
  const { graph, directory } = scene;
  const { flows } = graph.traffic;
  const bytesOf = (flow: number): number => flows.payload[2 * flow] + flows.payload[2 * flow + SERVER];
  const waiting = scene.flowsWhere((flow) => {
    if (!PORTS.includes(flows.port[2 * flow + SERVER])) return false;
    const seconds = flows.end[flow] - flows.start[flow];
    return (
      seconds >= scene.thresholds.botnet.channelSeconds &&
      graph.flowState[flow] === FlowState.Established &&
      // Of an older connection, the look-up of its server's name is not in the capture.
      !(flows.traits[flow] & (Trait.Guessed | Trait.Folded)) &&
      flows.payload[2 * flow] > 0 &&
      bytesOf(flow) <= MOST_BYTES_A_SECOND * seconds &&
      flows.application[flow] !== Application.Tls &&
      flows.logins[3 * flow + Login.Attempt] === 0 &&
      scene.isDevice(graph.flowClient[flow]) &&
      graph.hosts.kind[graph.flowServer[flow]] === HostKind.Remote &&
      directory.nameRowOf(flows.address[2 * flow + SERVER]) < 0
    );
  }, IpProtocol.Tcp);
  for (const [link, rows] of groupBy(waiting, (flow) => graph.flowLink[flow])) {
    const [source, target] = [graph.links.client[link], graph.links.server[link]];
    const service = mainService(graph, rows);
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'beacon',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets: [target],
      flows: rows,
      service,
      selector: scene.select(rows, { bothWays: true }),
      title: `${scene.title(source)} keeps a line open to ${scene.title(target)} on ${formatService(service)}`,
      summary: `${scene.title(source)} stayed connected to ${scene.title(target)} for ${formatDuration(end - start)} and exchanged only ${formatBytes(sum(rows, bytesOf))}. Bots wait for orders in this way, on this port.`,
      evidence: ['The server was not looked up by name, and no login prompt was answered.'],
      impact: ['Whoever runs that server can send the device orders at any time.'],
      techniques: ['T1071'],
    };
  }
}
