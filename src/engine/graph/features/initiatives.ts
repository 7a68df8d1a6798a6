// Who started what. A host is judged by these flows alone, so a victim's replies are never held against it.
import { IpProtocol, TcpFlag } from '../../decode/packet.ts';
import { ARP, ArpOperation, CLIENT, SERVER, Trait } from '../../traffic/traffic.ts';
import { arpRequestCounts } from '../bindings.ts';
import type { DeviceGraph } from '../device-graph.ts';
import { groupRows, rowsOf, type Groups } from '../groups.ts';
import { HostKind } from '../hosts.ts';

/** An initiative is a link as one end started it: `2 * link + CLIENT` or `2 * link + SERVER`. */
export interface Initiatives {
  flows: Groups;
  ofHost: Groups;
  /** By initiative: the host at the other end. */
  peer: Int32Array;
  /** By host: how many hosts start conversations with it. */
  clients: Int32Array;
  /** By sender: the crowds whose addresses it forged. */
  forgedCrowds: Map<number, number[]>;
}

export function findInitiatives(graph: DeviceGraph): Initiatives {
  const { links, hosts, flowLink } = graph;
  const flowCount = graph.traffic.flows.count;
  const startingSide = startingSideFinder(graph);
  const initiativeOfFlow = new Int32Array(flowCount).fill(-1);
  const starter = new Int32Array(2 * links.count).fill(-1);
  const peer = new Int32Array(2 * links.count);
  const clients = new Int32Array(hosts.count);
  for (let flow = 0; flow < flowCount; flow++) {
    const link = flowLink[flow];
    const side = link < 0 ? NOBODY : startingSide(flow);
    if (side === NOBODY) continue;
    const initiative = (initiativeOfFlow[flow] = 2 * link + side);
    if (starter[initiative] >= 0) continue;
    starter[initiative] = side === CLIENT ? links.client[link] : links.server[link];
    peer[initiative] = side === CLIENT ? links.server[link] : links.client[link];
    clients[peer[initiative]]++;
  }
  const forgedCrowds = new Map<number, number[]>();
  for (const [crowd, { sender }] of hosts.gatherings) {
    if (sender >= 0) forgedCrowds.set(sender, [...(forgedCrowds.get(sender) ?? []), crowd]);
  }
  return {
    flows: groupRows(initiativeOfFlow, flowCount, starter.length),
    ofHost: groupRows(starter, starter.length, hosts.count),
    peer,
    clients,
    forgedCrowds,
  };
}

/** A host's own initiatives, and those of the crowds that it forged. */
export function initiativesOf({ ofHost, forgedCrowds }: Initiatives, host: number): Int32Array {
  const crowds = forgedCrowds.get(host);
  return crowds
    ? Int32Array.from([host, ...crowds].flatMap((each) => [...rowsOf(ofHost, each)]))
    : rowsOf(ofHost, host);
}

const NOBODY = -1;
/** A flow of no more resets than this, and nothing else, answers packets that the capture missed. */
const MOST_RESETS = 8;

function startingSideFinder({ traffic, hosts, flowClient, flowServer }: DeviceGraph): (flow: number) => number {
  const { flows } = traffic;
  const arpRequests = arpRequestCounts(traffic);
  return (flow) => {
    const traits = flows.traits[flow];
    const sent = flows.packets[2 * flow + CLIENT];
    const isReset = (flows.flags[2 * flow + CLIENT] & ~TcpFlag.Ack) === TcpFlag.Rst && sent <= MOST_RESETS;
    if (traits & Trait.Reaction || isReset) return hosts.kind[flowClient[flow]] === HostKind.Crowd ? CLIENT : NOBODY;
    if (traits & Trait.ServerFirst) {
      // Answers that nobody asked for, as reflectors send them, are their sender's doing.
      if (hosts.kind[flowServer[flow]] === HostKind.Crowd) return SERVER;
      if (sent === 0) return flows.protocol[flow] === IpProtocol.Tcp ? NOBODY : SERVER;
    }
    if (flows.protocol[flow] === ARP && flows.port[2 * flow + SERVER] === ArpOperation.Reply) {
      const asked = arpRequests(flows.address[2 * flow + SERVER], flows.address[2 * flow + CLIENT]);
      if (sent <= 2 * asked) return NOBODY;
    }
    return sent > 0 ? CLIENT : NOBODY;
  };
}
