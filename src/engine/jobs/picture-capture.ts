// How one model sees the hosts of an analysed capture: their scores and their embedding.
import { isAlert } from '../../shared/attack-types.ts';
import type { JobContext } from '../../shared/job.ts';
import type { HostPicture } from '../../shared/lab.ts';
import { FEATURE_SETS } from '../graph/features/index.ts';
import { hostId } from '../graph/hosts.ts';
import { modelRater, pictureOf } from '../lab/outcomes.ts';
import { resolveModel } from '../model/library.ts';
import { fitToCapture } from '../model/paper-mode.ts';
import { loadModel } from '../model/score-hosts.ts';
import { loadOverview, withStore } from '../store/index.ts';
import { readPreferences } from '../store/preferences.ts';
import { readGraph } from './read-graph.ts';
import { checkCaptureFile } from './revisit-capture.ts';

/** A null model is paper mode. A host's attack is that of the gravest alert that names it as a source. */
export async function pictureCapture(
  { model: name, caseId, analysisId }: { model: string | null; caseId: string; analysisId: string },
  context: JobContext,
): Promise<HostPicture> {
  const { capture, findings } = await withStore((store) => loadOverview(store, caseId, analysisId));
  for (const file of capture.files) await checkCaptureFile(file, file.path, context);
  const { localNetworks, gateways, sensitivity } = (await readPreferences()).settings;
  const paths = capture.files.map(({ path }) => path);
  const { graph } = await readGraph(paths, { ...context, localNetworks, gateways });

  const model = name === null ? null : await loadModel(resolveModel(name));
  const { scorer, views, threshold } = model
    ? { scorer: model, views: FEATURE_SETS[model.featureSet].extract(graph), threshold: model.threshold }
    : await fitToCapture(graph, context);
  const opinionOf = modelRater(scorer)(views);
  const alerts = findings.filter(isAlert).reverse();
  const attackOf = new Map(alerts.flatMap(({ sources, type }) => sources.map((id) => [id, type])));
  const outcomes = [...new Set(views.host.filter((_, node) => views.judged[node]))].map((host) => {
    const label = hostId(graph, host);
    return { ...opinionOf(host), label, attack: attackOf.get(label) ?? null };
  });
  return pictureOf(outcomes, threshold / sensitivity);
}
