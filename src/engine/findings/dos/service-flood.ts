// Floods through real connections: requests faster than a client needs, or connections that are opened and left idle.
import type { FindingKind } from '../../../shared/attack-types.ts';
import { formatBytes, formatDuration, formatPercent, formatService, plural } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { isIndustrial } from '../../decode/application/operations.ts';
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { HostKind } from '../../graph/hosts.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { Activity, flowsDuring, shareOf10s, spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { count, distinct, groupBy, joined, mainService, median, sum } from '../flows.ts';
import { isPassedOn } from '../relays.ts';
import { idleAmong } from './idle-connections.ts';
import { endingSentence, othersDuring } from './outage.ts';
import { peakBounds } from './peak-bounds.ts';

/** A client that polls for this long, throughout the capture, may be up to this many times over the usual limit. */
const STEADY = { seconds: 20, factor: 10 };

const PARTNER_SHARE = 0.2;
const POOLED_REQUESTS = 50;
/** From this many clients on, none of them need be busy. */
const SWARM = 20;

interface Abuse {
  kind: FindingKind;
  name: string;
  rows: number[];
  evidence: string;
}

/** In a protocol that is not read, each UDP flow is a request. */
const requestsIn = ({ traffic: { flows } }: DeviceGraph, flow: number): number =>
  flows.requests[flow] || Number(flows.protocol[flow] === IpProtocol.Udp);

export function* serviceFloods(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const limits = scene.thresholds.serviceFlood;
  const isServed = (flow: number): boolean => graph.flowState[flow] === FlowState.Established;
  // Most of a network's flows are DNS queries at an easy pace.
  const peaks = peakBounds(graph, scene.flowsWhere(isServed, IpProtocol.Udp), (flow) => requestsIn(graph, flow));
  const leastPeak = PARTNER_SHARE * Math.min(limits.otherRequestsIn10s, limits.controlRequestsIn10s);
  const served = scene.flowsWhere(
    (flow) =>
      isServed(flow) &&
      (flows.protocol[flow] === IpProtocol.Tcp ||
        (flows.protocol[flow] === IpProtocol.Udp && peaks[graph.flowLink[flow]] >= leastPeak)),
  );
  const effort = (flow: number): number =>
    1 + flows.requests[flow] + (flows.application[flow] === Application.Mqtt ? flows.payload[2 * flow] / 1000 : 0);
  for (const [target, aimed] of scene.groupsOfAtLeast(
    Math.min(...Object.values(limits)),
    served,
    (flow) => graph.flowServer[flow],
    effort,
  )) {
    for (const rows of groupBy(aimed, (flow) => flows.port[2 * flow + SERVER]).values()) {
      const byClient = [...groupBy(rows, (flow) => graph.flowClient[flow]).values()];
      const abuses = byClient.map((own) => abuseAmong(scene, own, 1)).filter((abuse) => abuse !== undefined);
      if (abuses.length > 0) yield describe(scene, target, abuses);
      else if (byClient.length >= 5) {
        // A botnet shares the work, and each member is still far busier than a user.
        const partners = byClient
          .map((own) => abuseAmong(scene, own, PARTNER_SHARE)?.rows)
          .filter((part) => part !== undefined);
        const joint =
          (partners.length >= 5 ? abuseAmong(scene, joined(partners), 2) : undefined) ??
          (byClient.length >= SWARM ? swarmAmong(scene, rows) : undefined);
        if (joint) yield describe(scene, target, [joint]);
      }
    }
  }
}

function abuseAmong(scene: Scene, rows: number[], share: number): Abuse | undefined {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const limits = scene.thresholds.serviceFlood;
  const application = flows.application[rows.find((flow) => flows.application[flow] !== 0) ?? rows[0]];

  function over(
    limit: number,
    amountOf: (flow: number) => number,
    kind: FindingKind,
    name: string,
    say: (amount: number) => string,
  ): Abuse | undefined {
    if (sum(rows, amountOf) < limit * share) return undefined;
    const activity = Activity.of(graph, rows, amountOf);
    const peak = activity.busiest(10);
    if (peak < limit * share || isPassedOn(scene, rows, activity)) return undefined;
    const evidence = `Rate: ${say(activity.total)} in all, and up to ${say(peak)} in ten seconds.`;
    return { kind, name, evidence, rows: flowsDuring(graph, rows, activity.spansAbove((limit * share) / 5, 10)) };
  }
  const requests = (limit: number, kind: FindingKind, name: string, unit: string): Abuse | undefined =>
    over(
      limit,
      (flow) => requestsIn(graph, flow),
      kind,
      name,
      (amount) => plural(Math.round(amount), unit),
    );
  const isNew = (flow: number): number =>
    flows.traits[flow] & Trait.Guessed || flows.protocol[flow] !== IpProtocol.Tcp
      ? 0
      : Math.max(1, flows.traits[flow] & Trait.Folded ? flows.syns[2 * flow] : 1);

  const isHttp = application === Application.Http;
  const idle = idleAmong(scene, rows, share, isHttp);
  if (idle) return { kind: 'connection-exhaustion', name: 'Connection exhaustion', ...idle };
  const brief = shareOf10s(graph);
  const byRequests = isHttp
    ? (requests(
        limits.httpRequestsIn10s * (isWorking(graph, rows) ? STEADY.factor : 1),
        'http-flood',
        'HTTP flood',
        'request',
      ) ??
      (repeatsOutward(graph, rows, limits.outwardHttpConnectionsIn10s * share)
        ? over(
            limits.outwardHttpConnectionsIn10s,
            () => 1,
            'http-flood',
            'HTTP flood',
            (amount) => plural(Math.round(amount), 'connection'),
          )
        : undefined))
    : application === Application.Mqtt
      ? (requests(limits.mqttMessagesIn10s * brief, 'mqtt-flood', 'MQTT flood', 'message') ??
        over(limits.mqttBytesIn10s * brief, (flow) => flows.payload[2 * flow], 'mqtt-flood', 'MQTT flood', formatBytes))
      : requests(
          isIndustrial(application) ? controlLimit(scene, rows) : limits.otherRequestsIn10s,
          flows.protocol[rows[0]] === IpProtocol.Tcp ? 'tcp-flood' : 'udp-flood',
          'Request flood',
          'request',
        );
  return (
    byRequests ??
    over(limits.connectionsIn10s, isNew, 'connection-exhaustion', 'Connection flood', (amount) =>
      plural(Math.round(amount), 'new connection'),
    )
  );
}

/** A package manager or a database's client: a few connections, on which requests and answers are of many sizes. */
function isWorking({ traffic: { flows } }: DeviceGraph, rows: number[]): boolean {
  const requests = sum(rows, (flow) => flows.requests[flow]);
  if (requests < POOLED_REQUESTS * rows.length) return false;
  // Equal sizes divide evenly; mixed ones almost never do.
  const isVaried = (half: number): boolean => flows.payload[half] % flows.requests[half >> 1] > 0;
  const varied = rows.filter((flow) => isVaried(2 * flow) && isVaried(2 * flow + SERVER));
  return sum(varied, (flow) => flows.requests[flow] - flows.errors[flow]) >= 0.7 * requests;
}

/** A browser opens a few connections to a server and reuses them. A bot opens one for each of its like requests. */
function repeatsOutward(graph: DeviceGraph, rows: number[], least: number): boolean {
  if (rows.length < least || graph.hosts.kind[graph.flowServer[rows[0]]] !== HostKind.Remote) return false;
  return haveLikeRequests(graph, rows, 0.25);
}

/** A rush of visitors has many browsers and pages, and a fleet of devices calls all along. */
function swarmAmong(scene: Scene, rows: number[]): Abuse | undefined {
  const { graph } = scene;
  if (!rows.some((flow) => graph.traffic.flows.application[flow] === Application.Http)) return undefined;
  const abuse = abuseAmong(scene, rows, 4);
  if (abuse?.kind !== 'http-flood' || !haveLikeRequests(graph, abuse.rows, 0.1)) return undefined;
  const { start, end } = spanOf(graph, abuse.rows);
  const served = count(abuse.rows, (flow) => graph.traffic.flows.payload[2 * flow + SERVER] > 0);
  return end - start < 0.8 * (graph.end - graph.start) || served * 2 < abuse.rows.length ? abuse : undefined;
}

function haveLikeRequests(graph: DeviceGraph, rows: number[], tolerance: number): boolean {
  const { requests, payload } = graph.traffic.flows;
  const sizes = rows.filter((flow) => requests[flow] > 0).map((flow) => payload[2 * flow] / requests[flow]);
  const usual = median(sizes);
  return count(sizes, (size) => Math.abs(size - usual) <= usual * tolerance) >= 0.7 * rows.length;
}

/** An outstation takes far less than a web server, but a master's own pace is whatever the plant set it to. */
function controlLimit(scene: Scene, rows: number[]): number {
  const { graph, thresholds } = scene;
  const { otherRequestsIn10s, controlRequestsIn10s } = thresholds.serviceFlood;
  const requests = sum(rows, (flow) => graph.traffic.flows.requests[flow]);
  if (requests < Math.min(otherRequestsIn10s, controlRequestsIn10s) / 5) return otherRequestsIn10s;
  const { start, end } = spanOf(graph, rows);
  const isSteady = end - start >= Math.max(STEADY.seconds, 0.8 * (graph.end - graph.start));
  if (isSteady)
    return Math.min(STEADY.factor * otherRequestsIn10s, Math.max(otherRequestsIn10s, (30 * requests) / (end - start)));
  const [client, server] = [graph.flowClient[rows[0]], graph.flowServer[rows[0]]];
  const hasMaster = scene
    .conversationsWith(server)
    .some((other) => other.client !== client && other.end - other.start > 2 * (end - start));
  return hasMaster ? controlRequestsIn10s : otherRequestsIn10s;
}

function describe(scene: Scene, target: number, abuses: Abuse[]): Detection {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const [{ kind, name, evidence }] = abuses.toSorted((a, b) => b.rows.length - a.rows.length);
  const rows = joined(abuses.map((abuse) => abuse.rows));
  const sources = distinct(rows, (flow) => graph.flowClient[flow]);
  const service = mainService(graph, rows);
  const span = spanOf(graph, rows);
  const from = sources.length === 1 ? scene.title(sources[0]) : plural(sources.length, 'host');
  const [requests, errors] = [sum(rows, (flow) => requestsIn(graph, flow)), sum(rows, (flow) => flows.errors[flow])];
  const reset = count(rows, (flow) => (flows.flags[2 * flow + SERVER] & TcpFlag.Rst) !== 0);
  const isOutstation = scene.industrialServiceOf(target) !== null;
  const what =
    kind === 'connection-exhaustion'
      ? `opened ${plural(rows.length, 'connection')}`
      : `sent ${plural(requests, 'request')} over ${plural(rows.length, 'flow')}`;
  return {
    kind,
    severity: isOutstation || sources.length > 1 ? 'high' : 'medium',
    confidence: 'medium',
    sources,
    targets: [target],
    flows: rows,
    service,
    selector: scene.select(rows, { bothWays: true }),
    title: `${name} against ${formatService(service)} on ${scene.directory.label(target)} from ${from}`,
    summary: `${from} ${what} to ${formatService(service)} on ${scene.title(target)} in ${formatDuration(span.end - span.start)}, far more than a client needs. A load test or a client stuck in a loop looks the same.`,
    evidence: [
      sources.length > 1 && abuses.length > 1 ? `${evidence} That is the busiest of the sources alone.` : evidence,
      'The target answered and the client went on, so the source addresses are not forged.',
    ],
    impact: [
      ...(errors > 0
        ? [`${formatPercent(Math.min(1, errors / requests))} of the requests were answered with an error.`]
        : []),
      ...(reset > 0 ? [`The target reset ${plural(reset, 'connection')}.`] : []),
      ...othersDuring(scene, target, rows, span),
      endingSentence(scene, rows, span),
    ],
    techniques: isOutstation ? ['T1499.002', 'T0814'] : ['T1499.002'],
  };
}
