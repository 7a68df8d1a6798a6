import type { Finding } from '../../../shared/analysis.ts';
import { isAlert } from '../../../shared/attack-types.ts';
import type { Measure } from '../../../shared/containment.ts';
import { formatBytes, formatList, plural } from '../../../shared/format.ts';
import { inNetwork, parseNetwork } from '../../decode/address.ts';
import { hostAt } from '../../results/host-at.ts';
import type { AnalysisTables } from '../../results/tables.ts';
import type { TrafficIndex } from '../traffic-index.ts';
import type { Block } from './block.ts';

const PROTOCOL_NUMBERS = { tcp: [6], udp: [17], icmp: [1, 58] };
const NAMED = 3;

interface FlowPattern {
  sources?: string[];
  destinations?: string[];
  protocols?: number[];
  sourcePorts?: number[];
  destinationPorts?: number[];
  /** Whether it may also be the server that sends. */
  eitherWay: boolean;
}

function flowMatcher({ flows, addresses }: AnalysisTables, pattern: FlowPattern): (flow: number) => boolean {
  const within = (texts: string[] | undefined): ((address: number) => boolean) => {
    const networks = texts?.map(parseNetwork);
    return (address) => !networks || networks.some((network) => inNetwork(network, addresses.words, address * 4));
  };
  const [isSource, isDestination] = [within(pattern.sources), within(pattern.destinations)];
  const among = (values: number[] | undefined, value: number): boolean => !values || values.includes(value);
  const sends = (from: number, fromPort: number, to: number, toPort: number): boolean =>
    among(pattern.sourcePorts, fromPort) &&
    among(pattern.destinationPorts, toPort) &&
    isSource(from) &&
    isDestination(to);
  const { clientAddress, clientPort, serverAddress, serverPort, protocol } = flows;
  return (flow) =>
    among(pattern.protocols, protocol[flow]) &&
    (sends(clientAddress[flow], clientPort[flow], serverAddress[flow], serverPort[flow]) ||
      (pattern.eitherWay && sends(serverAddress[flow], serverPort[flow], clientAddress[flow], clientPort[flow])));
}

/** Tells what a block would cut besides attacks. */
export class OrdinaryTraffic {
  readonly #index: TrafficIndex;
  readonly #accounts = new Map<string, Pick<Measure, 'cuts' | 'account'>>();
  readonly #inAlert: Uint8Array;

  constructor(index: TrafficIndex) {
    this.#index = index;
    this.#inAlert = new Uint8Array(index.result.tables.flows.link.length);
    for (const finding of index.result.analysis.findings) {
      // What is merely unusual about a host may be all that it does, so that still counts as its ordinary traffic.
      if (isAlert(finding) && finding.type !== 'unusual-flow') this.#mark(finding);
    }
  }

  /** `senders` and `receivers` are the ids of the hosts that the block names; either may be empty. */
  cutBy(block: Block, senders: string[], receivers: string[]): Pick<Measure, 'cuts' | 'account'> {
    const key = JSON.stringify([block, senders, receivers]);
    const known = this.#accounts.get(key);
    if (known) return known;
    const matches = flowMatcher(this.#index.result.tables, {
      sources: block.sources,
      destinations: block.destinations,
      protocols: block.protocol && PROTOCOL_NUMBERS[block.protocol],
      sourcePorts: block.sourcePort === undefined ? undefined : [block.sourcePort],
      destinationPorts: block.destinationPort === undefined ? undefined : [block.destinationPort],
      eitherWay: !block.synOnly,
    });
    const candidates = new Set(block.domain ? [] : this.#fewerFlows(senders, receivers));
    const flows = [...candidates].filter((flow) => !this.#inAlert[flow] && matches(flow));
    const account = this.#describe(block, flows, senders.length ? senders : receivers);
    this.#accounts.set(key, account);
    return account;
  }

  #fewerFlows(...sides: string[][]): number[] {
    const lists = sides.filter((side) => side.length).map((side) => side.map((id) => this.#index.flowsOf(id)));
    const size = (side: number[][]): number => side.reduce((total, flows) => total + flows.length, 0);
    return lists.sort((first, second) => size(first) - size(second))[0]?.flat() ?? [];
  }

  #mark({ sources, targets, selector }: Finding): void {
    const { tables } = this.#index.result;
    const matchers = selector.flatMap((term) =>
      term.kind === 'ip'
        ? flowMatcher(tables, {
            ...term,
            protocols: term.protocol === undefined ? undefined : [term.protocol],
            eitherWay: !term.synOnly,
          })
        : [],
    );
    const crowds = new Set(
      [...sources, ...targets].filter((id) => this.#index.hosts.get(id)?.members).map((id) => this.#index.rowOf(id)),
    );
    for (const flow of this.#fewerFlows(sources, targets.length === 1 && !crowds.size ? targets : [])) {
      const link = tables.flows.link[flow];
      const ofCrowd = crowds.has(tables.links.source[link]) || crowds.has(tables.links.target[link]);
      if (ofCrowd || matchers.some((matches) => matches(flow))) this.#inAlert[flow] = 1;
    }
  }

  #describe(block: Block, hit: number[], named: string[]): Pick<Measure, 'cuts' | 'account'> {
    const { result } = this.#index;
    const { flows, links, texts } = result.tables;
    const own = new Set(named.map((id) => this.#index.rowOf(id)));
    const cuts = { flows: hit.length, packets: 0, bytes: 0 };
    const [services, peers] = [new Map<number, number>(), new Map<number, number>()];
    for (const flow of hit) {
      const packets = flows.packetsOut[flow] + flows.packetsIn[flow];
      const link = flows.link[flow];
      const peer = own.has(links.source[link]) ? links.target[link] : links.source[link];
      cuts.packets += packets;
      cuts.bytes += flows.bytesOut[flow] + flows.bytesIn[flow];
      services.set(flows.protocolName[flow], (services.get(flows.protocolName[flow]) ?? 0) + packets);
      peers.set(peer, (peers.get(peer) ?? 0) + packets);
    }
    if (block.domain)
      return { cuts, account: 'It would cut only DNS questions about this domain, all of which are in the finding.' };
    if (!hit.length) return { cuts, account: 'It would cut no ordinary conversation in this capture.' };
    const busiest = (counts: Map<number, number>, name: (key: number) => string): string => {
      const keys = [...counts].sort((first, second) => second[1] - first[1]).map(([key]) => key);
      return formatList(
        keys.map((key, rank) => (rank < NAMED ? name(key) : '')),
        NAMED,
      );
    };
    const account =
      `It would also ${block.rate ? 'slow, while the flood lasts,' : 'cut'} ${plural(cuts.flows, 'ordinary conversation')} in this capture ` +
      `(${plural(cuts.packets, 'packet')}, ${formatBytes(cuts.bytes)}): ${busiest(services, (text) => texts[text])}, ` +
      `with ${busiest(peers, (row) => hostAt(result, row).label)}.`;
    return { cuts, account };
  }
}
