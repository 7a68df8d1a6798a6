import { FLOW_STATES, HOST_KINDS, type AnalysisTables } from '../results/tables.ts';
import { ARP } from '../traffic/traffic.ts';

const GROUP = HOST_KINDS.indexOf('group');

/**
 * An index into `FLOW_STATES`, or one past its end for a flow that has no state: a multicast is not answered, and an
 * ARP reply is a flow of its own, so "unanswered" would mislead.
 */
export const stateOfFlow = ({ flows, links, hosts }: AnalysisTables, flow: number): number =>
  flows.protocol[flow] === ARP || hosts.kind[links.target[flows.link[flow]]] === GROUP
    ? FLOW_STATES.length
    : flows.state[flow];
