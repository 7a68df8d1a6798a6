import { isIPv6 } from 'node:net';
import { ATTACK_TYPE_LABELS } from '../../../shared/attack-types.ts';
import { VERDICT_LABELS } from '../../../shared/case-terms.ts';
import {
  formatClock,
  formatCount,
  formatDate,
  formatDuration,
  formatList,
  formatNumber,
  formatTime,
  formatZonedTime,
  hostTitle,
  plural,
} from '../../../shared/format.ts';
import { RULE_LANGUAGES, type ReportSection, type RuleLanguage } from '../../../shared/report.ts';
import { hasSummaries } from '../../../shared/summary.ts';
import { ATTACK_VERSION, technique } from '../../../shared/techniques.ts';
import { isPacketList } from '../capture-files.ts';
import type { Report, ReportAnalysis, ReportFinding, ReportHost } from '../schema.ts';
import { inSentence } from '../strings.ts';
import { noteBlocks } from './notes.ts';
import { PRIORITY } from './priorities.ts';
import { code, lines, rows, strong, type Block } from './tree.ts';
import { isUndated, whenFacts } from './when.ts';
import { whoTable } from './who.ts';

/** A section before its place in the document is known. */
export interface Part {
  section: ReportSection;
  heading: string | null;
  blocks: Block[];
}

export interface FindingInContext {
  finding: ReportFinding;
  analysis: ReportAnalysis;
  hosts: ReadonlyMap<string, ReportHost>;
  timeZone: string;
  notes: Report['notes'];
  /** By title and nftables rule, the first finding that suggests each measure. */
  firstToSuggest: Map<string, string>;
}

const LISTED_SITES = 20;
const LISTED_EPISODES = 10;
const EXPLAINED_FEATURES = 3;

export function findingFacts(
  { finding, analysis, timeZone }: FindingInContext,
  withTechniques: boolean,
): [string, string][] {
  const { severity, confidence, type, start, end, techniques, sites, firstFlow, title } = finding;
  // A device goes by its IPv4 address, which would send the reader to the wrong logs and firewall rules.
  const overIpv6 = firstFlow && isIPv6(firstFlow.source) && !title.includes(firstFlow.source);
  const named = techniques.map(technique).map(({ id, name }) => `${id} ${name}`);
  return [
    ['Finding', `${ATTACK_TYPE_LABELS[type]}; ${severity} severity, ${confidence} confidence`],
    ...whenFacts(start, end, isUndated(analysis), timeZone),
    ['Over IPv6', overIpv6 ? `first from ${firstFlow.source} to ${firstFlow.destination}` : ''],
    ['Seen at', formatList(sites, LISTED_SITES)],
    ['ATT&CK', withTechniques && named.length ? `${named.join('; ')} (v${ATTACK_VERSION})` : ''],
  ];
}

export function findingParts(context: FindingInContext): Part[] {
  const { finding, analysis, hosts } = context;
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
    { section: 'who', heading: 'Who', blocks: [whoTable(finding, hosts)] },
    { section: 'evidence', heading: 'Evidence', blocks: [evidenceList(context)] },
    {
      section: 'timeline',
      heading: isUndated(analysis) ? 'Timeline' : 'Timeline (UTC)',
      blocks: [timelineTable(finding)],
    },
    { section: 'impact', heading: 'Impact', blocks: bullets(finding.impact, PRIORITY.impact, 4) },
    { section: 'notes', heading: "Analyst's assessment", blocks: assessment(context) },
    { section: 'containment', heading: 'Containment rules', blocks: containment(context) },
  ];
}

function filterCaption(packets: number, { files }: ReportAnalysis['capture']): string {
  if (files.some(isPacketList))
    return `Wireshark display filter for the capture behind the list, of which it matches ${plural(packets, 'row')}:`;
  return `Wireshark display filter, which selects ${plural(packets, 'frame')}${hasSummaries(files) ? ' of the original captures' : ''}:`;
}

export function reproduceFinding({ finding: { filter, packets, communityId }, analysis }: FindingInContext): Block[] {
  return [
    {
      kind: 'paragraphs',
      items: lines([filterCaption(packets, analysis.capture)], PRIORITY.filter),
    },
    { kind: 'code', items: lines([filter], PRIORITY.filter) },
    {
      kind: 'paragraphs',
      items: lines(communityId ? [["First flow's Community ID: ", code(communityId)]] : [], PRIORITY.provenance),
    },
  ];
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
          ({ label, observed, expected }) =>
            `${inSentence(label)} (${formatNumber(observed)}, expected ${formatNumber(expected)})`,
        );
      return (
        `The anomaly model scores ${hostTitle(host)} at ${formatNumber(host.score)}, ${host.flagged ? 'over' : 'under'} its threshold of ` +
        `${formatNumber(analysis.model.threshold)}.${features.length ? ` Most unusual in all its traffic: ${features.join('; ')}.` : ''}`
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
  const ends = [
    ...(events.length ? [] : [{ time: start, text: 'First packet of this finding.' }]),
    ...(end > start && events.every(({ time }) => time < end)
      ? [{ time: end, text: 'Last packet of this finding.' }]
      : []),
  ];
  const moments = [...ends, ...events, ...bursts].sort((first, second) => first.time - second.time);
  const oneDay = moments.every(({ time }) => formatDate(time) === formatDate(start));
  const cells = moments.map(({ time, text }) => [(oneDay ? formatClock : formatTime)(time, 'UTC', 3), text]);
  return { kind: 'facts', items: rows(cells, PRIORITY.timeline) };
}

function assessment({ finding: { verdict }, notes }: FindingInContext): Block[] {
  const given = verdict && [
    strong(VERDICT_LABELS[verdict.verdict]),
    `${verdict.author && ` by ${verdict.author}`} on ${formatZonedTime(verdict.time)}.`,
  ];
  return [
    { kind: 'paragraphs', items: lines(given ? [given] : [], PRIORITY.summary) },
    ...notes.flatMap((note) => noteBlocks(note, 'this finding')),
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
