import { z } from 'zod';
import type { Containment } from '../containment.ts';
import { FORMAT_NAMES, SECTION_NAMES, type ReportPreview } from '../report.ts';
import { asJob, inEngine } from './channel.ts';
import { fileToWrite } from './files.ts';

const findingId = z.string().max(1000);

const request = z.object({
  caseId: z.uuid(),
  /** Absent for the whole case. */
  analysisId: z.uuid().optional(),
  format: z.enum(FORMAT_NAMES),
  sections: z.array(z.enum(SECTION_NAMES)).max(SECTION_NAMES.length),
  findings: z.array(findingId).min(1).max(100_000).optional(),
  defang: z.boolean(),
  pseudonymise: z.boolean(),
});

export type ReportRequest = z.infer<typeof request>;

export const reportChannels = {
  'reports.preview': inEngine(request).returns<ReportPreview>(),
  /** The whole text, for the clipboard. Like a saved file, it is logged in the case. */
  'reports.copy': inEngine(request).returns<string>(),
  /** Gives what the user should know is missing from the file. */
  'reports.save': asJob(request.extend({ file: fileToWrite })).returns<string[]>(),
  'reports.containment': inEngine(
    z.object({ caseId: z.uuid(), analysisId: z.uuid(), findingId }),
  ).returns<Containment>(),
};
