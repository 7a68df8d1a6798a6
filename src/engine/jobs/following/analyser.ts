import { isDeepStrictEqual } from 'node:util';
import type { Preferences } from '../../../shared/safelist.ts';
import { thresholdsWith } from '../../findings/thresholds.ts';
import { buildDeviceGraph } from '../../graph/device-graph.ts';
import { resolveModel } from '../../model/library.ts';
import { loadModel, type LoadedModel } from '../../model/score-hosts.ts';
import type { AnalysisResult } from '../../results/tables.ts';
import { readPreferences } from '../../store/preferences.ts';
import type { Recording } from '../../summaries/part.ts';
import { analyzeGraph } from '../analyze.ts';

/** Analyses a window as `analyzeCapture` does a capture. */
export class Analyser {
  preferences: Preferences;
  private readonly model: LoadedModel;

  static async load(): Promise<Analyser> {
    const preferences = await readPreferences();
    thresholdsWith(preferences.settings.thresholds);
    return new Analyser(preferences, await loadModel(resolveModel(preferences.settings.activeModel)));
  }

  private constructor(preferences: Preferences, model: LoadedModel) {
    this.preferences = preferences;
    this.model = model;
  }

  analyse({ traffic, reading }: Recording): Promise<AnalysisResult> {
    const { settings } = this.preferences;
    return analyzeGraph(buildDeviceGraph(traffic, settings), reading, this.model, thresholdsWith(settings.thresholds));
  }

  /** The safelist may be edited meanwhile. The rest stays as it was at the start. Says whether it was. */
  async refreshSafelist(): Promise<boolean> {
    const { safelist } = await readPreferences();
    if (isDeepStrictEqual(safelist, this.preferences.safelist)) return false;
    this.preferences = { ...this.preferences, safelist };
    return true;
  }
}
