import { FlowState } from '../../graph/flow-states.ts';
import { rowsOf } from '../../graph/groups.ts';
import { isIcmp } from '../../traffic/direction.ts';
import { ARP, Trait } from '../../traffic/traffic.ts';
import type { Scene } from '../detector.ts';
import { openingHalf, sum } from '../flows.ts';

/** The packets sent under an address, by whomever, that could have earned an echo reply or an ICMP error. */
function provocationsBy(scene: Scene, address: number): number {
  const { flows, addresses } = scene.graph.traffic;
  const halves = rowsOf(scene.groupsBy(flows.address, 2 * flows.count, addresses.count), address);
  return sum(halves, (half) => {
    const flow = half >> 1;
    const isWelcome =
      scene.graph.flowState[flow] === FlowState.Established && !(flows.traits[flow] & Trait.Unreachable);
    return flows.protocol[flow] >= ARP || (isWelcome && !isIcmp(flows.protocol[flow])) ? 0 : flows.packets[half];
  });
}

/** Whether a flow of echo replies or ICMP errors is far more than its receiver gave cause for. */
export function isUnprovoked(scene: Scene, flow: number): boolean {
  const { flows } = scene.graph.traffic;
  const half = openingHalf(scene.graph, flow);
  return flows.packets[half] >= 100 && flows.packets[half] > 2 * scene.once(provocationsBy, flows.address[half ^ 1]);
}
