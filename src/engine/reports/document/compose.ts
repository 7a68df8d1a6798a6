import { capitalise, formatZonedTime } from '../../../shared/format.ts';
import { REPORT_SECTIONS, SECTION_NAMES, type ReportOptions, type ReportSection } from '../../../shared/report.ts';
import { defang } from '../defang.ts';
import { mapText } from '../element.ts';
import { captureNames } from '../headline.ts';
import { findingsOf, type Report } from '../schema.ts';
import { clip } from '../strings.ts';
import {
  alsoSeen,
  caseNotes,
  findingsTable,
  firstSteps,
  killChains,
  limits,
  pictures,
  provenance,
  techniquesTable,
} from './capture-sections.ts';
import { controlSystem } from './control-system.ts';
import { findingFacts, findingParts, reproduceFinding, type FindingInContext, type Part } from './finding-sections.ts';
import { PRIORITY, rankPenalty } from './priorities.ts';
import { lines, mapItems, rows, withoutEmpty, type Block, type Document, type Section, type Span } from './tree.ts';
import { isUndated, whenFacts } from './when.ts';

/** Jira's limit for a summary, the longest that any destination takes. */
const MAX_TITLE = 254;

export type ComposeOptions = Pick<ReportOptions, 'sections' | 'defang'> & { withPictures: boolean };

/** One finding reads as one ticket. Several get an overview, and then a chapter each. */
export function compose(report: Report, options: ComposeOptions): Document {
  const chosen = new Set(options.sections ?? SECTION_NAMES);
  if (!options.withPictures) chosen.delete('pictures');
  const place = (level: 2 | 3, parts: Part[]): Section[] =>
    parts
      .filter((part) => chosen.has(part.section))
      .map(({ section, heading, blocks }) => ({ heading, level, blocks, topic: REPORT_SECTIONS[section] }));
  const part = (section: ReportSection, blocks: Block[], heading: string = REPORT_SECTIONS[section]): Part => ({
    section,
    heading,
    blocks,
  });

  const findings = detailedFindings(report);
  const single = findings.length === 1 ? findings[0] : null;
  const summary = (texts: string[], priority: number): Block => ({ kind: 'paragraphs', items: lines(texts, priority) });
  const glance = part('pictures', chosen.has('pictures') ? pictures(report) : [], 'At a glance');
  const chapter = (context: FindingInContext, rank: number): Section[] => {
    const { finding, analysis } = context;
    const capture = report.analyses.length > 1 ? captureNames([analysis]) : '';
    const blocks = [
      ...(chosen.has('summary') ? [summary([finding.summary], PRIORITY.summary)] : []),
      facts([...findingFacts(context, chosen.has('techniques')), ['Capture', capture]], PRIORITY.doNow),
    ];
    const sections: Section[] = [
      { heading: `${finding.reference}. ${finding.title}`, level: 2, topic: 'Details of findings', blocks },
      ...place(3, [...findingParts(context), part('reproduce', reproduceFinding(context))]),
    ];
    return mapItems(sections, (items) =>
      items.map((item) => ({ ...item, priority: item.priority + 1.5 * rankPenalty(rank) })),
    );
  };
  const ticket = (context: FindingInContext): Section[] => {
    const [doNow, doNot, ...rest] = findingParts(context);
    const lead = part('summary', [
      summary([context.finding.summary], PRIORITY.summary),
      summary(report.summary, PRIORITY.overview),
    ]);
    return place(2, [lead, doNow, doNot, glance, ...rest]);
  };
  const overview = (): Section[] => [
    ...place(2, [
      part('summary', [summary(report.summary, PRIORITY.overview - 3), killChains(report)]),
      part('actions', [firstSteps(report)], 'Do first'),
    ]),
    { heading: 'Findings', level: 2, topic: 'List of findings', blocks: [findingsTable(report)] },
    ...place(2, [glance]),
    ...findings.flatMap(chapter),
    ...place(2, [part('techniques', [techniquesTable(report)])]),
  ];

  const sections = withoutEmpty([
    {
      heading: null,
      level: 2,
      topic: 'Key facts',
      blocks: opening(report, single ? findingFacts(single, chosen.has('techniques')) : periodOf(findings)),
    },
    ...(single ? ticket(single) : overview()),
    ...place(2, [
      part('notes', caseNotes(report)),
      part('scada', controlSystem(report)),
      part('context', [alsoSeen(report)]),
      part('limits', limits(report), `Limits of ${report.analyses.length > 1 ? 'these captures' : 'this capture'}`),
      part('reproduce', [...(single ? reproduceFinding(single) : []), ...provenance(report)]),
    ]),
  ]);
  const byline = [
    report.organisation,
    `${report.generator.product} ${report.generator.version}`,
    formatZonedTime(report.generatedAt),
  ];
  const document = {
    title: report.title,
    severity: report.severity,
    tlp: report.case?.tlp ?? null,
    byline: byline.filter(Boolean).join(' · '),
    sections,
  };
  const shown = options.defang ? defanged(document) : document;
  return { ...shown, title: clip(shown.title, MAX_TITLE) };
}

function detailedFindings(report: Report): FindingInContext[] {
  const notes = Map.groupBy(report.notes, ({ subject }) => subject.kind === 'finding' && subject.id);
  const firstToSuggest = new Map(
    findingsOf(report)
      .flatMap(
        ({ reference, containment }) =>
          containment?.measures.map(({ title, rules }) => [title + rules.nftables, reference] as const) ?? [],
      )
      .reverse(),
  );
  return report.analyses.flatMap((analysis) => {
    const hosts = new Map(analysis.hosts.map((host) => [host.id, host]));
    return analysis.findings
      .filter((finding) => finding.inDetail)
      .map((finding) => ({
        finding,
        analysis,
        hosts,
        timeZone: report.timeZone,
        notes: notes.get(finding.id) ?? [],
        firstToSuggest,
      }));
  });
}

/** From the first of these findings to the last. */
function periodOf(all: FindingInContext[]): [string, string][] {
  const dated = all.filter(({ analysis }) => !isUndated(analysis));
  if (!dated.length) return [];
  const times = dated.flatMap(({ finding }) => [finding.start, finding.end]);
  return whenFacts(Math.min(...times), Math.max(...times), false, dated[0].timeZone);
}

const facts = (pairs: [string, string][], priority: number): Block => ({
  kind: 'facts',
  items: rows(
    pairs.filter(([, value]) => value),
    priority,
    0.1,
  ),
});

/** What no choice of sections removes, since the rest would mislead without it. */
function opening({ case: fields, analyses, pseudonymised }: Report, ofFinding: [string, string][]): Block[] {
  const warnings = [
    ...analyses.flatMap((analysis) =>
      analysis.health.unanalysable
        ? `No verdict is possible on ${captureNames([analysis])}. ${analysis.health.unanalysable}`
        : [],
    ),
    ...(pseudonymised
      ? [
          'Internal addresses, MACs and names are pseudonyms, also in the filters. Containment rules and Community IDs are left out.',
        ]
      : []),
  ];
  const ofCase: [string, string][] = fields
    ? [
        [
          'Case',
          `${fields.title} (${[capitalise(fields.status), fields.severity && `${fields.severity} severity`].filter(Boolean).join(', ')})`,
        ],
        ['Assignee', fields.assignee],
        ['Ticket', fields.ticket],
        ['Tags', fields.tags.join(', ')],
      ]
    : [];
  return [
    { kind: 'warnings', items: lines(warnings, PRIORITY.verdictOnCapture, 0.1) },
    facts([...ofFinding, ...ofCase], PRIORITY.facts),
  ];
}

/** Filters and rules stay as they are: they must still work, and nothing makes a link of code. */
function defanged(document: Document): Document {
  const span = (each: Span): Span =>
    typeof each === 'string' ? defang(each) : each.style === 'code' ? each : { ...each, text: defang(each.text) };
  const sections = mapItems(document.sections, (items, { kind }) =>
    kind === 'code' ? items : items.map((item) => ({ ...item, cells: item.cells.map((cell) => cell.map(span)) })),
  ).map((section) => ({
    ...section,
    heading: section.heading && defang(section.heading),
    blocks: section.blocks.map((block) =>
      block.kind === 'picture' ? { ...block, svg: mapText(block.svg, defang) } : block,
    ),
  }));
  return { ...document, title: defang(document.title), sections };
}
