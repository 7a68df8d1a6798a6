import { hash } from 'node:crypto';
import type { Analysis, Finding } from '../../shared/analysis.ts';
import { FINDING_KINDS, severityRank } from '../../shared/attack-types.ts';
import { plural } from '../../shared/format.ts';
import { formatAddress } from '../decode/address.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { hostId } from '../graph/hosts.ts';
import { Scope } from '../graph/scope.ts';
import { seenWith, sitesOfFlows } from '../graph/sites.ts';
import { addToTimeline } from '../graph/timeline.ts';
import { isIcmp } from '../traffic/direction.ts';
import { ARP, SERVER, Trait } from '../traffic/traffic.ts';
import { Activity, spanOf, type Span } from './activity.ts';
import type { Detection, Detector, Scene } from './detector.ts';
import { earliest, mainService, openingHalf } from './flows.ts';
import { displayFilter } from './selector/display-filter.ts';

/** A finding lists no more hosts on a side than this; its text gives the whole count. */
const PARTY_LIMIT = 256;
const EPISODE_LIMIT = 100;
/** A network open to the internet can be scanned by more hosts than anyone could read about. */
const FINDING_LIMIT = 2000;

export function runDetectors(scene: Scene, detectors: Detector[]): void {
  for (const detector of detectors) {
    const found = [...detector(scene)];
    for (const detection of found) {
      for (const flow of detection.flows) scene.isExplained[flow] = 1;
      scene.detections.push({
        ...detection,
        sources: detection.sources.slice(0, PARTY_LIMIT),
        targets: detection.targets.slice(0, PARTY_LIMIT),
      });
    }
  }
}

/** Keeps the most severe and largest detections, and says what was left out. */
export function limitDetections({ detections }: Scene): string[] {
  if (detections.length <= FINDING_LIMIT) return [];
  detections.sort((a, b) => severityRank(b.severity) - severityRank(a.severity) || b.flows.length - a.flows.length);
  const dropped = detections.splice(FINDING_LIMIT);
  return [
    `${plural(dropped.length, 'more finding')} of ${dropped[0].severity} severity or less are left out. Analyse a part of the capture to see them.`,
  ];
}

/** Most severe first, then by time. */
export function findingsOf(scene: Scene, scores: Float32Array, timeline: Analysis['timeline']): Finding[] {
  const { graph } = scene;
  const taken = new Set<string>();
  const findings = scene.detections.map((detection): Finding => {
    const { flows, selector, kind, severity, confidence, title, summary, evidence, impact, techniques } = detection;
    const span = detection.span ?? spanOf(graph, flows);
    const { frames, bytes } = scene.counter.count(selector, seenWith(graph.traffic, flows));
    const sources = detection.sources.map((host) => hostId(graph, host));
    const targets = detection.targets.map((host) => hostId(graph, host));
    const service = detection.service === undefined ? mainService(graph, flows) : detection.service;
    const domain = detection.domain ?? null;
    const series = timeline.packets.map(() => 0);
    const isOneWay = selector.every((term) => term.kind !== 'ip' || !term.bothWays);
    for (const flow of flows)
      addToTimeline(graph, timeline, series, flow, isOneWay ? openingHalf(graph, flow) & 1 : undefined);
    const first = earliest(graph, flows);
    return {
      id: uniqueId([kind, sources.toSorted(), targets.toSorted(), service?.protocol, service?.port, domain], taken),
      type: FINDING_KINDS[kind],
      ...{ kind, severity, confidence, title, summary, sources, targets, service, domain, ...span },
      episodes: episodesOf(graph, detection, span),
      events: eventsOf(detection, span, graph.traffic.flows.firstFrame[first]),
      ...{ evidence, impact, techniques, selector },
      score: Math.max(...detection.sources.map((host) => scores[host])),
      filter: displayFilter(selector),
      packets: frames,
      bytes,
      series: series.map(Math.round),
      firstFlow: firstFlowOf(graph, flows),
      sites: sitesOfFlows(graph.traffic, flows),
    };
  });
  return findings.sort((a, b) => severityRank(b.severity) - severityRank(a.severity) || a.start - b.start);
}

function uniqueId(identity: unknown[], taken: Set<string>): string {
  let id = hash('sha256', JSON.stringify(identity)).slice(0, 12);
  while (taken.has(id)) id = hash('sha256', id).slice(0, 12);
  taken.add(id);
  return id;
}

function episodesOf(graph: DeviceGraph, { flows }: Detection, span: Span): Finding['episodes'] {
  const episodes = Activity.of(graph, flows)
    .episodes()
    .filter(({ start, end }) => end >= span.start && start <= span.end)
    .map(({ start, end, amount }) => ({
      start: Math.max(start, span.start),
      end: Math.min(end, span.end),
      packets: Math.round(amount),
    }));
  if (episodes.length <= EPISODE_LIMIT) return episodes;
  const rest = episodes.splice(EPISODE_LIMIT - 1);
  return [
    ...episodes,
    { start: rest[0].start, end: span.end, packets: rest.reduce((total, { packets }) => total + packets, 0) },
  ];
}

function eventsOf({ events = [], span: part }: Detection, span: Span, firstFrame: number): Finding['events'] {
  const ends = part ? [] : [{ time: span.start, text: `First packet of this finding (frame ${firstFrame}).` }];
  if (!part && span.end > span.start) ends.push({ time: span.end, text: 'Last packet of this finding.' });
  return [...ends, ...events].sort((a, b) => a.time - b.time);
}

function firstFlowOf(graph: DeviceGraph, flowRows: number[]): Finding['firstFlow'] {
  const { flows, addresses } = graph.traffic;
  const isWhole = (flow: number): boolean =>
    flows.protocol[flow] < ARP &&
    !(flows.traits[flow] & (Trait.Folded | Trait.NoPorts)) &&
    graph.scopes[flows.address[2 * flow]] !== Scope.Fold;
  const whole = flowRows.filter(isWhole);
  if (whole.length === 0) return null;
  const flow = earliest(graph, whole);
  const protocol = flows.protocol[flow];
  const half = isIcmp(protocol) ? 2 * flow : openingHalf(graph, flow);
  const typeAndCode = flows.port[2 * flow + SERVER];
  return {
    protocol,
    source: formatAddress(addresses.keys, flows.address[half] * 4),
    destination: formatAddress(addresses.keys, flows.address[half ^ 1] * 4),
    sourcePort: isIcmp(protocol) ? typeAndCode >> 8 : flows.port[half],
    destinationPort: isIcmp(protocol) ? typeAndCode & 255 : flows.port[half ^ 1],
  };
}
