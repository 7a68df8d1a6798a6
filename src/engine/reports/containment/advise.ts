// Suggests rules as text. Nothing here applies one.
import { listHosts } from '../../../shared/advice.ts';
import type { Finding, Host } from '../../../shared/analysis.ts';
import type { Containment, Measure } from '../../../shared/containment.ts';
import { InputError } from '../../../shared/errors.ts';
import { formatList, safeText } from '../../../shared/format.ts';
import { isGateway, isIndustrial, partiesOf, type Parties } from '../../../shared/parties.ts';
import { findingsOver } from '../../../shared/safelist.ts';
import { perResult } from '../../queries/lookup.ts';
import type { AnalysisResult } from '../../results/tables.ts';
import { TrafficIndex } from '../traffic-index.ts';
import { misusedPort } from './misused-port.ts';
import { nftablesRules } from './nftables.ts';
import { openflowRules } from './openflow.ts';
import { OrdinaryTraffic } from './ordinary-traffic.ts';
import { plansFor, type Plan } from './plans.ts';
import { suricataRules } from './suricata.ts';

const adviserOf = perResult((result) => containmentAdviser(new TrafficIndex(result)));

export function containmentOf(result: AnalysisResult, findingId: string): Containment {
  const finding = findingsOver(result.analysis).find(({ id }) => id === findingId);
  if (!finding) throw new InputError('This analysis has no such finding.');
  return adviserOf(result)(finding);
}

export function containmentAdviser(index: TrafficIndex): (finding: Finding) => Containment {
  let ordinary: OrdinaryTraffic | undefined;
  const controlWarnings = controlSystemWarner(index);
  const ids = (hosts: Host[]): string[] => hosts.map((host) => host.id);
  const measure = (finding: Finding, plan: Plan): Measure => {
    const { title, block, senders, receivers } = plan;
    ordinary ??= new OrdinaryTraffic(index);
    return {
      title: safeText(title),
      rules: {
        openflow: openflowRules(block).join('\n'),
        nftables: nftablesRules(block).join('\n'),
        suricata: suricataRules(block, finding.kind.replaceAll('-', ' ')).join('\n'),
      },
      ...ordinary.cutBy(block, finding, ids(senders), ids(receivers)),
      warnings: [...controlWarnings(plan), ...(plan.warnings ?? [])],
    };
  };
  return (finding) => {
    const parties = partiesOf(finding, index.hosts);
    const measures = plansFor(finding, parties, misusedPort(parties.reflectors, index)).map((plan) =>
      measure(finding, plan),
    );
    const where = measures.length > 0 && finding.sites.length > 0 ? [siteRemark(finding)] : [];
    return { measures, remarks: [...where, ...remarksOn(parties, measures.length > 0)] };
  };
}

function controlSystemWarner({ result, hosts }: TrafficIndex): (plan: Plan) => string[] {
  const byMaster = Map.groupBy(result.analysis.controlLinks, (link) => link.master);
  const byOutstation = Map.groupBy(result.analysis.controlLinks, (link) => link.outstation);
  const list = (ids: string[]): string => listHosts([...new Set(ids)].flatMap((id) => hosts.get(id) ?? []));
  const standing = (host: Host): string | null => {
    const [commands, obeys] = [byMaster.get(host.id), byOutstation.get(host.id)];
    const parts = [
      obeys && `is a PLC or outstation of ${list(obeys.map((link) => link.master))}`,
      commands && `acts as a SCADA master of ${list(commands.map((link) => link.outstation))}`,
    ];
    return parts.filter(Boolean).join(' and ') || (isIndustrial(host) ? 'is part of a control system' : null);
  };
  // A block that names its senders leaves the receivers' other conversations alone.
  return ({ senders, receivers }) =>
    (senders.length ? senders : receivers).flatMap((host) => {
      const role = standing(host);
      return role
        ? `${host.label} ${role}. Cutting its traffic can blind the operators or stop the process: agree this with the control room first.`
        : [];
    });
}

const siteRemark = ({ sites }: Finding): string =>
  `These rules are for ${safeText(formatList(sites))} alone. At another site, the same private address is another device.`;

function remarksOn({ senders, forged, crowds, reflectors }: Parties, hasMeasures: boolean): string[] {
  const gateways = senders.filter(isGateway);
  return [
    forged.length ? 'The forged source addresses are not blocked: they belong to bystanders.' : '',
    reflectors.length ? 'The reflectors are not blocked by address: they are misused bystanders.' : '',
    crowds.length ? 'The many sources are not blocked by address: real clients may be among them.' : '',
    gateways.length
      ? `${listHosts(gateways)} is the gateway and is not blocked: that would cut off the whole network.`
      : '',
    hasMeasures ? '' : 'No rule is suggested, because the capture shows no sender that can safely be blocked.',
  ].filter(Boolean);
}
