import type { Measure } from '../../../shared/containment.ts';
import type { RuleLanguage } from '../../../shared/report.ts';
import { findingsOf, type Report } from '../schema.ts';

/** All three languages take these comments. Suricata joins a line that ends in a backslash to the next. */
const comment = (text: string): string => `# ${text.replace(/\\+$/, '')}`;

/** One file with a measure for each finding: its narrowest, or with `isolate` its widest. */
export function ruleFile(report: Report, language: RuleLanguage, isolate: boolean): string {
  const written = new Set<string>();
  const describe = ({ title, account, warnings, rules }: Measure): string[] => {
    const repeated = written.has(rules[language]);
    written.add(rules[language]);
    const notes = [`${title}. ${account}`, ...warnings.map((warning) => `WARNING: ${warning}`)];
    return [...notes.map(comment), repeated ? comment('The same as above.') : rules[language]];
  };
  const paragraphs = findingsOf(report).flatMap(({ reference, title, containment }) => {
    if (!containment) return [];
    const measure = containment.measures.at(isolate ? -1 : 0);
    return [
      ...[`${reference}. ${title}`, ...containment.remarks].map(comment),
      ...(measure ? describe(measure) : []),
    ].join('\n');
  });
  const preface = ['Suggestions to review before use. None has been applied.', ...report.summary]
    .map(comment)
    .join('\n');
  return `${[preface, ...paragraphs].join('\n\n')}\n`;
}
