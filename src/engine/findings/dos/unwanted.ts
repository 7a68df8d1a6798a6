// Tells a one-way flood from a stream, or from a conversation of which only one direction was captured.
import { Application } from '../../decode/application/applications.ts';
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { rowsOf, sizeOf } from '../../graph/groups.ts';
import { HostKind } from '../../graph/hosts.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import type { Scene } from '../detector.ts';
import { hostOfHalf, openingHalf } from '../flows.ts';

/** Low ports to which devices rightly send one-way streams. */
const STREAM_PORTS = new Set([69, 162, 319, 320, 443, 500, 514, 554]);
export const STREAMS: number[] = [
  Application.Stun,
  Application.Quic,
  Application.Dtls,
  Application.WireGuard,
  Application.BitTorrent,
  Application.MpegTs,
  Application.NetFlow,
];
/** A real sender marks a segment as pushed unless it is full, and none this small is. */
const SMALL_SEGMENT = 520;

/** Equal sizes divide evenly; mixed ones almost never do. */
export function hasOneSize(graph: DeviceGraph, flow: number): boolean {
  const half = openingHalf(graph, flow);
  return graph.traffic.flows.payload[half] % graph.traffic.flows.packets[half] === 0;
}

/** Whether a long one-way flow shows that its receiver has no use for it. */
export function isUnwanted({ graph, thresholds }: Scene, flow: number): boolean {
  const { flows } = graph.traffic;
  const half = openingHalf(graph, flow);
  if (flows.protocol[flow] === IpProtocol.Tcp) {
    const isReset = graph.flowState[flow] === FlowState.Refused && flows.packets[half ^ 1] * 10 >= flows.packets[half];
    const size = flows.payload[half] / flows.packets[half];
    const isPadded = flows.flags[half] === TcpFlag.Ack && size > 0 && size <= SMALL_SEGMENT && hasOneSize(graph, flow);
    return isReset || isPadded || (flows.traits[flow] & Trait.IllegalFlags) !== 0;
  }
  if (STREAMS.includes(flows.application[flow])) return false;
  if (flows.traits[flow] & Trait.NoPorts) {
    const pair = rowsOf(graph.flowsOfLink, graph.flowLink[flow]).subarray(0, 100);
    // Later fragments, with no first one that they could complete.
    return pair.every((other) => flows.traits[other] & Trait.NoPorts || flows.protocol[other] !== flows.protocol[flow]);
  }
  const port = flows.port[half ^ 1];
  const isEmpty = flows.payload[half] < flows.packets[half] * 8;
  const isRefused = graph.flowState[flow] === FlowState.Refused;
  const target = hostOfHalf(graph, half ^ 1);
  // A server that takes a stream says something in return, on some port.
  const isMute =
    graph.hosts.kind[target] === HostKind.Remote &&
    sizeOf(graph.flowsOfClient, target) === 0 &&
    rowsOf(graph.flowsOfServer, target)
      .subarray(0, 100)
      .every((other) => flows.packets[2 * other + SERVER] === 0);
  return (
    isEmpty ||
    ((isMute || isRefused) && hasOneSize(graph, flow)) ||
    // A call's media runs on for a moment after the other end has closed its port.
    (isRefused && flows.packets[half] >= 3 * thresholds.flood.packetsIn10s) ||
    (port < 1024 && !STREAM_PORTS.has(port))
  );
}
