import { ATTACK_TYPE_LABELS, isAlert } from '../../shared/attack-types.ts';
import { isPartlyRead } from '../../shared/coverage.ts';
import { formatCount, formatList, plural } from '../../shared/format.ts';
import { findingsOf, type Report } from './schema.ts';

type Content = Pick<Report, 'analyses' | 'leftOut'>;

const MAIN_PROTOCOLS = 3;

export const captureNames = (analyses: { capture: Report['analyses'][number]['capture'] }[]): string =>
  formatList(
    analyses.flatMap(({ capture }) => capture.files.map((file) => file.name)),
    2,
  );

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A title that says what happened. */
export function titleOf(content: Content): string {
  const { analyses, leftOut } = content;
  const [first, ...rest] = findingsOf(content).filter((finding) => finding.inDetail);
  if (first) return rest.length ? `${first.title}, and ${plural(rest.length, 'more finding')}` : first.title;
  if (analyses.some(({ health }) => health.unanalysable)) return `No verdict on ${captureNames(analyses)}`;
  if (findingsOf(content).length) return `No alerts in ${captureNames(analyses)}`;
  return `No findings${sum(Object.values(leftOut)) ? ' left to report' : ''} in ${captureNames(analyses)}`;
}

/** What was examined, what came of it and what is not shown, in sentences. */
export function summaryOf(content: Content): string[] {
  const { analyses } = content;
  const judged = analyses.filter(({ health }) => !health.unanalysable);
  const findings = findingsOf(content);
  const alerts = findings.filter(isAlert);
  const sentences = analyses.flatMap((analysis) =>
    analysis.health.unanalysable
      ? `${captureNames([analysis])} could not be analysed, so this report does not show that it is free of attacks.`
      : [],
  );
  if (judged.length) {
    const packets = plural(sum(judged.map(({ capture }) => capture.packets)), 'packet');
    const kinds = [...Map.groupBy(alerts, (finding) => finding.type)].map(
      ([type, group]) =>
        ATTACK_TYPE_LABELS[type].toLowerCase() + (group.length > 1 ? ` ×${formatCount(group.length)}` : ''),
    );
    const context = findings.length - alerts.length;
    const outcome = [
      alerts.length > 1
        ? `${plural(alerts.length, 'alert')} (${kinds.join(', ')})`
        : alerts.length
          ? '1 alert'
          : 'no alerts',
      ...(context ? [plural(context, 'minor finding')] : []),
    ];
    sentences.push(`This report covers ${packets} in ${captureNames(judged)}, and holds ${formatList(outcome)}.`);
    if (!alerts.length) {
      sentences.push(
        'That speaks only for this time and this point of capture. An attack inside encrypted or ordinary-looking traffic would not show.',
        ...judged.filter(isPartlyRead).map((analysis) => `Only a part of ${captureNames([analysis])} could be read.`),
        ...judged.map((analysis) => trafficSentence(analysis, analyses.length > 1)),
      );
    }
  }
  return [...sentences, ...leftOutSentence(content.leftOut)];
}

/** Without alerts, this is all that shows the reader whether the right traffic was captured. */
function trafficSentence(analysis: Report['analyses'][number], named: boolean): string {
  const { totals, protocols } = analysis;
  const busiest = formatList(protocols.slice(0, MAIN_PROTOCOLS).map(({ name }) => name));
  return (
    `${named ? captureNames([analysis]) : 'The capture'} holds ${plural(totals.flows, 'flow')} among ` +
    `${plural(totals.hosts, 'host')}, ${formatCount(totals.devices)} of them local.${busiest && ` Most packets are ${busiest}.`}`
  );
}

function leftOutSentence({
  falsePositives,
  expected,
  safelisted,
  belowSensitivity,
  notSelected,
}: Report['leftOut']): string[] {
  const counts = [
    falsePositives && plural(falsePositives, 'false positive'),
    expected && `${plural(expected, 'finding')} marked as expected`,
    safelisted && plural(safelisted, 'safelisted finding'),
    belowSensitivity && `${plural(belowSensitivity, 'finding')} below the chosen sensitivity`,
    notSelected && `${plural(notSelected, 'finding')} not selected`,
  ].filter((count) => count !== 0);
  return counts.length ? [`Left out: ${formatList(counts)}.`] : [];
}
