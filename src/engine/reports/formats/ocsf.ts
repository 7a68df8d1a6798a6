// OCSF Detection Finding: https://schema.ocsf.io/1.3.0/classes/detection_finding
import { isIP } from 'node:net';
import type { Host } from '../../../shared/analysis.ts';
import { severityRank } from '../../../shared/attack-types.ts';
import { capitalise } from '../../../shared/format.ts';
import { hostsById, type HostsById } from '../../../shared/parties.ts';
import { technique } from '../../../shared/techniques.ts';
import { addressesIn } from '../involvement.ts';
import type { Observable, Party, Report, ReportAnalysis, ReportFinding } from '../schema.ts';
import { epochMilliseconds, jsonText } from '../strings.ts';

const OCSF_VERSION = '1.3.0';
const CONFIDENCE_IDS = { low: 1, medium: 2, high: 3 };
const OBSERVABLE_TYPE_IDS = { domain: 1, ipv4: 2, ipv6: 2, mac: 3 };
const ANALYTIC = { behavioural: 2, learning: 4 };

type Endpoint = Record<string, unknown> | undefined;

function endpoint(finding: ReportFinding, host: Host | undefined, port?: number | null): Endpoint {
  if (!host || host.members) return undefined;
  return {
    uid: host.id,
    ip: addressesIn(finding, host).find(isIP),
    mac: host.macs[0],
    name: host.names[0]?.name,
    port: port ?? undefined,
  };
}

const placeOf = ({ form, part }: Observable): [end: string, field: string] => [
  part === 'sender' ? 'src_endpoint' : 'dst_endpoint',
  form === 'mac' ? 'mac' : 'ip',
];

/** An observable names the attribute that holds it, so each address that the first evidence lacks gets its own. */
function furtherEvidences(finding: ReportFinding, hosts: HostsById, ends: Record<string, Endpoint>): object[] {
  const parties = finding.parties.flatMap(({ host }) => hosts.get(host) ?? []);
  return finding.observables.flatMap((observable): object[] => {
    const { form, value } = observable;
    const [end, field] = placeOf(observable);
    if (form === 'domain' || ends[end]?.[field] === value) return [];
    const owner = parties.find(({ addresses, macs }) => addresses.includes(value) || macs.includes(value));
    return [{ [end]: { uid: owner?.id ?? value, [field]: value } }];
  });
}

function attack(id: string, version: string): object {
  const [parent, own] = [technique(id.split('.')[0]), technique(id)];
  return {
    version,
    technique: { uid: parent.id, name: parent.name },
    sub_technique: own.id === parent.id ? undefined : { uid: own.id, name: own.name },
  };
}

function detectionFinding(
  report: Report,
  { capture }: ReportAnalysis,
  hosts: HostsById,
  finding: ReportFinding,
): object {
  const { product, version, attackVersion } = report.generator;
  const first = (...parts: Party['part'][]): Host | undefined =>
    hosts.get(finding.parties.find(({ part }) => parts.includes(part))?.host ?? '');
  const [start, end] = [finding.start, finding.end].map(epochMilliseconds);
  const ends = {
    src_endpoint: endpoint(finding, first('sender')),
    dst_endpoint: endpoint(
      finding,
      first('endpoint', 'target'),
      finding.kind === 'reflection' ? null : finding.service?.port,
    ),
  };
  return {
    activity_id: 1,
    activity_name: 'Create',
    category_uid: 2,
    category_name: 'Findings',
    class_uid: 2004,
    class_name: 'Detection Finding',
    type_uid: 200401,
    type_name: 'Detection Finding: Create',
    time: start,
    start_time: start,
    end_time: end,
    message: finding.title,
    severity_id: severityRank(finding.severity) + 1,
    severity: finding.severity === 'info' ? 'Informational' : capitalise(finding.severity),
    confidence_id: CONFIDENCE_IDS[finding.confidence],
    confidence: capitalise(finding.confidence),
    ...(finding.verdict ? { status_id: 2, status: 'In Progress' } : { status_id: 1, status: 'New' }),
    metadata: {
      version: OCSF_VERSION,
      product: { name: product, vendor_name: product, version },
      processed_time: epochMilliseconds(report.generatedAt),
      labels: report.case ? [`tlp:${report.case.tlp}`, ...report.case.tags] : undefined,
    },
    finding_info: {
      uid: `${capture.files[0]?.sha256.slice(0, 16)}-${finding.id}`,
      title: finding.title,
      desc: finding.summary,
      types: [finding.type, finding.kind],
      first_seen_time: start,
      last_seen_time: end,
      analytic: {
        name: finding.kind,
        type_id: finding.kind === 'unusual-host' ? ANALYTIC.learning : ANALYTIC.behavioural,
      },
      attacks: finding.techniques.map((id) => attack(id, attackVersion)),
    },
    evidences: [
      {
        ...ends,
        data: {
          evidence: finding.evidence,
          impact: finding.impact,
          filter: finding.filter,
          packets: finding.packets,
          community_id: finding.communityId ?? undefined,
          captures: capture.files.map(({ name, sha256 }) => ({ name, sha256 })),
        },
      },
      ...furtherEvidences(finding, hosts, ends),
    ],
    observables: finding.observables.map((each) => ({
      name: each.form === 'domain' ? 'finding_info.desc' : `evidences.${placeOf(each).join('.')}`,
      type_id: OBSERVABLE_TYPE_IDS[each.form],
      value: each.value,
    })),
    remediation: { desc: [...finding.advice.doNow, ...finding.advice.doNot].join('\n') },
  };
}

export function toOcsf(report: Report): string {
  return jsonText(
    report.analyses.flatMap((analysis) => {
      const hosts = hostsById(analysis.hosts);
      return analysis.findings.map((finding) => detectionFinding(report, analysis, hosts, finding));
    }),
  );
}
