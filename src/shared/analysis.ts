// The result of an analysis. Times are seconds since 1970 (UTC) unless said otherwise.
// Any string may hold text taken from packets, and is never markup.
import { z } from 'zod';
import { ATTACK_TYPES, FINDING_KINDS, SEVERITIES, type FindingKind } from './attack-types.ts';
import { selectorSchema } from './selector.ts';

const time = z.number().describe('Seconds since 1970, UTC');
const frame = z.number().describe('Frame number, counted from 1 through all files of the capture');
const hostId = z.string().describe('The id of a host');
const volume = z.object({ packets: z.number(), bytes: z.number() });

export const captureFileSchema = z.object({
  path: z.string().describe('Absolute, or "-" for standard input'),
  name: z.string(),
  size: z.number(),
  sha256: z.string(),
  format: z.string().describe('Such as "pcapng, gzip"'),
  packets: z.number(),
});

export const captureSchema = z.object({
  files: z.array(captureFileSchema),
  packets: z.number(),
  bytes: z.number().describe('Sum of the original lengths'),
  firstTime: z.string().nullable().describe('ISO 8601 with nine decimals'),
  lastTime: z.string().nullable(),
  linkTypes: z.array(z.string()),
});

export const healthSchema = z.object({
  frames: z
    .object({
      decoded: z.number(),
      truncated: z.number(),
      damaged: z.number(),
      unsupported: z.number(),
      duplicated: z.number(),
    })
    .describe('Each frame is counted once, so these add up to capture.packets'),
  reasons: z.array(
    z.object({ outcome: z.enum(['truncated', 'damaged', 'unsupported']), reason: z.string(), frames: z.number() }),
  ),
  oneWayShare: z.number().describe('Share of established TCP conversations seen in one direction only'),
  clockJumps: z.array(z.object({ frame, seconds: z.number() })),
  tunnels: z.array(z.object({ kind: z.string(), source: z.string(), destination: z.string(), frames: z.number() })),
  limits: z.array(z.string()).describe('What this capture cannot show, in sentences'),
  unanalysable: z.string().nullable().describe('Why no verdict is possible, and what to do about it'),
});

export const serviceSchema = z.object({
  protocol: z.string().describe('"tcp", "udp", "icmp", "arp" and so on'),
  port: z.number().nullable(),
  name: z.string().nullable().describe('Such as "RTSP"'),
});

export const explanationSchema = z.object({
  peak: z.object({ start: time, end: time }).describe('The window in which the score was highest'),
  features: z
    .array(
      z.object({
        name: z.string(),
        label: z.string(),
        unit: z.string(),
        observed: z.number(),
        expected: z.number(),
        share: z.number().describe('Its part of the score, 0 to 1'),
      }),
    )
    .describe('Largest share first'),
  neighbours: z.array(z.object({ host: hostId, attention: z.number() })),
  series: z.array(z.object({ time, score: z.number() })),
});

export const hostSchema = z.object({
  id: z.string().describe('The same in every analysis of the same traffic'),
  kind: z
    .enum(['device', 'remote', 'crowd', 'range', 'group'])
    .describe(
      'device: local; remote: outside; crowd: many sources folded into one; ' +
        'range: many probed addresses that never answered; group: a multicast or broadcast address',
    ),
  label: z.string().describe('Its main address, or what a crowd or range stands for'),
  addresses: z.array(z.string()).describe('Its own; for a crowd or range, a sample'),
  macs: z.array(z.string()),
  vendor: z.string().nullable(),
  names: z.array(z.object({ name: z.string(), source: z.string(), frame })).describe('Best first'),
  roles: z.array(z.object({ role: z.string(), evidence: z.string() })).describe('Most telling first'),
  services: z.array(serviceSchema.extend({ clients: z.number() })),
  identity: z.array(z.string()).describe('How we know who this is, in sentences'),
  subnet: z.string().nullable(),
  sites: z.array(z.string()),
  members: z
    .object({ count: z.number(), prefix: z.string().nullable(), forged: z.boolean(), sender: hostId.nullable() })
    .nullable()
    .describe('For a crowd or range; sender is the local device whose card sent the packets'),
  sent: volume,
  received: volume,
  firstSeen: time,
  lastSeen: time,
  score: z.number().describe("The model's alone; higher is stranger"),
  flagged: z.boolean(),
  judged: z.boolean().describe('False when it starts too little traffic for the score to mean anything'),
  community: z.number(),
  explanation: explanationSchema.nullable(),
});

export const findingSchema = z.object({
  id: z.string().describe('The same in every analysis of the same traffic'),
  type: z.enum(ATTACK_TYPES),
  kind: z.enum(Object.keys(FINDING_KINDS) as FindingKind[]),
  severity: z.enum(SEVERITIES),
  confidence: z.enum(['low', 'medium', 'high']),
  title: z.string(),
  summary: z.string(),
  sources: z.array(hostId),
  targets: z.array(hostId),
  service: serviceSchema.nullable(),
  domain: z.string().nullable(),
  start: time,
  end: time,
  episodes: z.array(z.object({ start: time, end: time, packets: z.number() })),
  events: z.array(z.object({ time, text: z.string() })).describe('Moments worth a line in a timeline'),
  evidence: z.array(z.string()),
  impact: z.array(z.string()),
  score: z.number().describe("The model's highest score among the sources"),
  techniques: z.array(z.string()).describe('ATT&CK ids'),
  selector: selectorSchema,
  filter: z.string().describe('A Wireshark display filter'),
  packets: z.number().describe('Frames that the filter selects, duplicates included'),
  bytes: z.number(),
  series: z.array(z.number()).describe('Its packets in each bucket of the timeline'),
  firstFlow: z
    .object({
      protocol: z.number(),
      source: z.string(),
      destination: z.string(),
      sourcePort: z.number().describe('For ICMP, the type'),
      destinationPort: z.number().describe('For ICMP, the code'),
    })
    .nullable(),
  sites: z.array(z.string()),
});

export const killChainSchema = z.object({
  host: hostId,
  steps: z.array(
    z.object({ stage: z.enum(['reconnaissance', 'access', 'control', 'exfiltration', 'impact']), finding: z.string() }),
  ),
});

export const controlLoadSchema = z.object({
  bytes: z.number(),
  seconds: z.number(),
  pollSeconds: z.number().nullable(),
});

export const controlLinkSchema = z.object({
  master: hostId,
  outstation: hostId,
  protocol: z.string(),
  operations: z.array(
    z.object({ name: z.string(), effect: z.string(), requests: z.number(), errors: z.number(), firstFrame: frame }),
  ),
  bytes: z.number(),
  start: time,
  end: time,
  pollSeconds: z.number().nullable(),
  baseline: z
    .union([controlLoadSchema, z.literal('new')])
    .nullable()
    .describe("The same link in the site's baseline; null without a baseline of this network"),
});

export const analysisSchema = z.object({
  productVersion: z.string(),
  capture: captureSchema,
  health: healthSchema,
  model: z.object({
    name: z.string(),
    architecture: z.string(),
    sha256: z.string(),
    seed: z.number(),
    backend: z.enum(['native', 'wasm']),
    threshold: z.number(),
  }),
  network: z.object({ localNetworks: z.array(z.string()), gateways: z.array(hostId) }),
  totals: z.object({ hosts: z.number(), devices: z.number(), links: z.number(), flows: z.number() }),
  timeline: z.object({ start: time, step: z.number(), packets: z.array(z.number()), bytes: z.array(z.number()) }),
  protocols: z.array(volume.extend({ name: z.string() })).describe('Most packets first'),
  hosts: z
    .array(hostSchema)
    .describe('Devices, crowds, ranges, flagged hosts, top talkers and parties to findings; the tables hold the rest'),
  findings: z.array(findingSchema).describe('Most severe first'),
  leads: z
    .array(findingSchema)
    .optional()
    .describe('Unusual hosts under the threshold, which a higher sensitivity shows'),
  killChains: z.array(killChainSchema),
  controlLinks: z.array(controlLinkSchema).describe('Who commands whom over industrial protocols'),
});

export type CaptureFile = z.infer<typeof captureFileSchema>;
export type Capture = z.infer<typeof captureSchema>;
export type Health = z.infer<typeof healthSchema>;
export type Service = z.infer<typeof serviceSchema>;
export type Explanation = z.infer<typeof explanationSchema>;
export type Host = z.infer<typeof hostSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type KillChain = z.infer<typeof killChainSchema>;
export type ControlLoad = z.infer<typeof controlLoadSchema>;
export type ControlLink = z.infer<typeof controlLinkSchema>;
export type Analysis = z.infer<typeof analysisSchema>;
