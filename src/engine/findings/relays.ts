// A load balancer, proxy, resolver or application server is as busy as its clients make it.
import { Application } from '../decode/application/applications.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { FlowState } from '../graph/flow-states.ts';
import { listOf } from '../graph/groups.ts';
import { Activity } from './activity.ts';
import type { Scene } from './detector.ts';
import { distinct } from './flows.ts';

/** How many requests of its own a host may make for each that it gets. */
const FAN_OUT = 5;
const BYTES_OF_HIDDEN_REQUEST = 1000;

function requestsServedIn({ traffic: { flows } }: DeviceGraph, flow: number): number {
  const application = flows.application[flow];
  if (application === Application.Http || application === Application.Dns) return flows.requests[flow];
  const isHidden = application === Application.Tls || application === Application.Quic;
  return isHidden ? flows.payload[2 * flow] / BYTES_OF_HIDDEN_REQUEST : 0;
}

function demandOn({ graph }: Scene, host: number): Activity {
  const served = listOf(graph.flowsOfServer, host).filter(
    (flow) =>
      graph.flowState[flow] === FlowState.Established &&
      graph.flowClient[flow] !== host &&
      requestsServedIn(graph, flow) > 0,
  );
  return Activity.of(graph, served, (flow) => requestsServedIn(graph, flow));
}

/** Whether the flows' one client, at the peak of their activity, was serving enough requests to account for it. */
export function isPassedOn(scene: Scene, rows: number[], activity: Activity): boolean {
  const [source, ...others] = distinct(rows, (flow) => scene.graph.flowClient[flow]);
  if (others.length > 0) return false;
  const [peak] = activity.spansAbove(activity.busiest(10), 10);
  return peak !== undefined && scene.once(demandOn, source).during(peak) * FAN_OUT >= activity.during(peak);
}
