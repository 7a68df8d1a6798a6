import { ArpOperation, Statement, type Traffic } from '../traffic/traffic.ts';
import type { Cards } from './cards.ts';
import type { Hosts } from './hosts.ts';

/** The hosts whose cards route. One that is handed others' packets only because it lied over ARP is no gateway. */
export function findGateways({ paths, statements }: Traffic, { isRouter, ownerOf }: Cards, hosts: Hosts): Set<number> {
  const posesAsRouter = new Set<number>();
  for (let path = 1; path < paths.count; path++) {
    const owner = ownerOf[paths.source[path]];
    const isFalse = paths.arpOperation[path] === ArpOperation.Reply && owner !== paths.sourceMac[path];
    if (isFalse && isRouter[owner] && paths.packets[path] >= 3) posesAsRouter.add(paths.sourceMac[path]);
  }
  const gateways = new Set<number>();
  isRouter.forEach((routes, mac) => {
    if (routes && hosts.ofMac[mac] >= 0 && !posesAsRouter.has(mac)) gateways.add(hosts.ofMac[mac]);
  });
  if (gateways.size > 0) return gateways;
  for (let row = 0; row < statements.count; row++) {
    const router =
      statements.kind[row] === Statement.DhcpOffer && statements.value[row]
        ? hosts.ofAddress[statements.value[row]]
        : -1;
    if (router >= 0) return gateways.add(router);
  }
  return gateways;
}
