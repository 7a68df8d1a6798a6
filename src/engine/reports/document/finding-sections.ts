import type { Host } from '../../../shared/analysis.ts';
import { ATTACK_TYPE_LABELS } from '../../../shared/attack-types.ts';
import { VERDICT_LABELS } from '../../../shared/case-terms.ts';
import {
  formatClock,
  formatCount,
  formatDate,
  formatDuration,
  formatList,
  formatNumber,
  formatSpan,
  formatTime,
  formatZonedTime,
  hostTitle,
  plural,
} from '../../../shared/format.ts';
import type { HostsById } from '../../../shared/parties.ts';
import { RULE_LANGUAGES, type ReportSection, type RuleLanguage } from '../../../shared/report.ts';
import { ATTACK_VERSION, technique } from '../../../shared/techniques.ts';
import type { Party, Report, ReportAnalysis, ReportFinding } from '../schema.ts';
import { noteBlocks } from './notes.ts';
import { PRIORITY } from './priorities.ts';
import { code, lines, rows, strong, type Block, type Line } from './tree.ts';

/** A section before its place in the document is known. */
export interface Part {
  section: ReportSection;
  heading: string | null;
  blocks: Block[];
}

export interface FindingInContext {
  finding: ReportFinding;
  analysis: ReportAnalysis;
  hosts: HostsById;
  note: Report['notes'][number] | undefined;
  /** By title and nftables rule, the first finding that suggests each measure. */
  firstToSuggest: Map<string, string>;
}

const PART_LABELS: Record<Party['part'], string> = {
  sender: 'Sender',
  forged: 'Forged sources',
  crowd: 'Sources',
  reflector: 'Reflectors, not attackers',
  endpoint: 'Outside endpoint',
  target: 'Target',
  gateway: 'Gateway, not the sender',
  client: 'Possibly affected user',
};
const LISTED_PER_PART = 8;
const LISTED_SITES = 20;
const IDENTITY_SENTENCES = 3;
const LISTED_EPISODES = 10;
const EXPLAINED_FEATURES = 3;

export function findingFacts({ finding }: FindingInContext, withTechniques: boolean): [string, string][] {
  const { severity, confidence, type, start, end, techniques, sites } = finding;
  const named = techniques.map(technique).map(({ id, name }) => `${id} ${name}`);
  return [
    ['Finding', `${ATTACK_TYPE_LABELS[type]}; ${severity} severity, ${confidence} confidence`],
    ['When', `${formatSpan(start, end)} UTC (${formatDuration(end - start)})`],
    ['Seen at', formatList(sites, LISTED_SITES)],
    ['ATT&CK', withTechniques && named.length ? `${named.join('; ')} (v${ATTACK_VERSION})` : ''],
  ];
}

export function findingParts(context: FindingInContext): Part[] {
  const { finding } = context;
  const bullets = (texts: string[], priority: number, step: number): Block[] => [
    { kind: 'bullets', items: lines(texts, priority, step) },
  ];
  return [
    {
      section: 'actions',
      heading: 'Do now',
      blocks: [{ kind: 'steps', items: lines(finding.advice.doNow, PRIORITY.doNow, 3) }],
    },
    { section: 'actions', heading: 'Do not', blocks: bullets(finding.advice.doNot, PRIORITY.doNot, 2) },
    { section: 'who', heading: 'Who', blocks: [whoTable(context)] },
    { section: 'evidence', heading: 'Evidence', blocks: [evidenceList(context)] },
    { section: 'timeline', heading: 'Timeline (UTC)', blocks: [timelineTable(finding)] },
    { section: 'impact', heading: 'Impact', blocks: bullets(finding.impact, PRIORITY.impact, 4) },
    { section: 'notes', heading: "Analyst's assessment", blocks: assessment(context) },
    { section: 'containment', heading: 'Containment rules', blocks: containment(context) },
  ];
}

export function reproduceFinding({ filter, packets, communityId }: ReportFinding): Block[] {
  return [
    {
      kind: 'paragraphs',
      items: lines([`Wireshark display filter, which selects ${plural(packets, 'frame')}:`], PRIORITY.filter),
    },
    { kind: 'code', items: lines([filter], PRIORITY.filter) },
    {
      kind: 'paragraphs',
      items: lines(communityId ? [["First flow's Community ID: ", code(communityId)]] : [], PRIORITY.provenance),
    },
  ];
}

function whoTable({ finding, hosts }: FindingInContext): Block {
  const items = [...Map.groupBy(finding.parties, (party) => party.part)].flatMap(([part, parties]) => {
    const role = [strong(PART_LABELS[part])];
    const all = parties.flatMap(({ host }) => hosts.get(host) ?? []);
    const known = new Set(all.filter((host) => host.macs.length || howWeKnow(host, part)).slice(0, LISTED_PER_PART));
    const cells = [...known].map((host) => [role, describeHost(host), describeCard(host), howWeKnow(host, part)]);
    // Hosts of which only the address is known share a row.
    const rest = all.flatMap((host) => (known.has(host) ? [] : host.label));
    if (rest.length) cells.push([role, formatList(rest, LISTED_PER_PART), '', '']);
    return rows(cells, PRIORITY.who + (part === 'gateway' || part === 'client' ? 16 : 0), 6);
  });
  return {
    kind: 'table',
    head: ['Role', 'Host', 'MAC (vendor)', 'How we know'],
    widths: [0.14, 0.22, 0.23, 0.41],
    items,
  };
}

function describeHost({ label, names, addresses, members }: Host): string {
  const others = members ? [] : addresses.filter((address) => address !== label.split('@')[0]);
  return `${label}${names.length ? ` (${names[0].name})` : ''}${others.length ? `; also ${formatList(others, 2)}` : ''}`;
}

function describeCard({ macs, vendor }: Host): Line {
  return macs.length ? [code(macs[0]), vendor ? ` (${vendor})` : ''] : [];
}

function howWeKnow({ identity, roles, names }: Host, part: Party['part']): string {
  const sentence = (text: string): string => text.replace(/\.?$/, '.');
  return [
    ...identity.slice(0, IDENTITY_SENTENCES),
    ...(identity.length
      ? []
      : names.slice(0, 1).map(({ source, frame }) => `Name from ${source}${frame ? ` in frame ${frame}` : ''}`)),
    ...roles
      .slice(0, 1)
      .map(
        ({ role, evidence }) =>
          `Likely ${role}: ${evidence.replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase())}`,
      ),
    ...(part === 'client' ? ['Was using the target during the attack'] : []),
  ]
    .map(sentence)
    .join(' ');
}

function evidenceList({ finding, analysis, hosts }: FindingInContext): Block {
  const scored = finding.sources
    .flatMap((id) => hosts.get(id) ?? [])
    .filter((host) => host.judged)
    .sort((first, second) => second.score - first.score)
    .slice(0, 1)
    .map((host) => {
      const features = (host.flagged ? (host.explanation?.features ?? []) : [])
        .slice(0, EXPLAINED_FEATURES)
        .map(
          ({ label, observed, expected }) => `${label} (${formatNumber(observed)}, expected ${formatNumber(expected)})`,
        );
      return (
        `The model scores ${hostTitle(host)} at ${formatNumber(host.score)}, ${host.flagged ? 'over' : 'under'} its threshold of ` +
        `${formatNumber(analysis.model.threshold)}.${features.length ? ` Most unusual: ${features.join('; ')}.` : ''}`
      );
    });
  return {
    kind: 'bullets',
    items: [...lines(finding.evidence, PRIORITY.evidence, 3), ...lines(scored, PRIORITY.model)],
  };
}

function timelineTable({ events, episodes, start, end }: ReportFinding): Block {
  const bursts = (episodes.length > 1 ? episodes : []).slice(0, LISTED_EPISODES).map((episode, at) => ({
    time: episode.start,
    text: `Episode ${at + 1} of ${formatCount(episodes.length)}: ${plural(episode.packets, 'packet')} in ${formatDuration(episode.end - episode.start)}.`,
  }));
  const ends = events.length
    ? []
    : [
        { time: start, text: 'First packet.' },
        { time: end, text: 'Last packet.' },
      ];
  const moments = [...ends, ...events, ...bursts].sort((first, second) => first.time - second.time);
  const oneDay = moments.every(({ time }) => formatDate(time) === formatDate(start));
  const cells = moments.map(({ time, text }) => [(oneDay ? formatClock : formatTime)(time, 'UTC', 3), text]);
  return { kind: 'facts', items: rows(cells, PRIORITY.timeline) };
}

function assessment({ finding: { verdict }, note }: FindingInContext): Block[] {
  const given = verdict && [
    strong(VERDICT_LABELS[verdict.verdict]),
    `${verdict.author && ` by ${verdict.author}`} on ${formatZonedTime(verdict.time)}.`,
  ];
  return [
    { kind: 'paragraphs', items: lines(given ? [given] : [], PRIORITY.summary) },
    ...(note ? noteBlocks(note, 'this finding') : []),
  ];
}

/** A rule is always less important than its warnings, so that it never stands without them. */
function containment({ finding, firstToSuggest }: FindingInContext): Block[] {
  const advice = finding.containment;
  if (!advice) return [];
  const { measures, remarks } = advice;
  const preface = measures.length ? ['These are suggestions to review; none has been applied.', ...remarks] : remarks;
  return [
    { kind: 'paragraphs', items: lines([preface.join(' ')], PRIORITY.containment) },
    ...measures.flatMap(({ title, account, warnings, rules }, at): Block[] => {
      const priority = PRIORITY.containment + 2 * at;
      const name = strong(`${measures.length > 1 ? `Option ${at + 1}: ` : ''}${title}.`);
      const first = firstToSuggest.get(title + rules.nftables);
      if (first !== finding.reference)
        return [{ kind: 'paragraphs', items: lines([[name, ` As for ${first}.`]], priority) }];
      const files = Object.entries(rules).map(
        ([language, text]) => `# ${RULE_LANGUAGES[language as RuleLanguage]}\n${text}`,
      );
      return [
        {
          kind: 'paragraphs',
          items: lines([[name, ` ${account}`]], priority),
        },
        { kind: 'warnings', items: lines(warnings, priority, 0) },
        { kind: 'code', items: lines([files.join('\n\n')], priority + 1) },
      ];
    }),
  ];
}
