import { z } from 'zod';
import { asJob } from './channel.ts';
import { fileToRead } from './files.ts';

const analysisRequest = z.discriminatedUnion('of', [
  /** Captures, summaries or folders of them, read as one. Without a case they get their own. */
  z.object({ of: z.literal('files'), files: z.array(fileToRead).min(1).max(100_000), caseId: z.uuid().nullable() }),
  z.object({ of: z.literal('sample') }),
  /** What following a file or folder has in its window now. */
  z.object({ of: z.literal('followed'), file: fileToRead, caseId: z.uuid().nullable() }),
  /** The captures of an earlier analysis, with today's model and settings. */
  z.object({ of: z.literal('again'), caseId: z.uuid(), analysisId: z.uuid(), paperMode: z.boolean().optional() }),
]);

export const analysisChannels = {
  'analysis.run': asJob(analysisRequest).returns<{ caseId: string; analysisId: string }>(),
};
