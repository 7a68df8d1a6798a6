import { IpProtocol } from '../../decode/packet.ts';
import type { DeviceGraph } from '../../graph/device-graph.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { groupBy } from '../flows.ts';

/** A scanner's retries and version probes follow its first probe sooner than this. */
const ROUND_SECONDS = 9;
/** An intruder comes back once, to what it found open. */
const LEAST_CONNECTIONS = 3;
const LEAST_SHARE_UP = 0.7;

/** A scanner searches, and mostly in vain. A monitor knows who is there, and comes back to them. */
export function isMonitoring({ traffic: { flows } }: DeviceGraph, rows: number[]): boolean {
  const isUp = (flow: number): boolean =>
    flows.protocol[flow] === IpProtocol.Tcp
      ? (flows.traits[flow] & Trait.Accepted) !== 0 ||
        (flows.syns[2 * flow] > 0 && (flows.traits[flow] & Trait.Acknowledged) !== 0)
      : flows.packets[2 * flow + SERVER] > 0;
  const addressOf = (flow: number): number => flows.address[2 * flow + SERVER];
  const up = rows.filter(isUp);
  if (up.length * 2 < rows.length || rows.some((flow) => flows.traits[flow] & Trait.Folded)) return false;
  // All pings to one host are one flow, and the end of a connection is no further check.
  const latestCheck = (flow: number): number =>
    flows.protocol[flow] === IpProtocol.Tcp ? flows.start[flow] : flows.end[flow];
  const revisited = [...groupBy(up, addressOf).values()].filter(
    (own) =>
      latestCheck(own.at(-1)!) - flows.start[own[0]] >= ROUND_SECONDS &&
      (flows.protocol[own[0]] !== IpProtocol.Tcp || own.length >= LEAST_CONNECTIONS),
  );
  return revisited.length >= LEAST_SHARE_UP * groupBy(rows, addressOf).size;
}
