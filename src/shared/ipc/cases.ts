import { z } from 'zod';
import { VERDICTS } from '../case-terms.ts';
import {
  caseFieldsSchema,
  noteSubjectSchema,
  noteTextSchema,
  pinDraftSchema,
  verdictSchema,
  type CaseRecord,
  type CaseSummary,
  type ImportedCase,
  type LogEntry,
  type Restoration,
  type SearchHit,
  type Sighting,
  type Verification,
} from '../cases.ts';
import { asJob, inEngine } from './channel.ts';
import { fileToRead, fileToWrite } from './files.ts';

const ofCase = z.object({ caseId: z.uuid() });
const listing = z.object({ trashed: z.boolean().optional(), limit: z.int().positive().optional() });
const addresses = z.array(z.string().max(100));

/** Whatever changes a case answers with the case as it now is. */
export const caseChannels = {
  'cases.list': inEngine(listing).returns<CaseSummary[]>(),
  'cases.search': inEngine(listing.extend({ query: z.string().max(1000) })).returns<SearchHit[]>(),
  'cases.withHost': inEngine(z.object({ addresses, macs: addresses, exceptCaseId: z.uuid().optional() })).returns<
    Sighting[]
  >(),
  'cases.read': inEngine(ofCase).returns<CaseRecord>(),
  /** An `Analysis` as JSON, which crosses three processes ten times faster than its objects. By default the latest. */
  'cases.analysis': inEngine(ofCase.extend({ analysisId: z.uuid().optional() })).returns<string>(),
  'cases.log': inEngine(ofCase).returns<LogEntry[]>(),
  'cases.update': inEngine(ofCase.extend({ changes: caseFieldsSchema.partial() })).returns<CaseRecord>(),
  'cases.setVerdict': inEngine(
    ofCase.extend({ findingId: verdictSchema.shape.findingId, verdict: z.enum(VERDICTS).nullable() }),
  ).returns<CaseRecord>(),
  /** `base` is the text that was edited; what another program wrote since then is kept. */
  'cases.saveNote': inEngine(
    ofCase.extend({ subject: noteSubjectSchema, base: noteTextSchema, text: noteTextSchema }),
  ).returns<CaseRecord>(),
  'cases.addPin': inEngine(ofCase.extend({ pin: pinDraftSchema })).returns<CaseRecord>(),
  'cases.removePin': inEngine(ofCase.extend({ pinId: z.uuid() })).returns<CaseRecord>(),
  'cases.setTrashed': inEngine(ofCase.extend({ trashed: z.boolean() })).returns<CaseRecord>(),
  'cases.purge': inEngine(ofCase).returns(),
  /** The folders that hold damaged databases, as text to show. */
  'cases.setAside': inEngine(z.void()).returns<string[]>(),
  'cases.verify': asJob(ofCase).returns<Verification>(),
  'cases.export': asJob(ofCase.extend({ file: fileToWrite })).returns(),
  'cases.import': asJob(fileToRead).returns<ImportedCase>(),
  'cases.backUp': asJob(fileToWrite).returns<number>(),
  'cases.restore': asJob(fileToRead).returns<Restoration>(),
  /** Restores what can be read of the databases that were set aside. */
  'cases.salvage': asJob(z.void()).returns<Restoration>(),
};
