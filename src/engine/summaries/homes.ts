// Decides which site each address belongs to.
import { buildDeviceGraph, type DeviceGraph, type NetworkOptions } from '../graph/device-graph.ts';
import { Scope } from '../graph/scope.ts';
import { hasPorts } from '../graph/services.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { SERVER, type Traffic } from '../traffic/traffic.ts';

const SEVERAL = -1;

/**
 * For each site's addresses, the number of the site that they belong to, or 0 for an outside host, which is one
 * everywhere. An address stays with the site that saw it unless it is public, or its card is at one other site alone
 * and that site saw the same conversation.
 */
export function homesOf(sites: Traffic[], options: NetworkOptions): Int32Array[] {
  const graphs = sites.map((traffic) => buildDeviceGraph(traffic, options));
  const everywhere = new KeyIndex();
  const numbers = sites.map(({ addresses }) =>
    new Int32Array(addresses.count).map((_, address) => everywhere.intern(addresses.keys, address * 4)),
  );
  const cardAt = new Int32Array(everywhere.count);
  graphs.forEach(({ cards }, site) =>
    numbers[site].forEach((number, address) => {
      if (cards.bindingOf[address] >= 0) cardAt[number] = cardAt[number] === 0 ? site + 1 : SEVERAL;
    }),
  );

  const homes = graphs.map((graph, site) =>
    numbers[site].map((number, address) => (isOutside(graph, address) ? Math.max(0, cardAt[number]) : site + 1)),
  );

  const conversations = new KeyIndex();
  function eachEnd(visit: (site: number, address: number, home: number, key: (site: number) => Key) => void): void {
    sites.forEach((traffic, site) => {
      const { flows } = traffic;
      for (let half = 0; half < flows.count * 2; half++) {
        const address = flows.address[half];
        const [own, other] = [numbers[site][address], numbers[site][flows.address[half ^ 1]]];
        if (cardAt[own] <= 0 || graphs[site].scopes[address] !== Scope.Private) continue;
        const ports = hasPorts(traffic, half >> 1)
          ? (flows.port[half] << 16) | flows.port[half ^ 1]
          : flows.port[half | SERVER];
        visit(site, address, cardAt[own], (at) => [own, other, ports, (at << 9) | flows.protocol[half >> 1]]);
      }
    });
  }
  eachEnd((site, _, home, key) => home === site + 1 && conversations.add(...key(home)));
  eachEnd((site, address, home, key) => {
    const isRouted = !graphs[site].cards.isOnLink[address] && conversations.findWords(...key(home)) >= 0;
    if (isRouted) homes[site][address] = home;
  });
  return homes;
}

type Key = [number, number, number, number];

/** The addresses that a flood forges or a sweep tries are nobody's, so they tie no sites together. */
function isOutside({ scopes, cards, hosts }: DeviceGraph, address: number): boolean {
  return (
    scopes[address] === Scope.Public && cards.bindingOf[address] < 0 && !hosts.gatherings.has(hosts.ofAddress[address])
  );
}
