// The behavioural features. Each describes what a host starts, and none is an address or a port number.
import type { Feature } from './feature-set.ts';

/** How a count grows with time in ordinary traffic: in step, more slowly as the same things recur, or not at all. */
export const Growth = { Steady: 1, Slowing: 0.5, None: 0 } as const;

/** A count is taken as `log(1 + count / grain)`, so amounts well below the grain, by default 1, hardly matter. */
type Entry = readonly [label: string, unit: string, growth: number, grain?: number];
const { Steady, Slowing, None } = Growth;

const JUDGED = {
  packets: ['Packets sent', 'packets', Steady],
  packetRate: ['Packet rate', 'packets/s', None],
  bytesSent: ['Bytes sent', 'bytes', Steady],
  connections: ['TCP connections opened', 'connections', Steady],
  peers: ['Addresses contacted', 'addresses', Slowing],
  failedAttempts: ['Failed TCP attempts', 'attempts', Steady],
  failedPeers: ['Addresses where TCP attempts failed', 'addresses', Slowing],
  failedPorts: ['Closed or silent ports tried on one peer', 'ports', Slowing],
  peerPorts: ['Ports tried on one peer', 'ports', Slowing],
  silentPeers: ['Addresses that ignored its UDP', 'addresses', Slowing],
  unansweredPackets: ['Packets that got no answer', 'packets', Steady],
  unansweredFlows: ['UDP flows that one peer ignored', 'flows', Steady],
  serviceConnections: ['TCP connections to one service', 'connections', Steady],
  shortConnections: ['Short TCP connections to one service', 'connections', Steady],
  steadyConnections: ['TCP connections at even intervals', 'connections', Steady, 4],
  loginConnections: ['Connections to one SSH, Telnet or FTP service', 'connections', Steady, 2],
  craftedProbes: ['TCP attempts with odd flags or no options', 'attempts', Steady],
  sourceAddresses: ['Source addresses of its crowd', 'addresses', None],
  arpRequests: ['ARP requests', 'packets', Steady],
  arpTargets: ['Addresses asked for by ARP', 'addresses', Slowing],
  unaskedArpReplies: ['ARP replies that nobody asked for', 'packets', Steady, 4],
  falseClaims: ["Claims to another device's address", 'packets', Steady],
  rivalAnnouncements: ["DHCP offers or GOOSE messages in another device's place", 'packets', Steady],
  pingTargets: ['Addresses pinged', 'addresses', Slowing],
  pingKilobytes: ['Data sent in pings', 'kB', Steady],
  pingPayloads: ['Pings with a new payload', 'packets', Steady],
  dnsQueries: ['DNS queries', 'queries', Steady],
  domainNames: ['Names asked for under one domain', 'names', Slowing],
  longNames: ['Long names asked for under one domain', 'names', Slowing, 4],
  rareQueries: ['DNS queries of rare types', 'queries', Steady, 4],
  failedQueries: ['DNS queries answered with an error', 'queries', Steady],
  repeatedQueries: ['Repeated queries about one domain', 'queries', Steady],
  logins: ['Login attempts at one peer', 'attempts', Steady],
  failedLogins: ['Failed logins', 'attempts', Steady],
  requests: ['HTTP, MQTT and CoAP requests to one peer', 'requests', Steady],
  requestErrors: ['Requests answered with an error', 'requests', Steady],
  controlFunctions: ['Control functions and units used on one peer', 'functions', None],
  rivalCommands: ["Commands to another master's outstation", 'requests', Steady, 0.5],
  sidewaysPackets: ['Other traffic from one outstation to another', 'packets', Steady],
  uploadPeers: ['Outside hosts sent more over TCP than they returned', 'hosts', Slowing, 10],
  uploadMegabytes: ['Data sent to one outside host beyond what came back', 'MB', Steady],
  controlDisruptions: ['Control restarts and disordered GOOSE messages', 'messages', Steady, 0.5],
} as const satisfies Record<string, Entry>;

const CONTEXT = {
  bytesReceived: ['Bytes received in answer', 'bytes', Steady],
  answeredFlows: ['Flows that were answered', 'flows', Steady],
  packetSize: ['Mean packet size', 'bytes', None],
  tcpShare: ['TCP', 'share of packets', None],
  udpShare: ['UDP', 'share of packets', None],
  groupShare: ['Broadcast and multicast', 'share of packets', None],
  remoteShare: ['To outside hosts', 'share of packets', None],
  controlShare: ['Industrial protocols', 'share of packets', None],
  controlWrites: ['Control writes', 'requests', Steady],
  outstation: ['It answers control requests', 'yes or no', None],
  peerEntropy: ['Entropy of packets over peers', 'bits', None],
  clients: ['Hosts that start conversations with it', 'hosts', None],
  minutes: ['Minutes of activity', 'minutes', Steady],
} as const satisfies Record<string, Entry>;

const EDGE_JUDGED = {
  packets: ['Packets sent to one peer', 'packets', Steady],
  bytesSent: ['Bytes sent to one peer', 'bytes', Steady],
  flows: ['Flows to one peer', 'flows', Steady],
  failedFlows: ['Failed flows to one peer', 'flows', Steady],
  ports: ['Ports used on one peer', 'ports', Slowing],
} as const satisfies Record<string, Entry>;

const EDGE_CONTEXT = {
  bytesReceived: ['Bytes received from one peer', 'bytes', Steady],
  tcpShare: ['TCP', 'share of packets', None],
  controlShare: ['Industrial protocols', 'share of packets', None],
  peerClients: ["The peer's clients", 'hosts', None],
  remote: ['The peer is outside', 'yes or no', None],
  group: ['The peer is a group', 'yes or no', None],
  incoming: ['The peer started it', 'yes or no', None],
} as const satisfies Record<string, Entry>;

export type GrowingFeature = Feature & { growth: number; grain: number };

const list = (entries: Record<string, Entry>, judged: boolean): GrowingFeature[] =>
  Object.entries(entries).map(([name, [label, unit, growth, grain = 1]]) => ({
    name,
    label,
    unit,
    growth,
    grain,
    judged,
  }));

const columnsOf = <Name extends string>(features: Feature[]): Record<Name, number> =>
  Object.fromEntries(features.map(({ name }, column) => [name, column])) as Record<Name, number>;

export const HOST_FEATURES = [...list(JUDGED, true), ...list(CONTEXT, false)];
export const EDGE_FEATURES = [...list(EDGE_JUDGED, true), ...list(EDGE_CONTEXT, false)];

/** The column of each feature. */
export const F = columnsOf<keyof typeof JUDGED | keyof typeof CONTEXT>(HOST_FEATURES);
export const E = columnsOf<keyof typeof EDGE_JUDGED | keyof typeof EDGE_CONTEXT>(EDGE_FEATURES);
