import { z } from 'zod';
import { captureSchema, explanationSchema, findingSchema, healthSchema } from '../../shared/analysis.ts';
import { Outcome } from '../decode/packet.ts';

const count = z.number().int().min(0);
const isoTime = z.iso.datetime().nullable();

export const siteNameSchema = z
  .string()
  .regex(/^(?!\s)[^\p{C}@]{0,64}(?<!\s)$/u, 'use at most 64 characters, without "@", controls or spaces at the ends');

/** What the site made of its own traffic. The centre works all of it out again. */
export const localViewSchema = z.object({
  model: z.object({ name: z.string(), sha256: z.string(), threshold: z.number() }),
  hosts: z.array(
    z.object({
      id: z.string(),
      score: z.number(),
      flagged: z.boolean(),
      explanation: explanationSchema.pick({ peak: true, features: true }).nullable(),
    }),
  ),
  findings: z.array(
    findingSchema.pick({
      id: true,
      type: true,
      kind: true,
      severity: true,
      title: true,
      sources: true,
      targets: true,
      start: true,
      end: true,
    }),
  ),
});

export const aboutSchema = z.object({
  productVersion: z.string(),
  site: siteNameSchema,
  local: localViewSchema.nullable(),
  reading: z.object({
    capture: captureSchema.extend({ packets: count, bytes: count, firstTime: isoTime, lastTime: isoTime }),
    limits: z.array(z.string()).max(1000),
    clockJumps: healthSchema.shape.clockJumps.max(1000),
    isPacketList: z.boolean(),
    unreadable: z.string().nullable(),
    packetsLeftOut: count.optional(),
    packetsSeenTwice: count.optional(),
  }),
  frames: z.object({
    decoded: count,
    duplicated: count,
    faults: z
      .array(
        z.object({
          outcome: z.literal([Outcome.Truncated, Outcome.Malformed, Outcome.Unsupported]),
          reason: z.string(),
          frames: count,
        }),
      )
      .max(10_000),
  }),
});

export type LocalView = z.infer<typeof localViewSchema>;
