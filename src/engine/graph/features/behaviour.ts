// The default feature set: what each host starts, over its whole traffic and minute by minute, as logarithms.
import type { DeviceGraph } from '../device-graph.ts';
import { sizeOf } from '../groups.ts';
import { HostKind } from '../hosts.ts';
import { E, EDGE_FEATURES, F, HOST_FEATURES, type GrowingFeature } from './catalogue.ts';
import { statementFeatures } from './conduct.ts';
import type { FeatureSet, HostViews } from './feature-set.ts';
import { findInitiatives, initiativesOf, type Initiatives } from './initiatives.ts';
import { Tally } from './tally.ts';
import { ViewsBuilder } from './views-builder.ts';
import { WINDOW_SECONDS, Windows, type View } from './windows.ts';

/** A host that starts fewer packets is not judged. */
export const LEAST_PACKETS = 5;
/** A longer view is scaled down to this many windows, so that a long capture is no stranger than a short one. */
const LONGEST_VIEW = 10;
/** A node hears at most this many peers that it contacted, and as many that contacted it. */
const NEIGHBOURS = 6;
/** Hosts share this many windows. One with more than its share keeps those that stand out most, and at least one. */
const WINDOW_BUDGET = 6000;
const MOST_WINDOWS = 240;

const WIDTH = HOST_FEATURES.length;
const EDGE_WIDTH = EDGE_FEATURES.length;

export const behaviour: FeatureSet = {
  features: HOST_FEATURES,
  edgeFeatures: EDGE_FEATURES,
  errors: 'excess',
  scaling: 'standard',
  extract: (graph, windows = WINDOW_BUDGET) => new Extraction(graph).run(windows),
  toUnits: (value, column) => Math.expm1(value) * HOST_FEATURES[column].grain,
};

class Extraction {
  private readonly graph: DeviceGraph;
  private readonly initiatives: Initiatives;
  private readonly windows: Windows;
  private readonly tally: Tally;
  private readonly builder: ViewsBuilder;
  private readonly statements: ReturnType<typeof statementFeatures>;
  /** The latest view's features, and its weightiest peers with their edges' features. */
  private readonly features = new Float32Array(WIDTH);
  private readonly peers = new Int32Array(NEIGHBOURS);
  private readonly weights = new Float64Array(NEIGHBOURS);
  private readonly edges = new Float32Array(NEIGHBOURS * EDGE_WIDTH);
  private peerCount = 0;

  constructor(graph: DeviceGraph) {
    this.graph = graph;
    this.initiatives = findInitiatives(graph);
    this.windows = new Windows(graph, this.initiatives);
    this.tally = new Tally(graph, this.initiatives, this.windows.parts);
    this.builder = new ViewsBuilder(graph.hosts.count, WIDTH, EDGE_WIDTH);
    this.statements = statementFeatures(graph);
  }

  run(windowBudget: number): HostViews {
    const { ofHost, forgedCrowds } = this.initiatives;
    const starters: number[] = [];
    for (let host = 0; host < this.graph.hosts.count; host++) {
      const isStarter = sizeOf(ofHost, host) > 0 || forgedCrowds.has(host);
      if (isStarter && this.graph.hosts.kind[host] <= HostKind.Crowd) starters.push(host);
    }
    const windowsEach = Math.min(MOST_WINDOWS, Math.ceil(windowBudget / starters.length));
    for (const host of starters) this.addHost(host, windowsEach);
    this.addIncomingEdges();
    const views = this.builder.finish();
    views.batch.judgedEdgeWidth = EDGE_FEATURES.findIndex(({ judged }) => !judged);
    return views;
  }

  private addHost(host: number, mostWindows: number): void {
    const { parts } = this.windows;
    const whole = this.windows.whole(initiativesOf(this.initiatives, host));
    let packets = 0;
    for (let part = 0; part < parts.count; part++) packets += parts.packets[part];
    if (packets < LEAST_PACKETS) return;

    const windows = whole.end - whole.start > 2 * WINDOW_SECONDS ? this.windows.split(whole) : [];
    const seconds = Math.min(whole.end - whole.start, (windows.length || 2) * WINDOW_SECONDS);
    this.measure(host, whole, seconds, this.statements.get(host));
    this.addNode(host, whole);
    if (windows.length < 2) return;
    for (const window of windows.length > mostWindows ? this.outstanding(host, windows, mostWindows) : windows) {
      this.measure(host, window, window.end - window.start);
      if (this.tally.host[F.packets] >= LEAST_PACKETS) this.addNode(host, window);
    }
  }

  /** The windows that rise furthest above the host's own mean, in order of time. */
  private outstanding(host: number, windows: View[], count: number): View[] {
    const all = new Float32Array(windows.length * WIDTH);
    const mean = new Float32Array(WIDTH);
    windows.forEach((window, at) => {
      this.measure(host, window, window.end - window.start);
      all.set(this.features, at * WIDTH);
      for (let column = 0; column < WIDTH; column++) mean[column] += this.features[column] / windows.length;
    });
    const rises = windows.map((_, at) => {
      let rise = 0;
      for (let column = 0; HOST_FEATURES[column].judged; column++)
        rise += Math.max(0, all[at * WIDTH + column] - mean[column]) ** 2;
      return rise;
    });
    const kept = [...rises.keys()].sort((a, b) => rises[b] - rises[a]).slice(0, count);
    return kept.sort((a, b) => a - b).map((at) => windows[at]);
  }

  private measure(host: number, view: View, seconds: number, statements?: Map<number, number>): void {
    const { tally, initiatives, graph } = this;
    const { parts } = this.windows;
    const surplus = Math.max(1, seconds / WINDOW_SECONDS / LONGEST_VIEW);
    this.peerCount = 0;
    tally.beginView(host);
    for (let part = view.first; part >= 0;) {
      const initiative = parts.initiative[part];
      const link = initiative >> 1;
      const starter = initiative & 1 ? graph.links.server[link] : graph.links.client[link];
      if (graph.hosts.kind[starter] === HostKind.Crowd) {
        tally.host[F.sourceAddresses] = Math.max(
          tally.host[F.sourceAddresses],
          graph.hosts.gatherings.get(starter)!.size,
        );
      }
      part = tally.addPeer(part);
      this.keepIfWeighty(initiatives.peer[initiative], surplus);
    }
    tally.endView(seconds);
    tally.host[F.clients] = initiatives.clients[host];
    tally.host[F.minutes] = seconds / 60;
    statements?.forEach((amount, column) => (tally.host[column] += amount));
    toLogarithms(tally.host, HOST_FEATURES, surplus, this.features, 0);
  }

  private keepIfWeighty(peer: number, surplus: number): void {
    const { weights, tally } = this;
    const weight = tally.edge[E.flows] + Math.sqrt(tally.edge[E.packets]);
    let slot = this.peerCount;
    if (slot < NEIGHBOURS) this.peerCount++;
    else {
      slot = 0;
      for (let other = 1; other < NEIGHBOURS; other++) if (weights[other] < weights[slot]) slot = other;
      if (weights[slot] >= weight) return;
    }
    weights[slot] = weight;
    this.peers[slot] = peer;
    toLogarithms(tally.edge, EDGE_FEATURES, surplus, this.edges, slot * EDGE_WIDTH);
  }

  /** A window hears its peers' whole views, so any choice of windows can be scored. */
  private addNode(host: number, { start, end }: View): void {
    const node = this.builder.addNode(host, this.features, start, end, true);
    for (let slot = 0; slot < this.peerCount; slot++) {
      this.builder.addEdge(node, this.peers[slot], this.edges, slot * EDGE_WIDTH);
    }
  }

  /** Mirrors the edges of whole views. A server that starts nothing becomes a node only if it joins several hosts. */
  private addIncomingEdges(): void {
    const { builder, graph, features } = this;
    const { nodes, edges, wholeNode } = builder;
    const heard = new Uint8Array(graph.hosts.count);
    for (let edge = 0, count = edges.count; edge < count; edge++) {
      const peer = edges.peer[edge];
      const node = edges.target[edge];
      const host = nodes.host[node];
      if (peer < 0 || peer === host || wholeNode[host] !== node || heard[peer] === NEIGHBOURS) continue;
      if (wholeNode[peer] < 0) {
        const clients = this.initiatives.clients[peer];
        if (clients < 2 || graph.hosts.kind[peer] === HostKind.Group) continue;
        features.fill(0)[F.clients] = Math.log1p(clients);
        features[F.outstation] = this.tally.control.masterOf[peer] < 0 ? 0 : Math.log1p(1);
        builder.addNode(peer, features, nodes.start[node], nodes.end[node], false);
      }
      heard[peer]++;
      const mirrored = builder.addEdge(wholeNode[peer], host, edges.features, edge * EDGE_WIDTH);
      edges.features[mirrored * EDGE_WIDTH + E.incoming] = Math.log1p(1);
    }
  }
}

function toLogarithms(
  values: Float64Array,
  features: GrowingFeature[],
  surplus: number,
  into: Float32Array,
  at: number,
): void {
  for (let column = 0; column < values.length; column++) {
    const value = surplus > 1 ? values[column] / surplus ** features[column].growth : values[column];
    into[at + column] = value > 0 ? Math.log(1 + value / features[column].grain) : 0;
  }
}
