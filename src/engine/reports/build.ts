import { v5 as uuidFromName } from 'uuid';
import { adviceFor } from '../../shared/advice.ts';
import type { Finding, Host } from '../../shared/analysis.ts';
import { isAlert } from '../../shared/attack-types.ts';
import type { CaseRecord, Verdict } from '../../shared/cases.ts';
import { safeText } from '../../shared/format.ts';
import type { AnalysisView } from '../../shared/safelist.ts';
import { ATTACK_VERSION } from '../../shared/techniques.ts';
import { productVersion } from '../paths.ts';
import { hostAt } from '../results/host-at.ts';
import { chooseFindings, type NumberedFinding } from './choose-findings.ts';
import { communityId } from './community-id.ts';
import { containmentAdviser } from './containment/advise.ts';
import { summaryOf, titleOf } from './headline.ts';
import { observablesOf, partiesTo } from './involvement.ts';
import { pseudonymise } from './pseudonymise.ts';
import { findingsOf, REPORT_VERSION, type Report, type ReportAnalysis, type ReportFinding } from './schema.ts';
import { mapStrings } from './strings.ts';
import type { ReportSubject } from './subject.ts';
import { TrafficIndex } from './traffic-index.ts';

export interface BuildOptions {
  /** Seconds since 1970. */
  now: number;
  /** The findings to report, by id or as "F2"; all when absent. */
  findings?: string[];
  /** With a key, the report is pseudonymised. The same key gives the same pseudonyms. */
  pseudonymKey?: Uint8Array;
}

const REPORT_NAMESPACE = '5d0c7a52-6f0b-4b53-9d0e-3b8f1c6a7e41';
const PICTURED_LINKS = 8;

export function buildReport(subject: ReportSubject, options: BuildOptions): Report {
  const { results, record, preferences } = subject;
  const selection = options.findings;
  const verdicts = new Map(record?.verdicts.map((verdict) => [verdict.findingId, verdict]));
  const { analyses: chosen, leftOut, listedAs } = chooseFindings(results, preferences, verdicts, selection);
  for (const [id, listed] of listedAs) {
    if (verdicts.has(id) && !verdicts.has(listed)) verdicts.set(listed, verdicts.get(id)!);
  }
  const noted = record?.notes.flatMap(({ subject }) => (subject.kind === 'host' ? subject.id : [])) ?? [];
  const analyses = chosen.map(({ result, findings, criticality }) => {
    const index = new TrafficIndex(result);
    const described = findings.map(findingDescriber(index, verdicts, options));
    return describeAnalysis(index, described, selection ? [] : noted, criticality);
  });
  const findings = findingsOf({ analyses });
  // A victim in any finding is an indicator in none.
  const observables = findings.flatMap((finding) => finding.observables);
  const victims = new Set(observables.flatMap(({ part, value }) => (part === 'target' ? value : [])));
  for (const observable of observables) observable.indicator &&= !victims.has(observable.value);

  const subjects = new Set([...findings, ...analyses.flatMap(({ hosts }) => hosts)].map(({ id }) => id));
  const hashes = analyses.flatMap(({ capture }) => capture.files.map((file) => file.sha256));
  const report: Report = {
    formatVersion: REPORT_VERSION,
    id: '',
    generatedAt: options.now,
    generator: { product: 'GCT Workbench', version: productVersion, attackVersion: ATTACK_VERSION },
    organisation: preferences.settings.organisation,
    pseudonymised: Boolean(options.pseudonymKey),
    timeZone: options.pseudonymKey ? 'UTC' : preferences.settings.timeZone,
    title: titleOf({ analyses, leftOut }),
    severity: (!selection && record?.case.severity) || (findings[0]?.severity ?? null),
    summary: summaryOf({ analyses, leftOut }),
    case: record && caseFieldsOf(record),
    leftOut,
    analyses,
    notes:
      record?.notes
        .map((note) => ({
          ...note,
          subject: { ...note.subject, id: listedAs.get(note.subject.id) ?? note.subject.id },
        }))
        .filter(({ subject, text }) => text.trim() && (subject.kind === 'case' || subjects.has(subject.id))) ?? [],
    pins: (selection ? [] : (record?.pins ?? [])).map(({ title, view, author, time }) => ({
      title,
      view,
      author,
      time,
    })),
  };
  const published = withVisibleText(
    options.pseudonymKey ? pseudonymise(report, subject, options.pseudonymKey) : report,
  );
  const identity = [...hashes, ...findingsOf(published).map((finding) => finding.id)].join();
  return { ...published, id: uuidFromName(identity, REPORT_NAMESPACE) };
}

function caseFieldsOf({ case: { title, status, severity, assignee, tags, ticket, tlp } }: CaseRecord): Report['case'] {
  return { title, status, severity, assignee, tags, ticket, tlp };
}

function findingDescriber(
  index: TrafficIndex,
  verdicts: Map<string, Verdict>,
  options: BuildOptions,
): (finding: NumberedFinding) => ReportFinding {
  const contain = containmentAdviser(index);
  // A Community ID is a plain hash, from which an address is found by trial; and rules with pseudonyms would block strangers.
  const open = !options.pseudonymKey;
  return (finding) => {
    const given = verdicts.get(finding.id);
    const confirmed = given?.verdict === 'confirmed';
    const inDetail = isAlert(finding) || confirmed || options.findings !== undefined;
    const described: ReportFinding & Partial<Finding> = {
      ...finding,
      inDetail,
      parties: partiesTo(finding, index),
      observables: observablesOf(finding, index, confirmed),
      advice: adviceFor(finding, index.hosts),
      verdict: given ? { verdict: given.verdict, author: given.author, time: given.time } : null,
      communityId: open && finding.firstFlow ? communityId(finding.firstFlow) : null,
      containment: open && inDetail ? contain(finding) : null,
    };
    delete described.selector;
    return described;
  };
}

function describeAnalysis(
  index: TrafficIndex,
  findings: ReportFinding[],
  notedHosts: string[],
  criticality: AnalysisView['criticality'],
): ReportAnalysis {
  const { analysis, tables } = index.result;
  const hosts = new Map<string, Host>();
  const refer = (host: Host): string => (hosts.set(host.id, host), host.id);
  const referred = [
    ...findings.flatMap((finding) => finding.parties.map((party) => party.host)),
    ...analysis.controlLinks.flatMap((link) => [link.master, link.outstation]),
    ...analysis.network.gateways,
    ...notedHosts,
  ];
  for (const host of referred.flatMap((id) => index.hosts.get(id) ?? [])) refer(host);

  const pictured = findings.filter((finding) => finding.inDetail).slice(0, PICTURED_LINKS);
  const centres = pictured.length
    ? pictured.flatMap((finding) => finding.targets.slice(0, PICTURED_LINKS))
    : analysis.hosts.map((host) => host.id);
  const links = [...new Set(centres.flatMap((id) => index.linksOf(id).slice(0, PICTURED_LINKS)))]
    .sort((first, second) => tables.links.packets[second] - tables.links.packets[first])
    .slice(0, 2 * PICTURED_LINKS)
    .map((link) => ({
      source: refer(hostAt(index.result, tables.links.source[link])),
      target: refer(hostAt(index.result, tables.links.target[link])),
      packets: tables.links.packets[link],
    }));

  const reported = new Set(findings.map((finding) => finding.id));
  const killChains = analysis.killChains
    .map((chain) => ({ ...chain, steps: chain.steps.filter((step) => reported.has(step.finding)) }))
    .filter((chain) => chain.steps.length > 1);
  const rated = [...hosts.values()].map((host) => ({ ...host, criticality: criticality.get(host.id) ?? null }));
  return { ...analysis, hosts: rated, findings, links, killChains };
}

/** After this, no format can meet a control or direction-override character. Only notes and rules keep their lines. */
function withVisibleText(report: Report): Report {
  const byLine = (text: string): string =>
    text
      .split(/\r\n?|\n/)
      .map((line) => safeText(line.replaceAll('\t', '    ')))
      .join('\n');
  const ruleKeys = new Set(['openflow', 'nftables', 'suricata']);
  const visible = mapStrings(report, (text, key) => (ruleKeys.has(key) ? byLine(text) : safeText(text)));
  return { ...visible, notes: visible.notes.map((note, at) => ({ ...note, text: byLine(report.notes[at].text) })) };
}
