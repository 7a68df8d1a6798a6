import type { ControlLink, ControlLoad } from '../../../shared/analysis.ts';
import { APPLICATION_NAMES } from '../../decode/application/applications.ts';
import { describeOperation, type Operation } from '../../decode/application/operations.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { rowsWhere } from '../../graph/groups.ts';
import { hostId } from '../../graph/hosts.ts';
import { endsOfOperation } from '../../graph/operations.ts';
import { spanOfRows } from '../activity.ts';
import { distinct, groupBy, sum } from '../flows.ts';

/** One function that a client used, summed over its flows and units. */
export interface Command extends Operation {
  code: number;
  requests: number;
  errors: number;
  /** Rows of `traffic.operations`, the earliest first. */
  rows: number[];
}

/** All that one client asked of one outstation in one industrial protocol. */
export interface Conversation {
  client: number;
  /** The host whose address the client used, where the client is another card; else -1. */
  posesAs: number;
  server: number;
  application: number;
  commands: Command[];
  requests: number;
  flows: number[];
  start: number;
  end: number;
}

export function conversationsOf(graph: DeviceGraph): Conversation[] {
  const { operations, flows } = graph.traffic;
  const { hosts, cards } = graph;
  const addressOwner = (row: number): number => endsOfOperation(graph, row)[0];
  const receiverOf = (row: number): number => endsOfOperation(graph, row)[1];
  function senderOf(row: number): number {
    const [mac, owner] = [operations.mac[row], addressOwner(row)];
    const isOtherCard =
      hosts.mac[owner] !== 0 &&
      mac !== hosts.mac[owner] &&
      !graph.gateways.has(hosts.ofMac[mac]) &&
      !cards.isRouter[mac];
    return isOtherCard && hosts.ofMac[mac] >= 0 ? hosts.ofMac[mac] : owner;
  }
  const sound = rowsWhere(operations.count, (row) => graph.flowClient[operations.flow[row]] >= 0);
  const keyOf = (row: number): string =>
    `${senderOf(row)} ${receiverOf(row)} ${flows.application[operations.flow[row]]}`;
  return [...groupBy(sound, keyOf).values()].map((rows) => {
    const [first] = rows;
    const application = flows.application[operations.flow[first]];
    return {
      client: senderOf(first),
      posesAs: senderOf(first) === addressOwner(first) ? -1 : addressOwner(first),
      server: receiverOf(first),
      application,
      commands: [...groupBy(rows, (row) => operations.code[row])].map(([code, own]) => {
        const requests = sum(own, (row) => operations.requests[row]);
        // A refusal that TCP has to send again is still one refusal.
        const errors = Math.min(
          requests,
          sum(own, (row) => operations.errors[row]),
        );
        return { ...describeOperation(application, code), code, requests, errors, rows: own };
      }),
      requests: sum(rows, (row) => operations.requests[row]),
      flows: distinct(rows, (row) => operations.flow[row]),
      ...spanOfRows(operations, rows),
    };
  });
}

const LINK_LIMIT = 2000;

export function loadOf({ traffic }: DeviceGraph, { commands, flows, start, end }: Conversation): ControlLoad {
  const polls = Math.max(0, ...commands.filter(({ effect }) => effect === 'read').map(({ requests }) => requests));
  return {
    bytes: sum(flows, (flow) => traffic.flows.bytes[2 * flow] + traffic.flows.bytes[2 * flow + 1]),
    seconds: end - start,
    pollSeconds: polls >= 5 && end > start ? (end - start) / (polls - 1) : null,
  };
}

export function controlLinksOf(
  graph: DeviceGraph,
  conversations: Conversation[],
  baselineOf: (conversation: Conversation) => ControlLink['baseline'],
): ControlLink[] {
  const { operations } = graph.traffic;
  return conversations
    .toSorted((a, b) => b.requests - a.requests)
    .slice(0, LINK_LIMIT)
    .map((conversation) => {
      const { client, server, application, commands, start, end } = conversation;
      const { bytes, pollSeconds } = loadOf(graph, conversation);
      return {
        master: hostId(graph, client),
        outstation: hostId(graph, server),
        protocol: APPLICATION_NAMES[application],
        operations: commands
          .map(({ name, effect, requests, errors, rows }) => ({
            name,
            effect,
            requests,
            errors,
            firstFrame: operations.firstFrame[rows[0]],
          }))
          .sort((a, b) => b.requests - a.requests),
        bytes,
        start,
        end,
        pollSeconds,
        baseline: baselineOf(conversation),
      };
    });
}
