// Connections that are opened in numbers and then left idle, to keep a server's other clients out.
import { formatCount } from '../../../shared/format.ts';
import { Application, LOGIN_OUTCOMES_ONLY } from '../../decode/application/applications.ts';
import { Login } from '../../decode/application/facts.ts';
import { TcpFlag } from '../../decode/packet.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { sizeOf } from '../../graph/groups.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { Activity } from '../activity.ts';
import type { Scene } from '../detector.ts';
import { sum } from '../flows.ts';
import { isPassedOn } from '../relays.ts';

/** A connection is idle if its client has sent less than this, and the server next to nothing. */
const IDLE_CLIENT_BYTES = 2500;
const IDLE_SERVER_BYTES = 700;
/** A TLS handshake, or as much of a page as a client that reads slowly lets through, and then a trickle. */
const STALLED = { serverBytes: 7000, seconds: 20, activeSeconds: 4 };
const WEB: number[] = [Application.Http, Application.Tls];
/** How long a connection that was never seen to close counts as open. */
const LINGER_SECONDS = 30;

interface Idle {
  rows: number[];
  evidence: string;
}

/** `rows` go to one port. `share` scales the thresholds. */
export function idleAmong(scene: Scene, rows: number[], share: number, isHttp: boolean): Idle | undefined {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const { idleConnections, idleHttpConnections } = scene.thresholds.serviceFlood;
  if (rows.length < Math.min(idleConnections, idleHttpConnections) * share) return undefined;
  const answerOf = (flow: number): number => flows.payload[2 * flow + SERVER];
  const lasts = (flow: number): number => flows.end[flow] - flows.start[flow];
  // Applications log in to a database many times ahead of need.
  const isPooled = (flow: number): boolean =>
    flows.logins[3 * flow + Login.Success] > 0 && LOGIN_OUTCOMES_ONLY.includes(flows.application[flow]);
  const quiet = rows.filter(
    (flow) => flows.traits[flow] & Trait.Accepted && flows.payload[2 * flow] < IDLE_CLIENT_BYTES && !isPooled(flow),
  );
  const idle = quiet.filter((flow) => answerOf(flow) < IDLE_SERVER_BYTES);
  const isNeverAnswered = (flow: number): boolean =>
    lasts(flow) >= 8 && flows.packets[2 * flow + SERVER] >= 3 && (answerOf(flow) === 0 || flows.errors[flow] > 0);
  const found =
    openAtOnce(graph, idle, idleConnections * share) ??
    (isHttp ? openAtOnce(graph, idle.filter(isNeverAnswered), idleHttpConnections * share) : undefined);
  // Honest connections linger like this too, so it takes a single client that has no clients of its own.
  if (found || share !== 1) return found;
  const stalled = quiet.filter(
    (flow) =>
      answerOf(flow) < STALLED.serverBytes &&
      lasts(flow) >= STALLED.seconds &&
      sizeOf(graph.slicesOfFlow, flow) >= STALLED.activeSeconds,
  );
  const starts = Activity.ofStarts(graph, stalled);
  if (starts.busiest(STALLED.seconds) < idleConnections || isPassedOn(scene, stalled, starts)) return undefined;
  return WEB.includes(flows.application[stalled[0]]) ? openAtOnce(graph, stalled, 1.5 * idleConnections) : undefined;
}

function openAtOnce({ traffic: { flows } }: DeviceGraph, rows: number[], least: number): Idle | undefined {
  if (rows.length < least) return undefined;
  const isClosed = (flow: number): boolean =>
    ((flows.flags[2 * flow] | flows.flags[2 * flow + SERVER]) & (TcpFlag.Fin | TcpFlag.Rst)) !== 0;
  const starts = Float64Array.from(rows, (flow) => flows.start[flow]).sort();
  const ends = Float64Array.from(rows, (flow) => flows.end[flow] + (isClosed(flow) ? 0 : LINGER_SECONDS)).sort();
  let most = 0;
  for (let opened = 0, closed = 0; opened < starts.length; opened++) {
    while (ends[closed] < starts[opened]) closed++;
    most = Math.max(most, opened + 1 - closed);
  }
  if (most < least) return undefined;
  const sent = sum(rows, (flow) => flows.payload[2 * flow]) / rows.length;
  const evidence = `Up to ${formatCount(most)} connections were open at once, each carrying about ${formatCount(sent)} bytes from the client.`;
  return { rows, evidence };
}
