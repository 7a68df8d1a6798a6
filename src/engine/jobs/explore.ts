// Joins the store, the queries and the capture files for the views that explore an analysis.
import { InputError } from '../../shared/errors.ts';
import { plural } from '../../shared/format.ts';
import type { AnalysisRef, PacketSelection } from '../../shared/ipc/explore.ts';
import type { JobContext } from '../../shared/job.ts';

import { Recent } from '../queries/lookup.ts';
import { packetTest } from '../queries/match-packets.ts';
import { withNames } from '../queries/with-names.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { loadResult, logEvent, relocateCaptures, withStore, type Store } from '../store/index.ts';
import { readPreferences } from '../store/preferences.ts';
import { checkCaptureFile, writeSlices } from './packets.ts';

/** The one that is shown, and the one that it is compared with. */
const stored = new Recent<AnalysisResult>(2);
const named = new Recent<AnalysisResult>(2);

/** As `loadResult`, but read from the disk only once. */
export function keptResult(store: Store, caseId: string, analysisId: string): AnalysisResult {
  return stored.get(`${caseId} ${analysisId}`, () => loadResult(store, caseId, analysisId));
}

/** A stored analysis, with the names that the user gave to devices. */
export async function openResult({ caseId, analysisId }: AnalysisRef): Promise<AnalysisResult> {
  const { settings } = await readPreferences();
  return withStore((store) => {
    const result = keptResult(store, caseId, analysisId);
    return named.get(JSON.stringify([caseId, analysisId, settings.devices]), () => withNames(result, settings));
  });
}

export async function relocate(reference: AnalysisRef, sha256: string, path: string): Promise<void> {
  const { files } = (await openResult(reference)).analysis.capture;
  const file = files.find((candidate) => candidate.sha256 === sha256);
  if (!file) throw new InputError('This analysis has no such capture file.');
  await checkCaptureFile(file, path);
  await withStore((store) => relocateCaptures(store, reference.caseId, [{ sha256, path }]));
  file.path = path;
}

/** Gives the number of frames written. */
export async function saveSelection(
  selection: PacketSelection,
  path: string,
  context: JobContext = {},
): Promise<number> {
  const result = await openResult(selection);
  const matches = packetTest(result, selection.criteria, selection.subject);
  const [frames] = await writeSlices(
    result.analysis.capture.files,
    [{ path }],
    (packet, add) => matches(packet) && add(0),
    context,
  );
  const filter = selection.criteria.filter.trim().slice(0, 1000);
  const text = `Exported ${plural(frames, 'packet')}${filter ? ` (${selection.subject}: ${filter})` : ''}`;
  await withStore((store) => logEvent(store, selection.caseId, 'export', text));
  return frames;
}
