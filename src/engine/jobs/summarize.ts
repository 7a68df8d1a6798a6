import { InputError } from '../../shared/errors.ts';
import type { Analysis } from '../../shared/analysis.ts';
import { formatList } from '../../shared/format.ts';
import { listInputs } from '../capture/inputs.ts';
import { thresholdsWith } from '../findings/thresholds.ts';
import { buildDeviceGraph } from '../graph/device-graph.ts';
import { resolveModel } from '../model/library.ts';
import { loadModel } from '../model/score-hosts.ts';
import { checkDestination, saveFile } from '../save-file.ts';
import { readPreferences } from '../store/preferences.ts';
import { joinSite } from '../summaries/combine.ts';
import { keepSuspects, NEAR_THRESHOLD } from '../summaries/reduce.ts';
import { isSummary } from '../summaries/signature.ts';
import { encodeSummary } from '../summaries/summary-file.ts';
import { localViewSchema, siteNameSchema, type LocalView } from '../summaries/summary-schema.ts';
import { withoutPayloadInNames } from '../summaries/unused-names.ts';
import { validated } from '../validate.ts';
import { analyzeGraph, type AnalyzeOptions } from './analyze.ts';
import { readRecordings } from './read-summaries.ts';

export interface SummarizeOptions extends AnalyzeOptions {
  site?: string;
  /** Keep only the traffic of hosts that are accused, flagged, or near the threshold. */
  flaggedOnly?: boolean;
  /** Replace a file that is not a summary. An earlier summary always is. */
  force?: boolean;
}

export interface Summarized {
  site: string;
  bytes: number;
  analysis: Analysis;
}

/** Writes a summary of captures, or of one site's earlier summaries. */
export async function summarize(paths: string[], output: string, options: SummarizeOptions = {}): Promise<Summarized> {
  const wanted = validated(siteNameSchema.optional(), options.site, () => 'The name of the site');
  const inputs = listInputs(paths, () => {}).map(({ path }) => path);
  const destination = { path: output, overwrite: options.force === true || holdsSummary(output) };
  await checkDestination(destination, inputs);

  const settings = options.settings ?? (await readPreferences()).settings;
  const thresholds = thresholdsWith(settings.thresholds);
  const [recordings, model] = await Promise.all([
    readRecordings(paths, { ...options, hash: true }),
    loadModel(options.modelPath ?? resolveModel(settings.activeModel)),
  ]);
  const sites = [...new Set(recordings.map(({ site }) => site).filter(Boolean))];
  if (sites.length > 1) {
    throw new InputError(
      `A summary is of one site, and these are of ${formatList(sites, 5)}. Give them to gct analyze.`,
    );
  }
  const site = wanted ?? sites[0] ?? '';
  const whole = { ...joinSite(recordings), site };
  const graph = buildDeviceGraph(whole.traffic, settings);
  const { analysis, tables } = await analyzeGraph(graph, whole.reading, model, thresholds, options);
  const least = analysis.model.threshold * NEAR_THRESHOLD;
  const kept = options.flaggedOnly ? keepSuspects(whole, graph, analysis.findings, tables.hosts.score, least) : whole;

  const local = localViewOf(analysis, options.flaggedOnly ? least : 0);
  const content = encodeSummary({ ...kept, traffic: withoutPayloadInNames(kept.traffic), local });
  options.signal?.throwIfAborted();
  await saveFile(destination, [content]);
  return { site, bytes: content.length, analysis };
}

function holdsSummary(path: string): boolean {
  try {
    return listInputs([path], () => {}).every((input) => !input.folder && isSummary(input));
  } catch {
    return false;
  }
}

function localViewOf({ model, hosts, findings }: Analysis, leastScore: number): LocalView {
  return localViewSchema.parse({ model, findings, hosts: hosts.filter(({ score }) => score > leastScore) });
}
