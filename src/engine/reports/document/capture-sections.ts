import { capitalise, formatCount, formatList, hostTitle, plural } from '../../../shared/format.ts';
import { hostsById } from '../../../shared/parties.ts';
import { ATTACK_VERSION, technique } from '../../../shared/techniques.ts';
import { captureNames } from '../headline.ts';
import { breakdownPicture } from '../pictures/breakdown.ts';
import { graphPicture } from '../pictures/graph.ts';
import { timelinePicture } from '../pictures/timeline.ts';
import { findingsOf, type Report, type ReportAnalysis } from '../schema.ts';
import { noteBlocks } from './notes.ts';
import { PRIORITY, rankPenalty } from './priorities.ts';
import { code, lines, rows, strong, type Block, type Item, type Line } from './tree.ts';
import { isUndated, spanText } from './when.ts';

/** A longer filter would bury the line that it belongs to. */
const SHORT_FILTER = 200;
const FIRST_STEPS = 8;
const LISTED_REFERENCES = 6;

export const ranked = (items: Item[], weight = 1): Item[] =>
  items.map((item, rank) => ({ ...item, priority: item.priority + weight * rankPenalty(rank) }));

/** Says which capture is meant, where there are several. */
export const naming = (report: Report, analysis: ReportAnalysis): string =>
  report.analyses.length > 1 ? `${captureNames([analysis])}: ` : '';

export function findingsTable(report: Report): Block {
  const cells = findingsOf(report)
    .filter((finding) => finding.inDetail)
    .map(({ reference, severity, title, packets, verdict }) => [
      reference,
      `${capitalise(severity)}${verdict ? ', confirmed' : ''}`,
      title,
      formatCount(packets),
    ]);
  return {
    kind: 'table',
    head: ['No.', 'Severity', 'Finding', 'Frames'],
    widths: [0.07, 0.13, 0.68, 0.12],
    items: ranked(rows(cells, PRIORITY.overview, 0), 0.4),
  };
}

/** The first step of each finding, once, for a reader who will not get to the chapters. */
export function firstSteps(report: Report): Block {
  const findings = findingsOf(report).filter(({ inDetail, advice }) => inDetail && advice.doNow.length);
  const steps = [...Map.groupBy(findings, ({ advice }) => advice.doNow[0])].map(([step, group]) => {
    const references = group.map(({ reference }) => reference);
    return `${formatList(references, LISTED_REFERENCES)}: ${step}`;
  });
  const shown = steps.length > FIRST_STEPS ? [...steps.slice(0, FIRST_STEPS), 'Then see the other findings.'] : steps;
  return { kind: 'steps', items: lines(shown, PRIORITY.overview + 1) };
}

export function killChains(report: Report): Block {
  const sentences = report.analyses.flatMap((analysis) => {
    const hosts = hostsById(analysis.hosts);
    const references = new Map(analysis.findings.map((finding) => [finding.id, finding.reference]));
    return analysis.killChains.map(({ host, steps }) => {
      const stages = steps.map(({ stage, finding }) => `${stage} (${references.get(finding)})`);
      return `${hosts.has(host) ? hostTitle(hosts.get(host)!) : 'One host'} links several steps of an attack: ${formatList(stages, 8)}.`;
    });
  });
  return { kind: 'paragraphs', items: ranked(lines(sentences, PRIORITY.overview + 2, 0)) };
}

export function pictures(report: Report): Block[] {
  return report.analyses.flatMap((analysis) =>
    [timelinePicture(analysis), graphPicture(analysis), breakdownPicture(analysis)].flatMap((picture): Block[] =>
      picture
        ? [
            {
              kind: 'picture',
              svg: picture.svg,
              items: lines([naming(report, analysis) + picture.caption], PRIORITY.pictures),
            },
          ]
        : [],
    ),
  );
}

/** Findings that raise no alarm, a line each. */
export function alsoSeen(report: Report): Block {
  const entries = findingsOf(report)
    .filter((finding) => !finding.inDetail)
    .map(({ reference, title, severity, summary, filter }): Line => [
      strong(`${reference}. ${title}`),
      ` (${severity}). ${summary}`,
      ...(filter.length > SHORT_FILTER ? [] : [' Filter: ', code(filter)]),
    ]);
  return { kind: 'bullets', items: ranked(lines(entries, PRIORITY.context, 0)) };
}

export function techniquesTable(report: Report): Block {
  const uses = findingsOf(report).flatMap(({ techniques, reference }) => techniques.map((id) => ({ id, reference })));
  const cells = [...Map.groupBy(uses, (use) => use.id)].map(([id, group]) => {
    const { name, matrix } = technique(id);
    return [
      id,
      name,
      `${matrix} v${ATTACK_VERSION}`,
      formatList(
        group.map((use) => use.reference),
        LISTED_REFERENCES,
      ),
    ];
  });
  return {
    kind: 'table',
    head: ['Technique', 'Name', 'Matrix', 'Findings'],
    widths: [0.14, 0.38, 0.2, 0.28],
    items: rows(cells, PRIORITY.techniques),
  };
}

/** Every note but those that stand with their finding, and the pinned evidence. */
export function caseNotes(report: Report): Block[] {
  const findings = new Map(findingsOf(report).map((finding) => [finding.id, finding]));
  const hosts = hostsById(report.analyses.flatMap((analysis) => analysis.hosts));
  const notes = report.notes.flatMap((note) => {
    const { kind, id } = note.subject;
    if (kind === 'case') return noteBlocks(note, 'the case');
    const [host, finding] = [hosts.get(id), findings.get(id)];
    if (kind === 'host') return host ? noteBlocks(note, hostTitle(host)) : [];
    return finding && !finding.inDetail ? noteBlocks(note, finding.reference) : [];
  });
  const pins = report.pins.map(({ title, view }) => `Pinned in the case: ${title} (${view}).`);
  return [...notes, { kind: 'bullets', items: lines(pins, PRIORITY.context) }];
}

export function limits(report: Report): Block[] {
  return report.analyses.map((analysis, rank) => {
    const { limits: stated } = analysis.health;
    const sentences = stated.length
      ? stated
      : ['It shows only the traffic that passed the point of capture while it ran.'];
    return {
      kind: 'bullets',
      items: lines(
        sentences.map((text) => naming(report, analysis) + text),
        PRIORITY.limits + rankPenalty(rank),
        4,
      ),
    };
  });
}

export function provenance(report: Report): Block[] {
  return report.analyses.map((analysis, rank) => {
    const { capture, model, productVersion } = analysis;
    const files = capture.files.flatMap(({ name, size, packets, sha256 }, at) => [
      ...rows(
        [['File', `${name}, ${plural(size, 'byte')}, ${plural(packets, 'frame')}`]],
        PRIORITY.file + rankPenalty(rank + at),
      ),
      ...rows([['SHA-256', [code(sha256)]]], PRIORITY.file + rankPenalty(rank + at)),
    ]);
    const [first, last] = [capture.firstTime, capture.lastTime].map((time) => Date.parse(time ?? '') / 1000);
    const about: (string | Line)[][] = [
      ...(Number.isFinite(first + last) ? [['Captured', spanText(first, last, isUndated(analysis))]] : []),
      [
        'Analysed with',
        `${report.generator.product} ${productVersion}; model ${model.name} (${model.architecture}, seed ${model.seed}, ${model.backend} backend)`,
      ],
      ['Model SHA-256', [code(model.sha256)]],
    ];
    return { kind: 'facts', items: [...files, ...rows(about, PRIORITY.provenance + rankPenalty(rank))] };
  });
}
