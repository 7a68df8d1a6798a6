import type { Finding } from '../../../shared/analysis.ts';
import { isAlert } from '../../../shared/attack-types.ts';
import type { Measure } from '../../../shared/containment.ts';
import { formatBytes, formatList, plural } from '../../../shared/format.ts';
import type { IpTerm } from '../../../shared/selector.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { findingFlowTest } from '../../queries/finding-flows.ts';
import { hostAt } from '../../results/host-at.ts';
import { ARP } from '../../traffic/traffic.ts';
import type { TrafficIndex } from '../traffic-index.ts';
import { familiesOf, type Block } from './block.ts';

type Account = Pick<Measure, 'cuts' | 'account'>;

const NAMED = 3;
const DNS_PORT = 53;

function termsOf(block: Block): IpTerm[] {
  const { protocol, sourcePort, destinationPort, synOnly } = block;
  return familiesOf(block).map(({ version }) => ({
    kind: 'ip',
    sources: block.sources,
    destinations: block.destinations,
    protocol:
      protocol &&
      { tcp: IpProtocol.Tcp, udp: IpProtocol.Udp, icmp: version === 4 ? IpProtocol.Icmp : IpProtocol.Icmpv6 }[protocol],
    sourcePorts: sourcePort === undefined ? undefined : [sourcePort],
    destinationPorts: destinationPort === undefined ? undefined : [destinationPort],
    synOnly,
  }));
}

/** Tells what a block would cut besides attacks. */
export class OrdinaryTraffic {
  readonly #index: TrafficIndex;
  readonly #accounts = new Map<string, Account>();
  readonly #inAlert: Uint8Array;
  /** Hosts whose DNS flows are in an alert. Flows keep no names, so their ordinary lookups are in it too. */
  readonly #misuseDns = new Set<string>();

  constructor(index: TrafficIndex) {
    this.#index = index;
    this.#inAlert = new Uint8Array(index.result.tables.flows.link.length);
    for (const finding of index.result.analysis.findings) {
      // What is merely unusual may be all that a host does, and a master's commands share its polling connection.
      const isMaster = (id: string): boolean =>
        index.hosts.get(id)?.roles.some(({ role }) => role === 'SCADA master') ?? false;
      const isMixed =
        finding.type === 'unusual-flow' || (finding.type === 'protocol-abuse' && finding.sources.some(isMaster));
      if (isAlert(finding) && !isMixed) this.#mark(finding);
    }
  }

  /** `senders` and `receivers` are the ids of the hosts that the block names; either may be empty. */
  cutBy(block: Block, finding: Finding, senders: string[], receivers: string[]): Account {
    const key = JSON.stringify([block, senders, receivers]);
    const known = this.#accounts.get(key);
    if (known) return known;
    const { result } = this.#index;
    const isolates = !block.destinations && !block.protocol;
    const matches = findingFlowTest(result, {
      ...finding,
      selector: termsOf(block),
      sources: senders,
      targets: receivers,
    });
    const flows = [...new Set(block.domain ? [] : this.#fewerFlows(senders, receivers))].filter(
      (flow) => !this.#inAlert[flow] && result.tables.flows.protocol[flow] !== ARP && (isolates || matches(flow)),
    );
    const account = this.#describe(block, flows, senders.length ? senders : receivers);
    if ((isolates || block.destinationPort === DNS_PORT) && senders.some((id) => this.#misuseDns.has(id))) {
      account.account += " It would stop the sender's ordinary DNS lookups too, which are not counted here.";
    }
    this.#accounts.set(key, account);
    return account;
  }

  #fewerFlows(...sides: string[][]): number[] {
    const lists = sides.filter((side) => side.length).map((side) => side.map((id) => this.#index.flowsOf(id)));
    const size = (side: number[][]): number => side.reduce((total, flows) => total + flows.length, 0);
    return lists.sort((first, second) => size(first) - size(second))[0]?.flat() ?? [];
  }

  #mark(finding: Finding): void {
    const { sources, targets } = finding;
    const { flows, links } = this.#index.result.tables;
    const matches = findingFlowTest(this.#index.result, finding);
    const crowds = new Set(
      [...sources, ...targets].filter((id) => this.#index.hosts.get(id)?.members).map((id) => this.#index.rowOf(id)),
    );
    const culprits = new Set(sources.map((id) => this.#index.rowOf(id)));
    const touches = (hosts: Set<number>, flow: number): boolean =>
      hosts.has(links.source[flows.link[flow]]) || hosts.has(links.target[flows.link[flow]]);
    // A flood's filter can select its target's real clients too, so a flow must also have a source at one end.
    for (const flow of this.#fewerFlows(sources, targets.length === 1 && !crowds.size ? targets : [])) {
      if (touches(crowds, flow) || (touches(culprits, flow) && matches(flow))) this.#inAlert[flow] = 1;
    }
    if (finding.selector.some((term) => term.kind === 'ip' && term.domain))
      for (const id of sources) this.#misuseDns.add(id);
  }

  #describe(block: Block, hit: number[], named: string[]): Account {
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
