import { FlowState } from '../../graph/flow-states.ts';
import { rowsOf } from '../../graph/groups.ts';
import { isIcmp } from '../../traffic/direction.ts';
import { ARP, Trait } from '../../traffic/traffic.ts';
import type { Scene } from '../detector.ts';
import { openingHalf, sum } from '../flows.ts';

function halvesOf(scene: Scene, address: number): Int32Array {
  const { flows, addresses } = scene.graph.traffic;
  return rowsOf(scene.groupsBy(flows.address, 2 * flows.count, addresses.count), address);
}

function isSentAnything(scene: Scene, address: number): boolean {
  const { flows } = scene.graph.traffic;
  return halvesOf(scene, address).some((half) => flows.protocol[half >> 1] < ARP && flows.packets[half ^ 1] > 0);
}

/** The packets sent under an address, by whomever, that could have earned an echo reply or an ICMP error. */
function provocationsBy(scene: Scene, address: number): number {
  const { flows } = scene.graph.traffic;
  return sum(halvesOf(scene, address), (half) => {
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
  if (flows.packets[half] < 100 || flows.packets[half] <= 2 * scene.once(provocationsBy, flows.address[half ^ 1]))
    return false;
  // A capture of one direction shows the victim of a ping flood replying to nothing.
  return (flows.traits[flow] & Trait.Reaction) !== 0 || scene.once(isSentAnything, flows.address[half]);
}
