// Reads captures that the user knows to be good, for training.
import { isAlert } from '../../shared/attack-types.ts';
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { JobContext } from '../../shared/job.ts';
import { loadOf } from '../findings/control/conversations.ts';
import { Scene, type Detection } from '../findings/detector.ts';
import { DETECTORS } from '../findings/detectors.ts';
import { runDetectors } from '../findings/findings.ts';
import { thresholdsWith } from '../findings/thresholds.ts';
import type { HostViews } from '../graph/features/feature-set.ts';
import { FEATURE_SETS, type FeatureSetName } from '../graph/features/index.ts';
import type { ModelCard } from '../model/model.ts';
import type { SiteMemory } from '../model/site.ts';
import { readPreferences } from '../store/preferences.ts';
import { readGraph } from './read-graph.ts';

interface Lessons {
  captures: HostViews[];
  data: ModelCard['data'];
  warnings: string[];
}

interface LessonOptions {
  featureSet: FeatureSetName;
  /** Learns the captures' devices and conversations. */
  memory?: SiteMemory;
}

/** The captures share this many windows. */
const WINDOW_BUDGET = 20_000;
const ATTACKS_NAMED = 5;

/** An attack in a capture would be learnt as normal, so its sources and flows are left out. */
export async function readLessons(
  paths: string[],
  { featureSet, memory }: LessonOptions,
  { signal, onProgress }: JobContext,
): Promise<Lessons> {
  const { localNetworks, gateways, thresholds } = (await readPreferences()).settings;
  const lessons: Lessons = { captures: [], data: [], warnings: [] };
  for (const path of paths) {
    const { graph, reading } = await readGraph([path], { hash: true, localNetworks, gateways, signal, onProgress });
    if (reading.unreadable) throw new InputError(`${path}: ${reading.unreadable}`);
    const scene = new Scene(graph, thresholdsWith(thresholds));
    runDetectors(scene, DETECTORS);
    const attacks = scene.detections.filter(isAlert);

    const attackers = new Set(attacks.flatMap(({ sources }) => sources));
    const views = FEATURE_SETS[featureSet].extract(graph, WINDOW_BUDGET / paths.length);
    views.host.forEach((host, node) => {
      if (attackers.has(host)) views.judged[node] = 0;
    });
    if (memory) remember(memory, scene, attacks);
    lessons.captures.push(views);
    lessons.warnings.push(...warningsOf(path, attacks));
    for (const { name, sha256 } of reading.capture.files)
      lessons.data.push({ name, sha256, credit: null, licence: null });
  }
  return lessons;
}

function remember(memory: SiteMemory, { graph, conversations }: Scene, attacks: Detection[]): void {
  const isLeftOut = new Uint8Array(graph.traffic.flows.count);
  for (const { flows } of attacks) for (const flow of flows) isLeftOut[flow] = 1;
  memory.learn(graph, isLeftOut);
  const parties = memory.recognise(graph);
  for (const conversation of conversations) {
    if (!conversation.flows.some((flow) => isLeftOut[flow]))
      memory.learnLoad(parties, conversation, loadOf(graph, conversation));
  }
}

function* warningsOf(path: string, attacks: Detection[]): Iterable<string> {
  for (const { title } of attacks.slice(0, ATTACKS_NAMED))
    yield `${path} seems to hold an attack, whose source was left out of training: ${title}.`;
  if (attacks.length > ATTACKS_NAMED)
    yield `${path} seems to hold ${plural(attacks.length - ATTACKS_NAMED, 'more attack')}, also left out.`;
}
