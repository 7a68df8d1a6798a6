// Who is to blame for a finding and who is not. Advice, indicators and containment all rest on this one division.
import type { Finding, Host } from './analysis.ts';
import type { FindingKind } from './attack-types.ts';

export type HostsById = ReadonlyMap<string, Host>;

export interface Parties {
  /** Single hosts that really sent the traffic. */
  senders: Host[];
  /** Crowds of made-up source addresses. */
  forged: Host[];
  /** Crowds of sources that are not known to be forged. */
  crowds: Host[];
  /** Servers that answered requests sent in the victim's name. */
  reflectors: Host[];
  /** Outside hosts that a local device reports or uploads to. */
  endpoints: Host[];
  /** Every other target. */
  targets: Host[];
}

/** Kinds whose outside target belongs to the attacker. A DNS tunnel's target is only the resolver. */
const CALLS_OUT: FindingKind[] = ['beacon', 'bulk-upload', 'icmp-tunnel'];

/** Floods that need no handshake, so that nothing vouches for an outside source address. */
const BLIND_FLOODS: FindingKind[] = ['syn-flood', 'tcp-flood', 'udp-flood', 'icmp-flood'];

const INDUSTRIAL = /\b(plc|rtu|ied|hmi|scada|outstation|modbus|dnp3|s7comm|iec[ -]?104|goose|ethernet\/ip)\b/i;

export const hostsById = (hosts: readonly Host[]): HostsById => new Map(hosts.map((host) => [host.id, host]));

export const isGateway = (host: Host): boolean => host.roles.some(({ role }) => /^gateway\b/i.test(role));

export const isIndustrial = (host: Host): boolean => host.roles.some(({ role }) => INDUSTRIAL.test(role));

export const mayBeForged = (finding: Finding, sender: Host): boolean =>
  sender.kind === 'remote' && BLIND_FLOODS.includes(finding.kind);

export function partiesOf(finding: Finding, hosts: HostsById): Parties {
  const lookUp = (ids: Iterable<string>): Host[] => [...ids].flatMap((id) => hosts.get(id) ?? []);
  const cards = lookUp(finding.sources).flatMap((host) => host.members?.sender ?? []);
  const parties: Parties = { senders: [], forged: [], crowds: [], reflectors: [], endpoints: [], targets: [] };
  for (const host of lookUp(new Set([...finding.sources, ...cards]))) {
    if (finding.kind === 'reflection' && !cards.includes(host.id)) parties.reflectors.push(host);
    // The source of a flood from made-up cards is only the first of them.
    else if (finding.kind === 'mac-flood') parties.forged.push(host);
    else if (host.members) parties[host.members.forged ? 'forged' : 'crowds'].push(host);
    else parties.senders.push(host);
  }
  const callsOut = CALLS_OUT.includes(finding.kind) && parties.senders.some((host) => host.kind === 'device');
  for (const host of lookUp(finding.targets)) {
    parties[callsOut && host.kind === 'remote' ? 'endpoints' : 'targets'].push(host);
  }
  return parties;
}
