import { hostsById, type HostsById } from '../../shared/parties.ts';
import { detailedHosts } from '../queries/lookup.ts';
import type { AnalysisResult } from '../results/tables.ts';

/** Finds a host's links and flows without a pass over the tables for each finding. */
export class TrafficIndex {
  readonly result: AnalysisResult;
  readonly hosts: HostsById;
  #links?: Map<number, number[]>;
  #flows?: Map<number, number[]>;

  constructor(result: AnalysisResult) {
    this.result = result;
    this.hosts = hostsById(result.analysis.hosts);
  }

  rowOf(hostId: string): number {
    return detailedHosts(this.result).get(hostId)?.row ?? -1;
  }

  /** The links at either end of which the host is, busiest first. */
  linksOf(hostId: string): number[] {
    const { packets } = this.result.tables.links;
    if (!this.#links) {
      this.#links = this.#byHost(packets.length, (link) => link);
      for (const links of this.#links.values()) links.sort((first, second) => packets[second] - packets[first]);
    }
    return this.#links.get(this.rowOf(hostId)) ?? [];
  }

  flowsOf(hostId: string): number[] {
    const { link } = this.result.tables.flows;
    this.#flows ??= this.#byHost(link.length, (flow) => link[flow]);
    return this.#flows.get(this.rowOf(hostId)) ?? [];
  }

  #byHost(count: number, linkOf: (item: number) => number): Map<number, number[]> {
    const { source, target } = this.result.tables.links;
    const lists = new Map([...detailedHosts(this.result).values()].map(({ row }) => [row, [] as number[]]));
    for (let item = 0; item < count; item++) {
      const link = linkOf(item);
      lists.get(source[link])?.push(item);
      if (target[link] !== source[link]) lists.get(target[link])?.push(item);
    }
    return lists;
  }
}
