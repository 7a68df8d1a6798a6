import { applyPreferences } from '../../shared/safelist.ts';
import type { Settings } from '../../shared/settings.ts';
import type { AnalysisResult } from '../results/tables.ts';

/** Adds the names that the user gave to devices. The safelist and the sensitivity come with each query instead. */
export function withNames({ analysis, tables }: AnalysisResult, settings: Settings): AnalysisResult {
  return {
    analysis: applyPreferences(analysis, { settings: { ...settings, sensitivity: 1 }, safelist: [] }).analysis,
    tables,
  };
}
