import type { ArpTerm, IpTerm, Selector } from '../../../shared/selector.ts';
import { parseMac, parseNetwork } from '../../decode/address.ts';
import { Application } from '../../decode/application/applications.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { groupRows, rowsOf, rowsWhere, type Groups } from '../../graph/groups.ts';
import { echoPort, isClaim } from '../../traffic/direction.ts';
import { addressesWithSamples } from '../../traffic/stand-ins.ts';
import { ARP, CLIENT, SERVER, Statement, Trait, type Traffic } from '../../traffic/traffic.ts';
import { addressTest, endpointTest } from './endpoints.ts';

export interface FrameCount {
  frames: number;
  bytes: number;
}

/**
 * Counts what a selector selects from the flows, without reading the capture again.
 * It works on halves: `2 * flow + side`, all that one end of a flow sent. The terms of a selector must not overlap.
 */
export class FrameCounter {
  readonly hasTunnels: boolean;
  private readonly traffic: Traffic;
  private readonly words: Int32Array;
  private halvesByAddress: Groups | undefined;
  private domainsByClient: Groups | undefined;
  private readonly flowsCarrying: { goose?: number[]; ndp?: number[] } = {};
  private hasUnknownPorts: boolean | undefined;

  constructor(traffic: Traffic) {
    this.traffic = traffic;
    this.hasTunnels = traffic.statements.kind.includes(Statement.Tunnel);
    this.words = addressesWithSamples(traffic);
  }

  /** `isCounted` keeps out the flows of other sites, where the same addresses are other devices. */
  count(selector: Selector, isCounted?: (flow: number) => boolean): FrameCount {
    const total = { frames: 0, bytes: 0 };
    const add = (halves: number[], synOnly: boolean): void =>
      this.addHalves(isCounted ? halves.filter((half) => isCounted(half >> 1)) : halves, synOnly, total);
    for (const term of selector) {
      if (term.kind === 'ip' && term.domain !== undefined) this.addDomain(term, total, isCounted);
      else if (term.kind === 'ip') add(this.ipHalves(term), term.synOnly === true);
      else if (term.kind === 'arp') add(this.arpHalves(term), false);
      else add(this.etherHalves(term.sourceMac, term.protocol), false);
    }
    return total;
  }

  /** Wireshark shows ports on a datagram's last fragment and we on its first, so a term must then leave them out. */
  meetsFragments(term: IpTerm): boolean {
    const { traits, count } = this.traffic.flows;
    const unknownPorts = (half: number): boolean => (traits[half >> 1] & (Trait.Fragmented | Trait.NoPorts)) !== 0;
    this.hasUnknownPorts ??= rowsWhere(count, (flow) => unknownPorts(2 * flow)).length > 0;
    return this.hasUnknownPorts && this.ipHalves(term).some(unknownPorts);
  }

  private addHalves(halves: number[], synOnly: boolean, total: FrameCount): void {
    const { flows } = this.traffic;
    for (const half of halves) {
      const frames = synOnly
        ? flows.syns[half] + flows.duplicateSyns[half]
        : flows.packets[half] + flows.duplicates[half];
      total.frames += frames;
      if (flows.packets[half] > 0) total.bytes += Math.round((flows.bytes[half] * frames) / flows.packets[half]);
    }
  }

  private addDomain(term: IpTerm, total: FrameCount, isCounted?: (flow: number) => boolean): void {
    const { domains, texts, addresses } = this.traffic;
    const isServer = addressTest(term.destinations);
    this.domainsByClient ??= groupRows(domains.client, domains.count, addresses.count);
    for (const client of this.rowsNamedBy(term.sources) ?? []) {
      for (const row of rowsOf(this.domainsByClient, client)) {
        if (texts[domains.domain[row]] !== term.domain || !isServer(this.words, domains.server[row] * 4)) continue;
        if (isCounted?.(domains.firstFlow[row]) === false) continue;
        total.frames += domains.frames[row];
        total.bytes += domains.bytes[row];
      }
    }
  }

  private ipHalves(term: IpTerm): number[] {
    const { flows } = this.traffic;
    const matchesEnds = endpointTest(term);
    return this.halvesTouching(term.sources, term.destinations, (half) => {
      const protocol = flows.protocol[half >> 1];
      if (protocol >= ARP || (term.protocol !== undefined && protocol !== term.protocol)) return false;
      if (term.tunnels === 'outside' && flows.traits[half >> 1] & Trait.Tunnelled) return false;
      if (term.echoOnly && flows.port[half | SERVER] !== echoPort(protocol)) return false;
      const hasPorts =
        (protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp) && !(flows.traits[half >> 1] & Trait.NoPorts);
      const sourcePort = hasPorts ? flows.port[half] : -1;
      const destinationPort = hasPorts ? flows.port[half ^ 1] : -1;
      return matchesEnds(this.words, flows.address[half] * 4, flows.address[half ^ 1] * 4, sourcePort, destinationPort);
    });
  }

  private arpHalves(term: ArpTerm): number[] {
    const { flows } = this.traffic;
    const isSender = addressTest(term.senderAddresses);
    const isTarget = addressTest(term.targetAddresses);
    const isFromCard = this.cardTest(term.senderMac);
    return this.halvesTouching(
      term.senderAddresses,
      term.targetAddresses,
      (half) =>
        flows.protocol[half >> 1] === ARP &&
        isFromCard(half) &&
        isSender(this.words, flows.address[half] * 4) &&
        isTarget(this.words, flows.address[half ^ 1] * 4),
    );
  }

  private etherHalves(mac: string, wanted: 'goose' | 'ndp'): number[] {
    const { flows } = this.traffic;
    const isFromCard = this.cardTest(mac);
    const isWanted = (flow: number): boolean =>
      wanted === 'goose'
        ? flows.application[flow] === Application.Goose
        : flows.protocol[flow] !== ARP && isClaim(flows.protocol[flow], flows.port[2 * flow + SERVER]);
    this.flowsCarrying[wanted] ??= rowsWhere(flows.count, isWanted);
    return this.flowsCarrying[wanted].map((flow) => 2 * flow + CLIENT).filter(isFromCard);
  }

  private cardTest(text: string): (half: number) => boolean {
    const { flows, paths, macs } = this.traffic;
    const [high, low] = Int32Array.from(parseMac(text));
    return (half) => {
      const at = paths.sourceMac[flows.path[half]] * 4;
      return flows.path[half] !== 0 && macs.keys[at] === high && macs.keys[at + 1] === low;
    };
  }

  /** Looks only at the flows of whichever list names single addresses and has the fewer flows. */
  private halvesTouching(
    sources: string[] | undefined,
    destinations: string[] | undefined,
    test: (half: number) => boolean,
  ): number[] {
    const { flows, addresses } = this.traffic;
    const groups = (this.halvesByAddress ??= groupRows(flows.address, flows.count * 2, addresses.count));
    const size = (lists: Int32Array[]): number => lists.reduce((sum, list) => sum + list.length, 0);
    const [anchors = [groups.rows]] = [sources, destinations]
      .map((list) => this.rowsNamedBy(list)?.map((address) => rowsOf(groups, address)))
      .filter((lists) => lists !== undefined)
      .sort((a, b) => size(a) - size(b));
    const visited = new Uint8Array(anchors.length > 1 || anchors[0] === groups.rows ? flows.count : 0);
    const halves: number[] = [];
    for (const list of anchors) {
      for (let at = 0; at < list.length; at++) {
        const half = list[at];
        const isLoop = half & 1 && flows.address[half] === flows.address[half ^ 1];
        if (isLoop || (visited.length > 0 && visited[half >> 1])) continue;
        if (visited.length > 0) visited[half >> 1] = 1;
        if (test(half)) halves.push(half);
        if (test(half ^ 1)) halves.push(half ^ 1);
      }
    }
    return halves;
  }

  /** Undefined unless the list is all single addresses. */
  private rowsNamedBy(list: string[] | undefined): number[] | undefined {
    if (!list || list.some((text) => text.includes('/'))) return undefined;
    return list.flatMap((text) => this.traffic.addresses.findAll(parseNetwork(text).words, 0));
  }
}
