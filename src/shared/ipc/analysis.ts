import { z } from 'zod';
import type { Analysis } from '../analysis.ts';
import type { CaseRecord } from '../cases.ts';
import { asJob, inEngine } from './channel.ts';
import { fileToRead } from './files.ts';

const analysisRequest = z.discriminatedUnion('of', [
  /** Captures, summaries or folders of them, read as one. Without a case they get their own. */
  z.object({ of: z.literal('files'), files: z.array(fileToRead).min(1).max(100_000), caseId: z.uuid().nullable() }),
  z.object({ of: z.literal('sample') }),
  /** The captures of an earlier analysis, with today's model and settings. */
  z.object({ of: z.literal('again'), caseId: z.uuid(), analysisId: z.uuid() }),
]);

export const analysisChannels = {
  'analysis.run': asJob(analysisRequest).returns<{ caseId: string; analysisId: string }>(),
  /** Without an id, the latest analysis of the case. */
  'analysis.open': inEngine(z.object({ caseId: z.uuid(), analysisId: z.uuid().optional() })).returns<{
    record: CaseRecord;
    analysisId: string;
    analysis: Analysis;
  }>(),
};
