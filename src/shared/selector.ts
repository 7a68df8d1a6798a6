import { z } from 'zod';

const networks = z.array(z.string()).describe('Addresses or CIDR ranges, all of one IP version');

const ipTermSchema = z.object({
  kind: z.literal('ip'),
  sources: networks.optional(),
  exceptSources: networks.optional(),
  destinations: networks.optional(),
  exceptDestinations: networks.optional(),
  protocol: z.number().optional(),
  sourcePorts: z.array(z.number()).optional(),
  destinationPorts: z.array(z.number()).optional(),
  synOnly: z.boolean().optional().describe('Only TCP segments with SYN and without ACK'),
  echoOnly: z.boolean().optional().describe('Only ICMP echo requests and replies'),
  domain: z.string().optional().describe('Only DNS messages that ask about this domain or a name under it'),
  tunnels: z
    .enum(['inside', 'outside'])
    .optional()
    .describe('Where the capture has tunnels: whether the frames are in them'),
  bothWays: z.boolean().optional().describe('Also the same with sources and destinations swapped'),
});

const arpTermSchema = z.object({
  kind: z.literal('arp'),
  senderMac: z.string(),
  senderAddresses: networks.optional(),
  targetAddresses: networks.optional(),
});

const etherTermSchema = z.object({
  kind: z.literal('ether'),
  sourceMac: z.string(),
  protocol: z.enum(['goose', 'ndp']).describe('ndp: router and neighbour advertisements'),
});

/** The frames that match any term. One selector gives a finding's Wireshark filter, its count and its slice. */
export const selectorSchema = z.array(z.discriminatedUnion('kind', [ipTermSchema, arpTermSchema, etherTermSchema]));

export type Selector = z.infer<typeof selectorSchema>;
export type IpTerm = z.infer<typeof ipTermSchema>;
export type ArpTerm = z.infer<typeof arpTermSchema>;
