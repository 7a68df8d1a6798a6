import type { Finding } from '../../shared/analysis.ts';
import { severityRank } from '../../shared/attack-types.ts';
import type { Verdict } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { applyPreferences, type AnalysisView, type Preferences } from '../../shared/safelist.ts';
import type { AnalysisResult } from '../results/tables.ts';
import type { Report } from './schema.ts';
import { withoutRepeats } from './without-repeats.ts';

export type NumberedFinding = Finding & { reference: string };

export interface Choice {
  /** The one with the worst finding first, each as the app shows it. */
  analyses: { result: AnalysisResult; findings: NumberedFinding[]; criticality: AnalysisView['criticality'] }[];
  leftOut: Report['leftOut'];
  /** From the id of a finding that is not repeated, to its id in the analysis that lists it. */
  listedAs: Map<string, string>;
}

/** Findings are numbered before the selection, so that F2 is the same in a ticket as in the report on all of them. */
export function chooseFindings(
  results: AnalysisResult[],
  preferences: Preferences,
  verdicts: Map<string, Verdict>,
  selection?: string[],
): Choice {
  const leftOut = { falsePositives: 0, expected: 0, safelisted: 0, belowSensitivity: 0, notSelected: 0 };
  const verdictOn = ({ id }: Finding): Verdict['verdict'] => verdicts.get(id)?.verdict ?? 'confirmed';
  const stands = (finding: Finding): boolean => {
    const verdict = verdictOn(finding);
    if (verdict !== 'confirmed') leftOut[verdict === 'expected' ? 'expected' : 'falsePositives']++;
    return verdict === 'confirmed';
  };
  const worst = (findings: Finding[]): number => (findings.length ? severityRank(findings[0].severity) : -1);
  let count = 0;
  const { views, listedAs } = withoutRepeats(
    results.map(({ analysis, tables }) => ({ ...applyPreferences(analysis, preferences), tables })),
    (finding) => verdictOn(finding) !== 'confirmed',
  );
  const analyses = views
    .map(({ analysis, hidden, criticality, tables }) => {
      for (const { rule } of hidden) leftOut[rule ? 'safelisted' : 'belowSensitivity']++;
      return {
        result: { analysis: { ...analysis, leads: undefined }, tables },
        criticality,
        findings: analysis.findings.filter(stands),
      };
    })
    .sort((first, second) => worst(second.findings) - worst(first.findings))
    .map(({ findings, ...rest }) => ({
      ...rest,
      findings: findings.map((finding) => ({ ...finding, reference: `F${++count}` })),
    }));
  if (!selection) return { analyses, leftOut, listedAs };

  const all = analyses.flatMap(({ findings }) => findings);
  const selected = new Set(selection.flatMap((name) => findingsCalled(listedAs.get(name) ?? name, all)));
  const chosen = analyses
    .map(({ findings, ...rest }) => ({ ...rest, findings: findings.filter((finding) => selected.has(finding)) }))
    .filter(({ findings }) => findings.length);
  return {
    analyses: chosen,
    listedAs,
    leftOut: { ...leftOut, notSelected: count - chosen.flatMap(({ findings }) => findings).length },
  };
}

/** By "F2", by id, or by the start of one id. Two analyses of the same traffic may both hold it. */
function findingsCalled(name: string, findings: NumberedFinding[]): NumberedFinding[] {
  const exact = findings.filter(({ id, reference }) => id === name || reference === name);
  const found = exact.length ? exact : findings.filter(({ id }) => name && id.startsWith(name));
  if (!found.length) {
    throw new InputError(
      `There is no finding "${name}" to report. It may be safelisted, or marked as a false positive or as expected.`,
    );
  }
  if (found.some(({ id }) => id !== found[0].id)) throw new InputError(`"${name}" starts the ids of several findings.`);
  return found;
}
