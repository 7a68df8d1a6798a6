import { ADVICE_BY_KIND, type KindAdvice, type Words } from './advice/by-kind.ts';
import type { Finding, Host } from './analysis.ts';
import { formatList, formatService } from './format.ts';
import { isGateway, isIndustrial, mayBeForged, partiesOf, type HostsById, type Parties } from './parties.ts';

export interface Advice {
  /** In the order in which to do them. */
  doNow: string[];
  doNot: string[];
}

const NAMED_HOSTS = 3;

/** What to do about a finding, and the mistakes that are easy to make with it. */
export function adviceFor(finding: Finding, hosts: HostsById): Advice {
  const parties = partiesOf(finding, hosts);
  const { stance, steps, mistakes } = ADVICE_BY_KIND[finding.kind];
  const words: Words = {
    sender: listHosts(parties.senders) || 'the sources',
    forged: listHosts(parties.forged) || 'any of the sources',
    target: listHosts([...parties.endpoints, ...parties.targets]) || 'the affected hosts',
    service: finding.service ? formatService(finding.service) : 'the service',
    domain: finding.domain ?? 'the domain',
  };
  const industrial = [...parties.senders, ...parties.targets].filter(isIndustrial);
  return {
    doNow: [
      ...(industrial.length
        ? [`Tell the control room first: the control system is involved (${listHosts(industrial)}).`]
        : []),
      ...parties.senders.slice(0, NAMED_HOSTS).map((sender) => stopSender(finding, sender, stance)),
      ...(parties.senders.length > NAMED_HOSTS ? ['Do the same for the other senders.'] : []),
      ...stopCrowds(finding, parties, words),
      ...steps(words),
      ...traceForgery(parties),
    ],
    doNot: [
      ...spareBystanders(finding, parties),
      ...(mistakes?.(words) ?? []),
      ...(industrial.length
        ? [
            `Do not disconnect, restart or scan ${listHosts(industrial)} without the operator: that can stop the process.`,
          ]
        : []),
    ],
  };
}

export const listHosts = (hosts: Host[]): string =>
  formatList(
    hosts.map((host) => host.label),
    NAMED_HOSTS,
  );

function stopSender(finding: Finding, sender: Host, stance: KindAdvice['stance']): string {
  const { label, macs } = sender;
  if (sender.kind === 'remote') {
    if (mayBeForged(finding, sender)) return `Drop this traffic from ${label} at the perimeter while the flood lasts.`;
    return stance === 'contain'
      ? `Block ${label} at the perimeter, and search the firewall's logs for what else it reached.`
      : `Check whether ${label} belongs to you or a supplier; if not, block it at the perimeter.`;
  }
  if (isGateway(sender)) {
    return `${label} is the gateway, so leave it connected. Its NAT and firewall logs show whether a host behind it sent this.`;
  }
  const card = macs.length && macs[0] !== label ? `${macs[0]} (${label})` : label;
  if (isIndustrial(sender)) return `Ask the operator who was working on ${card}, and agree how to stop this safely.`;
  return stance === 'contain'
    ? `Isolate ${card} at the switch or access point. Keep it powered, find its owner, and ask if this was an approved test.`
    : `Find the owner of ${card} and ask if this was expected. If not, isolate it and keep it powered.`;
}

function stopCrowds(finding: Finding, { senders, forged, crowds }: Parties, { target }: Words): string[] {
  if (senders.length || forged.length + crowds.length === 0 || finding.kind === 'mac-flood') return [];
  return finding.type === 'dos'
    ? [`Ask the upstream provider to filter and trace the traffic to ${target}: this capture shows no single sender.`]
    : [`Limit who can reach ${target} at the perimeter: the sources are too many to block one by one.`];
}

function traceForgery({ senders, forged }: Parties): string[] {
  const local = senders.find((sender) => sender.kind === 'device');
  if (!forged.length || !local) return [];
  return [
    `Check the gateway's logs for replies that left the site, and other captures for ${local.macs[0] ?? local.label}.`,
    'Have the switch or access point drop packets whose source address is not from this network.',
  ];
}

function spareBystanders(finding: Finding, { senders, forged, crowds, reflectors }: Parties): string[] {
  const local = senders.some((sender) => sender.kind === 'device');
  const unproven = senders.filter((sender) => mayBeForged(finding, sender));
  const warnings: string[] = [];
  if (forged.length) {
    const prefixes = forged.flatMap((crowd) => crowd.members?.prefix ?? []).join(', ');
    warnings.push(
      `Do not block or report the source addresses${prefixes && ` in ${prefixes}`}: they are forged and belong to bystanders` +
        (local ? ', and a perimeter block cannot stop a local sender.' : '.'),
    );
  }
  if (reflectors.length) {
    warnings.push(
      "Do not report the answering servers as attackers: they replied to requests forged in the victim's name, whose sender is not in this capture.",
    );
  }
  if (crowds.length && finding.type === 'dos') {
    warnings.push('Do not block the sources one by one: real clients may be among them, and some may be forged.');
  }
  if (unproven.length) {
    warnings.push(`Do not report ${listHosts(unproven)} on this evidence alone: such a flood can carry any address.`);
  }
  return warnings;
}
