// How cases read, the same in the app and the terminal.
import { severityRank } from './attack-types.ts';
import type { AnalysisEntry, LogEntry, Restoration } from './cases.ts';
import { formatList, plural } from './format.ts';

export const captureNames = ({ captures }: AnalysisEntry): string =>
  formatList(
    captures.map(({ name }) => name),
    2,
  );

/** Of a case's analyses, newest first, those that are not superseded by later ones of the same files; oldest first. */
export function currentAnalyses(analyses: AnalysisEntry[]): AnalysisEntry[] {
  const covered = new Set<string>();
  const current = analyses.filter(({ captures }) => {
    const isNew = captures.some(({ sha256 }) => !covered.has(sha256));
    for (const { sha256 } of captures) covered.add(sha256);
    return isNew;
  });
  return current.reverse();
}

/** `analyses` are newest first. */
export function worstSeverity(analyses: AnalysisEntry[]): AnalysisEntry['severity'] {
  const severities = currentAnalyses(analyses).flatMap(({ severity }) => severity ?? []);
  return severities.sort((first, second) => severityRank(second) - severityRank(first))[0] ?? null;
}

export function outcomeOf({ judged, findings }: AnalysisEntry): string {
  return judged || findings ? plural(findings, 'finding') : 'not judged';
}

export function describeRestoration({ restored, present, failures, rules, settings }: Restoration): {
  summary: string;
  warnings: string[];
} {
  const added = [
    plural(restored.length, 'case'),
    ...(rules ? [plural(rules, 'safelist rule')] : []),
    ...(settings ? ['the settings'] : []),
  ];
  const problems = restored.flatMap((imported) =>
    imported.problems.map((problem) => `"${imported.case.title}": ${problem}`),
  );
  return {
    summary: `Restored ${formatList(added)}.${present ? ` ${plural(present, 'case was', 'cases were')} here already.` : ''}`,
    warnings: [...failures, ...problems],
  };
}

/** A note is logged each time that it is saved. A run of saves by one person is shown as its last, with their number. */
export function foldNoteSaves(log: LogEntry[]): (LogEntry & { saves: number })[] {
  const folded: (LogEntry & { saves: number })[] = [];
  for (const entry of log) {
    const last = folded.at(-1);
    const continues =
      entry.action === 'note' &&
      entry.digest &&
      last?.digest &&
      last.subject === entry.subject &&
      last.author === entry.author;
    folded.push({ ...entry, saves: continues ? folded.pop()!.saves + 1 : 1 });
  }
  return folded;
}
