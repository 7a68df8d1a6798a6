// The report model, from which every format is written. The JSON format is this and nothing else.
import { z } from 'zod';
import { analysisSchema, findingSchema, hostSchema } from '../../shared/analysis.ts';
import { SEVERITIES } from '../../shared/attack-types.ts';
import { caseFieldsSchema, noteSchema, verdictSchema } from '../../shared/cases.ts';
import { containmentSchema } from '../../shared/containment.ts';
import { CRITICALITIES } from '../../shared/settings.ts';

export const REPORT_VERSION = 1;

const partySchema = z.object({
  host: z.string().describe('The id of a host'),
  part: z
    .enum(['sender', 'forged', 'crowd', 'reflector', 'endpoint', 'target', 'gateway', 'client'])
    .describe('endpoint: an outside host that the sender reports to; client: used the target meanwhile'),
});

const observableSchema = z.object({
  form: z.enum(['ipv4', 'ipv6', 'mac', 'domain']),
  value: z.string(),
  part: z.enum(['sender', 'endpoint', 'target']),
  indicator: z.boolean().describe('Only for a confirmed finding, and never a victim, forged address or reflector'),
});

const reportFindingSchema = findingSchema.omit({ selector: true }).extend({
  reference: z.string().describe('"F1", "F2" and so on, in the order of the report on all findings'),
  inDetail: z.boolean().describe('False for context, which formats for people give one line'),
  parties: z.array(partySchema),
  observables: z.array(observableSchema),
  advice: z.object({ doNow: z.array(z.string()), doNot: z.array(z.string()) }),
  verdict: verdictSchema.omit({ findingId: true }).nullable(),
  communityId: z.string().nullable().describe("Its first flow's; null in a pseudonymised report"),
  containment: containmentSchema.nullable().describe('Null for context, and in a pseudonymised report'),
});

const reportHostSchema = hostSchema.extend({
  criticality: z.enum(CRITICALITIES).nullable().describe('As the settings give it'),
});

const reportAnalysisSchema = analysisSchema.omit({ leads: true }).extend({
  hosts: z.array(reportHostSchema).describe('Those that the report refers to'),
  findings: z.array(reportFindingSchema).describe('Most severe first'),
  links: z
    .array(z.object({ source: z.string(), target: z.string(), packets: z.number() }))
    .describe("The busiest links of the findings' targets, or of the capture if it has no findings"),
});

export const reportSchema = z
  .object({
    formatVersion: z.literal(REPORT_VERSION),
    id: z.uuid().describe('The same for the same findings in the same captures'),
    generatedAt: z.number().describe('Seconds since 1970, UTC'),
    generator: z.object({ product: z.string(), version: z.string(), attackVersion: z.string() }),
    organisation: z.string(),
    pseudonymised: z.boolean(),
    timeZone: z.string().describe("The issuer's, as an IANA name. Times are in UTC whatever it is"),
    title: z.string(),
    severity: z.enum(SEVERITIES).nullable(),
    summary: z.array(z.string()),
    case: caseFieldsSchema
      .extend({ title: z.string(), assignee: z.string(), ticket: z.string(), tags: z.array(z.string()) })
      .nullable(),
    leftOut: z.object({
      falsePositives: z.number(),
      expected: z.number(),
      safelisted: z.number(),
      belowSensitivity: z.number(),
      notSelected: z.number(),
    }),
    analyses: z.array(reportAnalysisSchema),
    notes: z.array(noteSchema.extend({ text: z.string().describe('Markdown') })),
    pins: z.array(z.object({ title: z.string(), view: z.string(), author: z.string(), time: z.number() })),
  })
  .meta({ title: 'GCT Workbench report' });

export type Report = z.infer<typeof reportSchema>;
export type ReportAnalysis = z.infer<typeof reportAnalysisSchema>;
export type ReportHost = z.infer<typeof reportHostSchema>;
export type ReportFinding = z.infer<typeof reportFindingSchema>;
export type Party = z.infer<typeof partySchema>;
export type Observable = z.infer<typeof observableSchema>;

export const findingsOf = (report: Pick<Report, 'analyses'>): ReportFinding[] =>
  report.analyses.flatMap((analysis) => analysis.findings);

/** Later releases may add fields, so the published schema does not forbid unknown ones. */
export const reportJsonSchema = (): object => z.toJSONSchema(reportSchema, { io: 'input' });
