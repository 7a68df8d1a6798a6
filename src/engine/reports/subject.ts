import type { Analysis } from '../../shared/analysis.ts';
import type { CaseRecord } from '../../shared/cases.ts';
import type { Preferences } from '../../shared/safelist.ts';
import type { AnalysisResult } from '../results/tables.ts';

/** What a report is made from. */
export interface ReportSubject {
  results: AnalysisResult[];
  /** Null for captures that are in no case. */
  record: CaseRecord | null;
  /** The case's other analyses, which are not reported on. Its title and notes may name their files and hosts. */
  others?: Analysis[];
  preferences: Preferences;
}
