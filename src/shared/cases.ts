// What an analyst keeps about an investigation. Times are seconds since 1970 (UTC).
import { z } from 'zod';
import { captureFileSchema } from './analysis.ts';
import { ATTACK_TYPES, SEVERITIES } from './attack-types.ts';
import { CASE_STATUSES, MAX_LINE_LENGTH, MAX_NOTE_LENGTH, TLP_LABELS, VERDICTS } from './case-terms.ts';

/** Up to the year 9999, so that any stored time can be shown. */
const time = z.number().min(0).max(253_402_300_799);
const line = z.string().max(MAX_LINE_LENGTH);
const stableId = z.string().min(1).max(1000);

/** The fields that the analyst edits. */
export const caseFieldsSchema = z.object({
  title: line.trim().min(1),
  status: z.enum(CASE_STATUSES),
  severity: z.enum(SEVERITIES).nullable(),
  assignee: line,
  tags: z.array(z.string().trim().min(1).max(100)).max(100),
  ticket: line.describe('A reference in the ticket system'),
  tlp: z.enum(TLP_LABELS),
});

export const caseSchema = caseFieldsSchema.extend({
  id: z.uuid(),
  createdAt: time,
  updatedAt: time,
  trashedAt: time.nullable(),
});

export const verdictSchema = z.object({
  findingId: stableId,
  verdict: z.enum(VERDICTS),
  author: line,
  time,
});

export const noteSubjectSchema = z.object({
  kind: z.enum(['case', 'host', 'finding']),
  id: z.string().max(1000).describe("The host's or finding's id; empty for the case"),
});

export const noteTextSchema = z.string().max(MAX_NOTE_LENGTH).describe('Markdown');

/** A subject has at most one note. */
export const noteSchema = z.object({ subject: noteSubjectSchema, text: noteTextSchema, author: line, time });

export const pinDraftSchema = z.object({
  analysisId: z.uuid(),
  title: line.trim().min(1),
  view: z.string().max(100).describe('The view that shows it, such as "graph" or "flows"'),
  state: z.string().max(1_000_000).describe('JSON with which that view shows the same again'),
});

export const pinSchema = pinDraftSchema.extend({ id: z.uuid(), author: line, time });

export const logEntrySchema = z.object({
  sequence: z.int().min(1),
  time,
  author: line,
  action: z.string().max(100).describe('Such as "verdict" or "export"'),
  subject: z.string().max(1100).describe('What was changed, such as "verdict:ID"; empty for an event'),
  text: z.string().max(5000).describe('What happened, in words'),
  digest: z.string().max(64).describe("SHA-256 of the subject's new content; empty if it was removed"),
  hash: z.string().length(64).describe('SHA-256 of the previous hash and the fields above'),
});

/** One stored analysis, without its result. */
export const analysisEntrySchema = z.object({
  id: z.uuid(),
  time,
  model: z.string(),
  captures: z.array(captureFileSchema),
  packets: z.number(),
  judged: z.boolean().describe('False when the traffic could not be understood, so that no findings means nothing'),
  findings: z.number(),
  alerts: z.number().describe('Findings of medium severity or more'),
  severity: z.enum(SEVERITIES).nullable().describe('That of its worst finding'),
  types: z.array(z.enum(ATTACK_TYPES)),
});

export type CaseFields = z.infer<typeof caseFieldsSchema>;
export type Case = z.infer<typeof caseSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type NoteSubject = z.infer<typeof noteSubjectSchema>;
export type Note = z.infer<typeof noteSchema>;
export type PinDraft = z.infer<typeof pinDraftSchema>;
export type Pin = z.infer<typeof pinSchema>;
export type LogEntry = z.infer<typeof logEntrySchema>;
export type AnalysisEntry = z.infer<typeof analysisEntrySchema>;

/** A row in a list of cases. */
export interface CaseSummary extends Case {
  analyses: number;
  latest: AnalysisEntry | null;
  /** Of the worst finding in any of its captures. */
  worst: AnalysisEntry['severity'];
}

/** All of a case but its results and its log. */
export interface CaseRecord {
  case: Case;
  /** Newest first. */
  analyses: AnalysisEntry[];
  verdicts: Verdict[];
  notes: Note[];
  pins: Pin[];
}

export interface SearchHit {
  case: CaseSummary;
  matches: { kind: 'case' | 'note' | 'host' | 'finding' | 'capture' | 'pin'; excerpt: string }[];
}

export interface Verification {
  /** True when the chain, the stored content and every capture that could be read are as logged. */
  sound: boolean;
  entries: number;
  /** The last hash. Kept elsewhere, it shows later that the log up to here was not rewritten. */
  head: string;
  problems: string[];
  captures: { name: string; path: string; state: 'intact' | 'changed' | 'missing' }[];
}

export interface Sighting {
  case: CaseSummary;
  /** The addresses by which the host was recognised. A private IP address alone may be another network's device. */
  by: string[];
}

export interface ImportedCase {
  case: Case;
  /** True if the case was here already, so that this one got a new id. */
  isCopy: boolean;
  /** What verification found wrong with it. */
  problems: string[];
}

export interface Restoration {
  restored: ImportedCase[];
  /** Cases that are here already, as they were then or further on. */
  present: number;
  /** Why each of the others could not be restored. */
  failures: string[];
  rules: number;
  settings: boolean;
}
