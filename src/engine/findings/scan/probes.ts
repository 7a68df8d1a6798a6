import { IpProtocol } from '../../decode/packet.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { hasPorts } from '../../graph/services.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { openingHalf } from '../flows.ts';

/** Clients draw their own ports from here up, so stray answers land there. */
const FIRST_CLIENT_PORT = 32768;

export const probedPort = (graph: DeviceGraph, flow: number): number =>
  graph.traffic.flows.port[openingHalf(graph, flow) ^ 1];

/** An attempt at a TCP or UDP port that came to nothing. */
export function isFailedProbe(graph: DeviceGraph, flow: number): boolean {
  const { flows } = graph.traffic;
  if (graph.flowState[flow] === FlowState.Established || !hasPorts(graph.traffic, flow)) return false;
  const traits = flows.traits[flow];
  if (traits & Trait.ServerFirst) return false;
  const isDeliberate =
    flows.protocol[flow] === IpProtocol.Tcp && (!(traits & Trait.Guessed) || (traits & Trait.IllegalFlags) !== 0);
  return (
    isDeliberate ||
    (flows.port[2 * flow + SERVER] < FIRST_CLIENT_PORT &&
      (flows.packets[2 * flow] <= 8 || (traits & Trait.Folded) !== 0))
  );
}

export function isOpenPort(graph: DeviceGraph, flow: number): boolean {
  const { flows } = graph.traffic;
  return flows.protocol[flow] === IpProtocol.Tcp
    ? (flows.traits[flow] & Trait.Accepted) !== 0
    : flows.protocol[flow] === IpProtocol.Udp && graph.flowState[flow] === FlowState.Established;
}
