import { setImmediate } from 'node:timers/promises';
import type { JobContext } from '../../shared/job.ts';
import { PAPER_MODE_WEAKNESS } from '../../shared/lab.ts';
import type { Settings } from '../../shared/settings.ts';
import type { Reading } from '../decode/read-packets.ts';
import { baselineChanges, baselineLimits, baselineLoads } from '../findings/baseline-change.ts';
import { controlLinksOf } from '../findings/control/conversations.ts';
import { Scene } from '../findings/detector.ts';
import { DETECTORS } from '../findings/detectors.ts';
import { findingsOf, limitDetections, runDetectors } from '../findings/findings.ts';
import { count } from '../findings/flows.ts';
import { killChainsOf } from '../findings/kill-chains.ts';
import { thresholdsWith, type Thresholds } from '../findings/thresholds.ts';
import { unusualHosts } from '../findings/unusual-host.ts';
import { buildDeviceGraph, type DeviceGraph } from '../graph/device-graph.ts';
import { healthOf } from '../graph/health.ts';
import { hostId, HostKind } from '../graph/hosts.ts';
import { timelineOf } from '../graph/timeline.ts';
import { resolveModel } from '../model/library.ts';
import { loadModel, scoreHosts, type LoadedModel } from '../model/score-hosts.ts';
import { productVersion } from '../paths.ts';
import { buildTables, protocolMix } from './result/build-tables.ts';
import { describeHosts } from './result/describe-hosts.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { readPreferences } from '../store/preferences.ts';
import { withQuickCompiler } from './compiler.ts';
import { readTraffic } from './read-graph.ts';

export interface AnalyzeOptions extends JobContext {
  /** By default, the user's. */
  settings?: Settings;
  /** A model file to use in place of the active model. */
  modelPath?: string;
  /** Scores by the paper's recipe, fitted to this capture. The detectors run as ever. */
  paperMode?: boolean;
}

/** The whole analysis of files, folders or standard input ("-"), read as one timeline. */
export async function analyzeCapture(paths: string[], options: AnalyzeOptions = {}): Promise<AnalysisResult> {
  const settings = options.settings ?? (await readPreferences()).settings;
  const thresholds = thresholdsWith(settings.thresholds);
  const { localNetworks, gateways } = settings;
  let hashed: Promise<void> | undefined;
  function whileHashing(pending: Promise<void>): void {
    (hashed = pending).catch(() => {});
  }
  const [{ traffic, reading }, model] = await Promise.all([
    readTraffic(paths, { ...options, localNetworks, gateways, hash: true, whileHashing }),
    // In reading's first pause, by when the second core has the hashes and the packet loop's compiling to get on with.
    setImmediate().then(() => loadModel(options.modelPath ?? resolveModel(settings.activeModel))),
  ]);
  const analyze = (): Promise<AnalysisResult> =>
    analyzeGraph(buildDeviceGraph(traffic, settings), reading, model, thresholds, options);
  const result = await (options.paperMode ? analyze() : withQuickCompiler(analyze));
  await hashed;
  return result;
}

export async function analyzeGraph(
  graph: DeviceGraph,
  reading: Reading,
  model: LoadedModel,
  thresholds: Thresholds,
  { signal, onProgress, paperMode }: AnalyzeOptions = {},
): Promise<AnalysisResult> {
  function begin(stage: string): void {
    signal?.throwIfAborted();
    onProgress?.({ stage, done: 0, total: null, unit: 'steps' });
  }

  begin('Scoring devices');
  const scores = paperMode
    ? await (await import('../model/paper-mode.ts')).scoreInPaperMode(graph, { signal, onProgress })
    : await scoreHosts(graph, model);

  begin('Looking for attacks');
  const scene = new Scene(graph, thresholds);
  runDetectors(scene, [...DETECTORS, baselineChanges(model.site), () => unusualHosts(scene, scores)]);
  const limits = [...reading.limits, ...baselineLimits(graph, model.site), ...limitDetections(scene)];
  if (paperMode) limits.unshift(PAPER_MODE_WEAKNESS);
  const timeline = timelineOf(graph);
  const { findings = [], leads = [] } = Object.groupBy(findingsOf(scene, scores.score, timeline), ({ kind, score }) =>
    kind === 'unusual-host' && score <= scores.info.threshold ? 'leads' : 'findings',
  );

  const tables = buildTables(graph, scene.directory, scores);
  const hosts = describeHosts(scene, scores, tables);
  const devices = hosts.filter(({ kind }) => kind === 'device');
  return {
    tables,
    analysis: {
      productVersion,
      capture: reading.capture,
      health: healthOf(graph, { ...reading, limits }),
      model: scores.info,
      network: {
        localNetworks: [...new Set(devices.flatMap(({ subnet }) => subnet ?? []))],
        gateways: [...graph.gateways].map((host) => hostId(graph, host)),
      },
      totals: {
        hosts: graph.hosts.count,
        devices: count(tables.hosts.kind, (kind) => kind === HostKind.Device),
        links: graph.links.count,
        flows: tables.flows.link.length,
      },
      timeline,
      protocols: protocolMix(tables),
      hosts,
      findings,
      leads,
      killChains: killChainsOf(findings),
      controlLinks: controlLinksOf(graph, scene.conversations, baselineLoads(graph, model.site)),
    },
  };
}
