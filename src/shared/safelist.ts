// A stored analysis never changes. The safelist, device names and sensitivity are applied whenever it is shown.
import type { Analysis, Finding, Host, Service } from './analysis.ts';
import { ATTACK_TYPE_LABELS, severityRank } from './attack-types.ts';
import { rangeHolds } from './identifiers.ts';
import type { RuleDraft, SafelistRule } from './safelist-schema.ts';
import type { Criticality, DeviceSetting, Settings } from './settings.ts';

export type { RuleDraft, SafelistRule } from './safelist-schema.ts';

export interface Preferences {
  settings: Settings;
  safelist: SafelistRule[];
}

export interface HiddenFinding {
  finding: Finding;
  /** Null when it is hidden because the sensitivity was lowered. */
  rule: SafelistRule | null;
}

export interface AnalysisView {
  /** Without the hidden findings. Hosts keep their order, and `model.threshold` is the moved one. */
  analysis: Analysis;
  hidden: HiddenFinding[];
  /** By host id, for the devices in the settings. */
  criticality: Map<string, Criticality>;
}

/** The findings, and the leads whose score is over the threshold, most severe first. */
export function findingsOver({ findings, leads = [] }: Analysis, threshold = 0): Finding[] {
  const risen = leads.filter(({ score }) => score > threshold);
  return [...findings, ...risen].sort((a, b) => severityRank(b.severity) - severityRank(a.severity));
}

export function applyPreferences(analysis: Analysis, { settings, safelist }: Preferences): AnalysisView {
  const threshold = analysis.model.threshold / settings.sensitivity;
  const devices = new Map(settings.devices.map((device) => [device.address, device]));
  const criticality = new Map<string, Criticality>();
  const hosts = analysis.hosts.map((host) => {
    const device = deviceSettingOf(host, devices);
    if (device) criticality.set(host.id, device.criticality);
    return {
      ...host,
      names: device?.name ? [{ name: device.name, source: 'settings', frame: 0 }, ...host.names] : host.names,
      flagged: settings.sensitivity === 1 ? host.flagged : (host.judged || host.flagged) && host.score > threshold,
    };
  });

  const hostsById = new Map(hosts.map((host) => [host.id, host]));
  const findings: Finding[] = [];
  const hidden: HiddenFinding[] = [];
  for (const finding of findingsOver(analysis, threshold)) {
    const rule = safelist.find((candidate) => ruleHides(candidate, finding, hostsById));
    const tooFaint = finding.kind === 'unusual-host' && settings.sensitivity < 1 && finding.score <= threshold;
    if (rule || tooFaint) hidden.push({ finding, rule: rule ?? null });
    else findings.push(finding);
  }

  const hiddenIds = new Set(hidden.map(({ finding }) => finding.id));
  const killChains = analysis.killChains.flatMap((chain) => {
    const steps = chain.steps.filter((step) => !hiddenIds.has(step.finding));
    return steps.length === chain.steps.length || steps.length > 1 ? [{ ...chain, steps }] : [];
  });
  const model = { ...analysis.model, threshold };
  const leads = analysis.leads?.filter(({ score }) => score <= threshold);
  return { analysis: { ...analysis, model, hosts, findings, leads, killChains }, hidden, criticality };
}

/** "Scan from 10.0.0.5 on tcp/22". */
export function describeRule({ type, device, range, side = 'source', domain, service }: RuleDraft): string {
  const party = [device, range].filter(Boolean).join(' in ');
  const direction = { source: 'from', target: 'against', either: 'from or against' }[side];
  return [
    type ? ATTACK_TYPE_LABELS[type] : 'Anything',
    party && `${direction} ${party}`,
    service && `on ${service}`,
    domain && `about ${domain}`,
  ]
    .filter(Boolean)
    .join(' ');
}

const standsForMany = (host: Host): boolean => host.kind === 'crowd' || host.kind === 'range';

function deviceSettingOf(host: Host, devices: Map<string, DeviceSetting>): DeviceSetting | undefined {
  if (standsForMany(host)) return undefined;
  return [...host.macs, ...host.addresses].map((address) => devices.get(address)).find(Boolean);
}

export function ruleHides(rule: RuleDraft, finding: Finding, hosts: Map<string, Host>): boolean {
  if (rule.type && rule.type !== finding.type) return false;
  if (rule.service && !isService(rule.service, finding.service)) return false;
  if (rule.domain && !`.${finding.domain?.toLowerCase() ?? ''}`.endsWith(`.${rule.domain}`)) return false;
  if (!rule.device && !rule.range) return true;
  const { side = 'source' } = rule;
  // One trusted party among several does not excuse the others.
  const coversAll = (ids: string[]): boolean => ids.length > 0 && ids.every((id) => covers(rule, hosts.get(id), hosts));
  return (side !== 'target' && coversAll(finding.sources)) || (side !== 'source' && coversAll(finding.targets));
}

function isService(wanted: string, service: Service | null): boolean {
  if (!service) return false;
  const { protocol, port, name } = service;
  return [protocol, `${port}`, `${protocol}/${port}`, name].some((spelling) => spelling?.toLowerCase() === wanted);
}

/** Names are never matched, nor forged addresses: the sender chooses both. */
function covers({ device, range }: RuleDraft, party: Host | undefined, hosts: Map<string, Host>): boolean {
  const host = party?.members?.forged ? hosts.get(party.members.sender ?? '') : party;
  if (!host) return false;
  if (standsForMany(host)) return !device && !!range && rangeHolds(range, host.members?.prefix ?? '');
  if (device && !host.addresses.includes(device) && !host.macs.includes(device)) return false;
  return !range || host.addresses.some((address) => rangeHolds(range, address));
}
