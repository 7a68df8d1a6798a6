// Which traffic to stop for a finding. A plan names real senders and the attacker's endpoints, and nobody else.
import { listHosts } from '../../../shared/advice.ts';
import type { Finding, Host } from '../../../shared/analysis.ts';
import { formatCount, formatService } from '../../../shared/format.ts';
import { canonicalAddress } from '../../../shared/identifiers.ts';
import { isGateway, mayBeForged, type Parties } from '../../../shared/parties.ts';
import type { Block } from './block.ts';

export interface Plan {
  title: string;
  block: Block;
  /** The hosts whose packets the block names as coming from, and as going to. */
  senders: Host[];
  receivers: Host[];
  warnings?: string[];
}

/** With more targets than this, a rule covers the service on every host. */
const MAX_TARGETS = 8;
const MIN_RATE = 10;
/** A rate limit lets this share of the flood's mean rate through. */
const RATE_SHARE = 0.1;

/** Only what parses as an address reaches a rule, since a summary from elsewhere can hold anything. */
function valid(values: string[]): string[] | undefined {
  const addresses = [...new Set(values.flatMap((value) => canonicalAddress(value) ?? []))];
  return addresses.length ? addresses : undefined;
}
const addressesOf = (hosts: Host[]): string[] | undefined => valid(hosts.flatMap((host) => host.addresses));

function serviceOf({ service, kind }: Finding): Pick<Block, 'protocol' | 'destinationPort' | 'synOnly'> {
  const protocol = service?.protocol.replace(/v6$/, '');
  if (protocol === 'icmp') return { protocol };
  if (protocol !== 'tcp' && protocol !== 'udp') return {};
  if (kind === 'reflection') return { protocol };
  return {
    protocol,
    destinationPort: service?.port ?? undefined,
    synOnly: (kind === 'syn-flood' && protocol === 'tcp') || undefined,
  };
}

/** The narrowest first. */
export function plansFor(finding: Finding, parties: Parties, misusedPort: number | null): Plan[] {
  // No rule on addresses stops made-up cards.
  if (finding.kind === 'mac-flood') return [];
  const senders = parties.senders.filter((host) => !isGateway(host));
  const local = senders.filter((host) => host.kind === 'device');
  const remote = senders.filter((host) => host.kind === 'remote');
  const { targets } = parties;
  const victims = targets.length <= MAX_TARGETS && targets.every((host) => !host.members) ? targets : [];
  const plans = [
    ...blockEndpoints(finding, parties.endpoints),
    ...stopLocal(finding, local, victims, parties),
    ...stopRemote(finding, remote, victims),
  ];
  return plans.length ? plans : protectVictims(finding, victims, parties, misusedPort);
}

function blockEndpoints({ kind, domain }: Finding, endpoints: Host[]): Plan[] {
  if (kind === 'dns-tunnel' && domain) {
    return [{ title: `Block DNS questions about ${domain}`, block: { domain }, senders: [], receivers: [] }];
  }
  const destinations = addressesOf(endpoints);
  if (!destinations) return [];
  const warnings = ['An address at a hosting or content provider may serve other sites too.'];
  return [
    {
      title: `Block traffic to ${listHosts(endpoints)}`,
      block: { destinations },
      senders: [],
      receivers: endpoints,
      warnings,
    },
  ];
}

function stopLocal(finding: Finding, senders: Host[], victims: Host[], { forged, endpoints }: Parties): Plan[] {
  // A device behind a router shows no card of its own, and then all go by address.
  const macs = senders.every((host) => host.macs.length) ? valid(senders.flatMap((host) => host.macs)) : undefined;
  const whole: Block = { macs, sources: addressesOf(senders) };
  if (!macs && !whole.sources) return [];
  const isolate: Plan = { title: `Isolate ${listHosts(senders)}`, block: whole, senders, receivers: [] };
  const narrow: Block = {
    ...whole,
    ...serviceOf(finding),
    destinations: addressesOf(victims),
    forges: forged.length > 0 || borrowsAddress(finding, senders),
  };
  const canNarrow =
    finding.selector.every((term) => term.kind === 'ip') &&
    (narrow.destinations ?? narrow.destinationPort) !== undefined &&
    !['mitm', 'exfiltration'].includes(finding.type) &&
    // These packets are not addressed to their victim.
    !['reflection', 'dhcp-starvation'].includes(finding.kind) &&
    !endpoints.length;
  if (!canNarrow) return [isolate];
  const title = `Stop ${listHosts(senders)} from reaching ${describeTarget(finding, narrow, victims)}`;
  return [{ title, block: narrow, senders, receivers: victims }, isolate];
}

const borrowsAddress = ({ type, firstFlow }: Finding, senders: Host[]): boolean =>
  type === 'dos' && firstFlow !== null && !senders.some(({ addresses }) => addresses.includes(firstFlow.source));

function stopRemote(finding: Finding, senders: Host[], victims: Host[]): Plan[] {
  const sources = addressesOf(senders);
  if (!sources) return [];
  if (!senders.some((sender) => mayBeForged(finding, sender))) {
    return [{ title: `Block ${listHosts(senders)}`, block: { sources }, senders, receivers: [] }];
  }
  const block = { sources, ...serviceOf(finding), destinations: addressesOf(victims) };
  const title = `Stop ${listHosts(senders)} from reaching ${describeTarget(finding, block, victims)}`;
  const warnings = [
    'No handshake vouches for this source address, so the rule covers only the flooded service. Remove it when the flood ends.',
  ];
  return [{ title, block, senders, receivers: victims, warnings }];
}

/** With no sender to block, a flood can only be thinned on its way to the victim. */
function protectVictims(
  finding: Finding,
  victims: Host[],
  { forged, crowds, reflectors }: Parties,
  port: number | null,
): Plan[] {
  const destinations = addressesOf(victims);
  const service = serviceOf(finding);
  if (finding.type !== 'dos' || !destinations || forged.length + crowds.length + reflectors.length === 0) return [];
  const plan = { senders: [], receivers: victims };
  const upstream = 'A rule at this end cannot clear a link that is already full.';
  if (port !== null && service.protocol === 'udp') {
    const block = { destinations, protocol: service.protocol, sourcePort: port };
    const warnings = [
      `It also drops the answers to the victim's own requests to port ${port}, and lets later fragments through.`,
      upstream,
    ];
    return [
      {
        ...plan,
        title: `Drop answers from UDP port ${port} to ${listHosts(victims)}`,
        block,
        warnings,
      },
    ];
  }
  const rate = Math.max(
    MIN_RATE,
    Math.round((RATE_SHARE * finding.packets) / Math.max(1, finding.end - finding.start)),
  );
  const block = { destinations, ...service, rate };
  const title = `Limit ${describeTarget(finding, block, victims)} to ${formatCount(rate)} ${block.synOnly ? 'new connections' : 'packets'} a second`;
  const warnings = [
    `Real clients share this limit with the flood. It is a tenth of the flood's mean rate: set it to what the target can bear.`,
    upstream,
  ];
  return [{ ...plan, title, block, warnings }];
}

function describeTarget({ service }: Finding, block: Block, victims: Host[]): string {
  const hosts = block.destinations ? listHosts(victims) : 'any host';
  return block.protocol && service
    ? `${block.destinationPort === undefined ? block.protocol.toUpperCase() : formatService(service)} on ${hosts}`
    : hosts;
}
