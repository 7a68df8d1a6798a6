// A load balancer, proxy, resolver or application server is as busy as its clients make it.
import { Application } from '../decode/application/applications.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { FlowState } from '../graph/flow-states.ts';
import { listOf } from '../graph/groups.ts';
import { SERVER } from '../traffic/traffic.ts';
import { Activity } from './activity.ts';
import type { Scene } from './detector.ts';
import { distinct } from './flows.ts';

/** How many requests of its own a host may make for each that it gets. */
const FAN_OUT = 5;
const BYTES_OF_HIDDEN_REQUEST = 1000;

function webRequestsIn({ traffic: { flows } }: DeviceGraph, flow: number): number {
  const application = flows.application[flow];
  if (application === Application.Http) return flows.requests[flow];
  if (application !== Application.Tls && application !== Application.Quic) return 0;
  // An upload is not answered in step. Where no answer was captured, a connection counts as one request.
  return Math.max(1, Math.min(flows.payload[2 * flow], flows.payload[2 * flow + SERVER]) / BYTES_OF_HIDDEN_REQUEST);
}

function demandOn({ graph }: Scene, host: number): { web: Activity; names: Activity } {
  const { application, requests } = graph.traffic.flows;
  const served = listOf(graph.flowsOfServer, host).filter(
    (flow) => graph.flowState[flow] === FlowState.Established && graph.flowClient[flow] !== host,
  );
  const demand = (amountOf: (flow: number) => number): Activity =>
    Activity.of(
      graph,
      served.filter((flow) => amountOf(flow) > 0),
      amountOf,
    );
  return {
    web: demand((flow) => webRequestsIn(graph, flow)),
    names: demand((flow) => (application[flow] === Application.Dns ? requests[flow] : 0)),
  };
}

/** Whether the flows' one client, at the peak of their activity, was serving enough requests to account for it. */
export function isPassedOn(scene: Scene, rows: number[], activity: Activity): boolean {
  const [source, ...others] = distinct(rows, (flow) => scene.graph.flowClient[flow]);
  if (others.length > 0) return false;
  const [peak] = activity.spansAbove(activity.busiest(10), 10);
  if (!peak) return false;
  const { web, names } = scene.once(demandOn, source);
  const asksForNames = scene.graph.traffic.flows.application[rows[0]] === Application.Dns;
  return (web.during(peak) + (asksForNames ? names.during(peak) : 0)) * FAN_OUT >= activity.during(peak);
}
