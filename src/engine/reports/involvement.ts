// Who and what a finding involves, beyond its own lists of sources and targets.
import { isIPv6 } from 'node:net';
import type { Finding, Host } from '../../shared/analysis.ts';
import { canonicalAddress } from '../../shared/identifiers.ts';
import { isGateway, mayBeForged, partiesOf } from '../../shared/parties.ts';
import { hostAt } from '../results/host-at.ts';
import type { Observable, Party } from './schema.ts';
import type { TrafficIndex } from './traffic-index.ts';

const MAX_CLIENTS = 3;
const MAX_FAR_GATEWAYS = 3;
const LINKS_SEARCHED = 200;
const DOMAIN = /^(?:[a-z\d_-]{1,63}\.)+[a-z][a-z\d-]{1,62}$/i;

export function partiesTo(finding: Finding, index: TrafficIndex): Party[] {
  const { senders, forged, crowds, reflectors, endpoints, targets } = partiesOf(finding, index.hosts);
  const as = (part: Party['part'], hosts: Host[]): Party[] => hosts.map((host) => ({ host: host.id, part }));
  const direct = [
    ...as('sender', senders),
    ...as('forged', forged),
    ...as('crowd', crowds),
    ...as('reflector', reflectors),
    ...as('endpoint', endpoints),
    ...as('target', targets),
  ];
  const named = new Set(direct.map((party) => party.host));
  const others = (hosts: Host[]): Host[] => hosts.filter((host) => !named.has(host.id));
  // Where addresses lie, the gateway is the first to be blamed, so the report says which host it is.
  const gateways = forged.length || finding.type === 'mitm' ? gatewaysOf(finding, [...senders, ...targets], index) : [];
  const clients = finding.type === 'dos' && targets.length ? clientsOf(targets[0], finding, index) : [];
  return [...direct, ...as('gateway', others(gateways)), ...as('client', others(clients).slice(0, MAX_CLIENTS))];
}

/** Those of the parties' own subnets; where none is, the first few of their site. */
function gatewaysOf(finding: Finding, parties: Host[], index: TrafficIndex): Host[] {
  const ofSite = index.result.analysis.network.gateways
    .flatMap((id) => index.hosts.get(id) ?? [])
    .filter(({ sites }) => !sites.length || sites.some((site) => finding.sites.includes(site)));
  const subnets = new Set(parties.map(({ subnet }) => subnet));
  const near = ofSite.filter(({ subnet }) => subnet !== null && subnets.has(subnet));
  return near.length ? near : ofSite.slice(0, MAX_FAR_GATEWAYS);
}

/** Local devices that had a conversation with the target while the finding lasted. */
function clientsOf(target: Host, finding: Finding, index: TrafficIndex): Host[] {
  const { links } = index.result.tables;
  const row = index.rowOf(target.id);
  return index
    .linksOf(target.id)
    .slice(0, LINKS_SEARCHED)
    .filter(
      (link) => links.target[link] === row && links.start[link] <= finding.end && links.end[link] >= finding.start,
    )
    .map((link) => hostAt(index.result, links.source[link]))
    .filter((host) => host.kind === 'device' && !isGateway(host));
}

/** A device may have several addresses, such as one of each IP version. The one that the finding began with leads. */
export function addressesIn({ firstFlow }: Pick<Finding, 'firstFlow'>, { addresses }: Host): string[] {
  const isUsed = (address: string): number =>
    Number(address === firstFlow?.source || address === firstFlow?.destination);
  return addresses.toSorted((first, second) => isUsed(second) - isUsed(first));
}

/** Forged addresses, crowds and reflectors are not listed at all, so that no importer can mistake them. */
export function observablesOf(finding: Finding, index: TrafficIndex, confirmed: boolean): Observable[] {
  const { senders, endpoints, targets } = partiesOf(finding, index.hosts);
  const of = (host: Host, part: Observable['part'], blamed: boolean): Observable[] => {
    const indicator = confirmed && blamed;
    const valid = (values: string[]): string[] => values.flatMap((value) => canonicalAddress(value) ?? []);
    return [
      ...valid(addressesIn(finding, host)).map((value): Observable => ({
        form: isIPv6(value) ? 'ipv6' : 'ipv4',
        value,
        part,
        indicator,
      })),
      ...valid(host.macs).map((value): Observable => ({ form: 'mac', value, part, indicator })),
    ];
  };
  // A device that calls out is itself a victim: what identifies the attacker is the other end.
  const hasDomain = finding.domain !== null && DOMAIN.test(finding.domain);
  const domainBlamed = finding.kind === 'dns-tunnel' || endpoints.length > 0;
  const blames = (sender: Host): boolean => !domainBlamed && !isGateway(sender) && !mayBeForged(finding, sender);
  return [
    ...senders.flatMap((host) => of(host, 'sender', blames(host))),
    ...endpoints.flatMap((host) => of(host, 'endpoint', true)),
    ...targets.filter((host) => !host.members).flatMap((host) => of(host, 'target', false)),
    ...(hasDomain
      ? [
          {
            form: 'domain',
            value: finding.domain!.toLowerCase(),
            part: domainBlamed ? 'endpoint' : 'target',
            indicator: confirmed && domainBlamed,
          } as const,
        ]
      : []),
  ];
}
