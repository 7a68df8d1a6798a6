import { z } from 'zod';

export const measureSchema = z.object({
  title: z.string(),
  rules: z
    .object({ openflow: z.string(), nftables: z.string(), suricata: z.string() })
    .describe('Each is a whole file; one that cannot express the measure holds only a comment that says why'),
  cuts: z
    .object({ flows: z.number(), packets: z.number(), bytes: z.number() })
    .describe('Conversations in the capture that belong to no finding and that the rules would also hit'),
  account: z.string().describe('The same in words'),
  warnings: z.array(z.string()),
});

export const containmentSchema = z.object({
  measures: z.array(measureSchema).describe('Alternatives, the narrowest first'),
  remarks: z.array(z.string()).describe('Who is deliberately not blocked, and why'),
});

export type Measure = z.infer<typeof measureSchema>;
export type Containment = z.infer<typeof containmentSchema>;
