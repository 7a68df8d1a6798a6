import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CaptureFile } from '../../shared/analysis.ts';
import { InputError } from '../../shared/errors.ts';
import type { JobContext } from '../../shared/job.ts';
import { REPORT_FORMATS } from '../../shared/report.ts';
import { findingsOver } from '../../shared/safelist.ts';
import { matchMany } from '../findings/selector/match-many.ts';
import { holdsPackets } from '../reports/capture-files.ts';
import { zipBundle, type BundleEntry } from '../reports/formats/bundle.ts';
import { captureNames } from '../reports/headline.ts';
import { renderPdf, renderText } from '../reports/render.ts';
import type { Report, ReportAnalysis } from '../reports/schema.ts';
import type { AnalysisResult } from '../results/tables.ts';
import type { PreparedReport } from './export.ts';
import { CaptureMissingError, checkCaptureFile, writeSlices } from './packets.ts';

/** Why a bundle lacks packets, if it does. */
export function missingPackets({ pseudonymised, analyses }: Report): string[] {
  if (pseudonymised) return ['Packets are left out, because they hold the real addresses and names.'];
  return analyses
    .filter(({ capture }) => !capture.files.every(holdsPackets))
    .map(
      (analysis) =>
        `The bundle has no packets of ${captureNames([analysis])}: it is a table or summary, or was read from a pipe.`,
    );
}

/** The report in four formats and each finding's frames, as a zip. */
export async function* evidenceBundle(
  results: AnalysisResult[],
  { report, render }: PreparedReport,
  context: JobContext,
): AsyncGenerator<Uint8Array> {
  const entries: BundleEntry[] = [{ name: 'report.pdf', content: await renderPdf(report, render) }];
  for (const format of ['html', 'markdown', 'json'] as const) {
    const { text } = await renderText(report, format, render);
    entries.push({ name: `report.${REPORT_FORMATS[format].extension}`, content: Buffer.from(text) });
  }
  const hashes = ({ capture }: Pick<ReportAnalysis, 'capture'>): string =>
    capture.files.map((file) => file.sha256).join();
  const sliced = report.analyses.filter(
    ({ findings, capture }) => !report.pseudonymised && findings.length && capture.files.every(holdsPackets),
  );
  const folder = await mkdtemp(join(tmpdir(), 'gct-bundle-'));
  try {
    for (const reported of sliced) {
      const result = results.find(({ analysis }) => hashes(analysis) === hashes(reported))!;
      entries.push(...(await slices(result, reported, folder, context)));
    }
    yield* zipBundle(report, entries, missingPackets(report));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function slices(
  { analysis }: AnalysisResult,
  { findings }: ReportAnalysis,
  folder: string,
  context: JobContext,
): Promise<BundleEntry[]> {
  const { files } = analysis.capture;
  const selectors = new Map(findingsOver(analysis).map(({ id, selector }) => [id, selector]));
  const sort = matchMany(findings.map(({ id }) => selectors.get(id)!));
  const wanted = findings.map(({ reference, filter }) => ({
    path: join(folder, reference),
    comment: `${reference}: ${filter}`,
  }));
  // A large capture is hashed on another thread meanwhile. If it has changed, that is the failure to tell of.
  const [checked, written] = [checkUnchanged(files, context), writeSlices(files, wanted, sort, context)];
  await Promise.allSettled([checked, written]);
  await checked;
  const frames = await written;
  return findings.map(({ id, reference, kind, filter }, at) => ({
    name: `packets/${reference}-${kind}.pcapng`,
    content: wanted[at].path,
    about: { finding: id, filter, frames: frames[at] },
  }));
}

async function checkUnchanged(files: CaptureFile[], context: JobContext): Promise<void> {
  try {
    for (const file of files) await checkCaptureFile(file, file.path, context);
  } catch (error) {
    if (!(error instanceof CaptureMissingError)) throw error;
    throw new InputError(
      `${error.message} A bundle needs its packets: show where the analysed file is, in the Packets view or with "gct case locate".`,
    );
  }
}
