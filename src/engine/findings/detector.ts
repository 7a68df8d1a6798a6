import type { Finding } from '../../shared/analysis.ts';
import { formatList } from '../../shared/format.ts';
import type { Selector } from '../../shared/selector.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { Directory } from '../graph/directory.ts';
import { groupRows, rowsOf, rowsWhere, type Groups, type Keys } from '../graph/groups.ts';
import { HostKind } from '../graph/hosts.ts';
import { serviceOf } from '../graph/services.ts';
import { isIndustrial } from '../decode/application/operations.ts';
import { LINK } from '../traffic/traffic.ts';
import type { Span } from './activity.ts';
import { conversationsOf, type Conversation } from './control/conversations.ts';
import { FrameCounter } from './selector/count-frames.ts';
import { selectFlows, type SelectOptions } from './selector/select-flows.ts';
import type { Thresholds } from './thresholds.ts';

/** What a detector reports. Hosts and flows are rows of the graph; `findings.ts` works out the rest. */
export interface Detection extends Pick<
  Finding,
  'kind' | 'severity' | 'confidence' | 'title' | 'summary' | 'evidence' | 'impact' | 'techniques'
> {
  sources: number[];
  targets: number[];
  /** The flows that make up the attack: at least one. They give its times, episodes and service. */
  flows: number[];
  selector: Selector;
  /** Where the attack is only a part of its flows. */
  span?: Span;
  service?: Finding['service'];
  domain?: string;
  events?: Finding['events'];
}

export type Detector = (scene: Scene) => Iterable<Detection>;

/** What detectors look at. They run in turn, and a flow that one has explained is hidden from the rest. */
export class Scene {
  readonly graph: DeviceGraph;
  readonly thresholds: Thresholds;
  readonly directory: Directory;
  readonly counter: FrameCounter;
  readonly conversations: Conversation[];
  readonly isExplained: Uint8Array;
  /** What the detectors before this one found. */
  readonly detections: Detection[] = [];
  private readonly conversationsByServer: Map<number, Conversation[]>;
  private readonly answers = new Map<object, Map<number, unknown>>();
  private readonly groups = new Map<Keys, Groups>();

  constructor(graph: DeviceGraph, thresholds: Thresholds) {
    this.graph = graph;
    this.thresholds = thresholds;
    this.directory = new Directory(graph);
    this.counter = new FrameCounter(graph.traffic);
    this.conversations = conversationsOf(graph);
    this.conversationsByServer = Map.groupBy(this.conversations, ({ server }) => server);
    this.isExplained = new Uint8Array(graph.traffic.flows.count);
  }

  /** The unexplained flows that pass the test, in order of arrival. Naming their protocol spares a look at all others. */
  flowsWhere(test: (flow: number) => boolean, protocol?: number): number[] {
    const { isExplained } = this;
    const { flowLink, traffic } = this.graph;
    const among =
      protocol === undefined
        ? null
        : rowsOf(this.groupsBy(traffic.flows.protocol, flowLink.length, LINK + 1), protocol);
    const rows: number[] = [];
    for (let at = 0, count = (among ?? flowLink).length; at < count; at++) {
      const flow = among ? among[at] : at;
      if (!isExplained[flow] && flowLink[flow] >= 0 && test(flow)) rows.push(flow);
    }
    return rows;
  }

  /** Splits flows by host or link, and gives only the groups whose amounts add up to `least`. */
  *groupsOfAtLeast(
    least: number,
    flowRows: number[],
    keyOf: (flow: number) => number,
    amountOf = (_flow: number): number => 1,
  ): Iterable<[key: number, flows: number[]]> {
    const totals = new Float64Array(Math.max(this.graph.hosts.count, this.graph.links.count));
    const keys = new Int32Array(flowRows.length);
    for (let at = 0; at < keys.length; at++) totals[(keys[at] = keyOf(flowRows[at]))] += amountOf(flowRows[at]);
    const { starts, rows } = groupRows(keys, keys.length, totals.length);
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at];
      if (rows[starts[key]] !== at || totals[key] < least) continue;
      const flows = new Array<number>(starts[key + 1] - starts[key]);
      for (let index = 0; index < flows.length; index++) flows[index] = flowRows[rows[starts[key] + index]];
      yield [key, flows];
    }
  }

  /** A table's rows by one of its columns, sorted once however often they are asked for. */
  groupsBy(column: Keys, rowCount: number, keyCount: number): Groups {
    if (!this.groups.has(column)) this.groups.set(column, groupRows(column, rowCount, keyCount));
    return this.groups.get(column)!;
  }

  /** Asks each question about a host only once, since a busy host can be a party to thousands of candidates. */
  once<Answer>(question: (scene: Scene, host: number) => Answer, host: number): Answer {
    const answers = this.answers.get(question) ?? new Map<number, unknown>();
    this.answers.set(question, answers);
    if (!answers.has(host)) answers.set(host, question(this, host));
    return answers.get(host) as Answer;
  }

  conversationsWith(server: number): Conversation[] {
    return this.conversationsByServer.get(server) ?? [];
  }

  /** Statements about a card. */
  statements(kind: number): number[] {
    const { statements } = this.graph.traffic;
    return rowsWhere(statements.count, (row) => statements.kind[row] === kind && statements.mac[row] !== 0);
  }

  /** Unexplained flows of one host or link. */
  flowsIn({ starts, rows }: Groups, key: number): number[] {
    const flows: number[] = [];
    for (let at = starts[key]; at < starts[key + 1]; at++) if (!this.isExplained[rows[at]]) flows.push(rows[at]);
    return flows;
  }

  select(flowRows: number[], options: SelectOptions = {}): Selector {
    return selectFlows(this.graph, this.counter, flowRows, options);
  }

  title(host: number): string {
    return this.directory.title(host);
  }

  /** "a, b and 7 more", by address. */
  list(hosts: number[], limit = 3): string {
    return formatList(
      hosts.map((host, index) => (index < limit ? this.directory.label(host) : '')),
      limit,
    );
  }

  isDevice(host: number): boolean {
    return this.graph.hosts.kind[host] === HostKind.Device;
  }

  isGroup(host: number): boolean {
    return this.graph.hosts.kind[host] === HostKind.Group;
  }

  /** The name of an industrial protocol that the host answers, if any. */
  industrialServiceOf(host: number): string | null {
    const { flows } = this.graph.traffic;
    const flow = rowsOf(this.graph.flowsOfServer, host).find(
      (row) => flows.requests[row] > 0 && isIndustrial(flows.application[row]),
    );
    return flow === undefined ? null : serviceOf(this.graph.traffic, flow).name;
  }
}
