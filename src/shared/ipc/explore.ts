import { z } from 'zod';
import type { Comparison } from '../comparison.ts';
import { graphRequestSchema, type GraphView } from '../graph-view.ts';
import type { PacketDetail, PacketPage } from '../packets.ts';
import {
  criteriaSchema,
  flowPageRequestSchema,
  hostPageRequestSchema,
  SUBJECTS,
  type Filtered,
  type FlowRow,
  type HostProfile,
  type HostRow,
  type Location,
  type Page,
} from '../queries.ts';
import { asJob, inEngine, inMain } from './channel.ts';
import { fileToRead, fileToWrite } from './files.ts';

const ofAnalysis = z.object({ caseId: z.uuid(), analysisId: z.uuid() });
const selection = ofAnalysis.extend({ criteria: criteriaSchema, subject: z.enum(SUBJECTS) });

export type AnalysisRef = z.infer<typeof ofAnalysis>;
export type PacketSelection = z.infer<typeof selection>;

/** A capture file that is no longer where, or what, it was. */
export interface MissingCapture {
  name: string;
  sha256: string;
  message: string;
}

export const exploreChannels = {
  /** Loads and sorts what the views will ask for first. */
  'explore.prepare': inEngine(ofAnalysis.extend({ criteria: criteriaSchema })).returns(),
  'explore.hosts': inEngine(ofAnalysis.extend(hostPageRequestSchema.shape)).returns<Filtered<Page<HostRow>>>(),
  'explore.flows': inEngine(ofAnalysis.extend(flowPageRequestSchema.shape)).returns<Filtered<Page<FlowRow>>>(),
  'explore.graph': inEngine(ofAnalysis.extend(graphRequestSchema.shape)).returns<Filtered<GraphView>>(),
  'explore.host': inEngine(
    ofAnalysis.extend({ id: z.string(), criteria: criteriaSchema }),
  ).returns<HostProfile | null>(),
  /** Null without a GeoIP file, or where it does not know the address. */
  'explore.locate': inEngine(z.union([z.ipv4(), z.ipv6()])).returns<Location | null>(),
  'explore.compare': inEngine(z.object({ before: ofAnalysis, after: ofAnalysis })).returns<Comparison>(),
  /** A request with other criteria cancels the one before it. */
  'packets.list': inEngine(
    ofAnalysis.extend({ criteria: criteriaSchema, after: z.int().min(0), limit: z.int().min(1).max(1000) }),
  ).returns<Filtered<PacketPage> | { missing: MissingCapture }>(),
  'packets.detail': inEngine(ofAnalysis.extend({ number: z.int().min(1) })).returns<PacketDetail>(),
  /** Fails unless the file has this hash. */
  'packets.relocate': inEngine(ofAnalysis.extend({ sha256: z.string(), file: fileToRead })).returns(),
  /** Gives the number of frames written. */
  'packets.save': asJob(selection.extend({ file: fileToWrite })).returns<number>(),
  /** Writes the packets to a temporary file, for main to hand to Wireshark. */
  'packets.stage': inEngine(selection).returns<string>(),
  'wireshark.isInstalled': inMain(z.void()).returns<boolean>(),
  'wireshark.open': inMain(selection).returns(),
};
