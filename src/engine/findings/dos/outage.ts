// What a flood did to its target's other clients, as far as the packets show.
import type { Finding } from '../../../shared/analysis.ts';
import { formatCount, formatDuration, plural } from '../../../shared/format.ts';
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { periodAround } from '../../graph/sites.ts';
import { rowsOf } from '../../graph/groups.ts';
import { SERVER } from '../../traffic/traffic.ts';
import type { Span } from '../activity.ts';
import type { Scene } from '../detector.ts';
import { distinct } from '../flows.ts';

const EVENT_LIMIT = 3;

function connectionsDuring(
  scene: Scene,
  target: number,
  attack: number[],
  span: Span,
): { all: number[]; troubled: number[] } {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const attackers = new Set(distinct(attack, (flow) => graph.flowClient[flow]));
  const isOthers = (flow: number): boolean =>
    scene.isDevice(graph.flowClient[flow]) && !attackers.has(graph.flowClient[flow]);
  const all = [...rowsOf(graph.flowsOfServer, target)].filter(
    (flow) =>
      isOthers(flow) &&
      flows.protocol[flow] === IpProtocol.Tcp &&
      flows.start[flow] <= span.end &&
      flows.end[flow] >= span.start,
  );
  const wasReset = (flow: number): boolean =>
    ((flows.flags[2 * flow] | flows.flags[2 * flow + SERVER]) & TcpFlag.Rst) !== 0;
  return { all, troubled: all.filter((flow) => graph.flowState[flow] !== FlowState.Established || wasReset(flow)) };
}

export function othersDuring(scene: Scene, target: number, attack: number[], span: Span): string[] {
  const { all, troubled } = connectionsDuring(scene, target, attack, span);
  if (all.length === 0) return [];
  const clients = (part: number[]): string => scene.list(distinct(part, (flow) => scene.graph.flowClient[flow]));
  return troubled.length > 0
    ? [
        `Meanwhile ${formatCount(troubled.length)} of ${plural(all.length, 'connection')} by other devices failed or ended in a reset (${clients(troubled)}). The capture does not prove that the attack caused this.`,
      ]
    : [
        `Meanwhile ${plural(all.length, 'connection')} by other devices (${clients(all)}) carried on, so no outage is shown.`,
      ];
}

export function troubleEvents(scene: Scene, target: number, attack: number[], span: Span): Finding['events'] {
  const { graph, directory } = scene;
  const { flows } = graph.traffic;
  return connectionsDuring(scene, target, attack, span)
    .troubled.slice(0, EVENT_LIMIT)
    .flatMap((flow) => {
      const [client, port] = [directory.label(graph.flowClient[flow]), flows.port[2 * flow + SERVER]];
      const begins = `the target on port ${port} (frame ${flows.firstFrame[flow]}).`;
      if (graph.flowState[flow] !== FlowState.Established)
        return [{ time: flows.start[flow], text: `${client} fails to reach ${begins}` }];
      return [
        { time: flows.start[flow], text: `${client} talks to ${begins}` },
        { time: flows.end[flow], text: `The connection of ${client} to port ${port} ends in a reset.` },
      ];
    });
}

export function endingSentence({ graph }: Scene, [flow]: number[], { end }: Span): string {
  const left = periodAround(graph, flow).end - end;
  return left < 2
    ? 'It was still going on when the capture ended.'
    : `It stopped ${formatDuration(left)} before the capture did.`;
}
