import { formatBytes, formatService, plural } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { serviceName } from '../../decode/application/services.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { secondsAround } from '../../graph/sites.ts';
import { SERVER } from '../../traffic/traffic.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, mainService, sum } from '../flows.ts';

const OPAQUE: number[] = [Application.Unknown, Application.Tls];
const REMOTE_ACCESS: number[] = [Application.Smb, Application.Ssh, Application.Telnet, Application.Ftp];
/** Windows hosts ask each other for the list of shares by themselves, in less than this. */
const BROWSING_BYTES = 6000;

/** Outstations answer their master. One that logs in to another, or talks to it on a port of its own, is being used. */
export function* lateralConnections(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const polling = scene.conversations.filter(
    ({ requests, application, start, end, flows: [flow] }) =>
      requests >= 10 && application !== Application.Bacnet && end - start >= 0.5 * secondsAround(graph, flow),
  );
  const outstations = new Set(polling.map(({ server }) => server));
  for (const { client } of polling) outstations.delete(client);
  const payloadOf = (flow: number): number => flows.payload[2 * flow] + flows.payload[2 * flow + SERVER];

  function isLateral(flow: number): boolean {
    if (
      flows.protocol[flow] !== IpProtocol.Tcp ||
      graph.flowState[flow] !== FlowState.Established ||
      payloadOf(flow) <= (flows.application[flow] === Application.Smb ? BROWSING_BYTES : 0)
    )
      return false;
    const isUnknown =
      OPAQUE.includes(flows.application[flow]) && serviceName(IpProtocol.Tcp, flows.port[2 * flow + SERVER]) === null;
    // Controllers that exchange data over a vendor's own protocol do so all the time.
    const isPassing = flows.end[flow] - flows.start[flow] < 0.8 * secondsAround(graph, flow);
    return (
      outstations.has(graph.flowServer[flow]) &&
      isPassing &&
      (isUnknown || REMOTE_ACCESS.includes(flows.application[flow]))
    );
  }

  for (const source of outstations) {
    const rows = scene.flowsIn(graph.flowsOfClient, source).filter(isLateral);
    if (rows.length === 0) continue;
    const targets = distinct(rows, (flow) => graph.flowServer[flow]);
    const service = mainService(graph, rows);
    yield {
      kind: 'lateral-connection',
      severity: 'medium',
      confidence: 'medium',
      sources: [source],
      targets,
      flows: rows,
      service,
      selector: scene.select(rows, { bothWays: true }),
      title: `Outstation ${scene.title(source)} talks to ${scene.list(targets, 2)} outside the control protocol`,
      summary: `${scene.title(source)}, which a master polls over ${scene.industrialServiceOf(source)}, held ${plural(rows.length, 'connection')} with other outstations (${scene.list(targets)}) on ${formatService(service)}. An intruder moves between field devices in this way.`,
      evidence: [
        'Both ends otherwise only answer a master.',
        'The connections do not last through the capture, as a configured link between controllers does.',
      ],
      impact: [`They carried ${formatBytes(sum(rows, payloadOf))}. Either end may be the one in control.`],
      techniques: ['T0886', 'T1021'],
    };
  }
}
