import type { Analysis, Host } from '../../shared/analysis.ts';

export const HOST_KINDS = ['device', 'remote', 'crowd', 'range', 'group'] as const satisfies Host['kind'][];

/** How far a conversation got. */
export const FLOW_STATES = ['unanswered', 'refused', 'half-open', 'established'] as const;

/** The bulk of a result, as columns of equal length within each table. It stays in the engine. */
export interface AnalysisTables {
  /** Four big-endian words an address; IPv4 is mapped into ::ffff:0:0/96. `addressText` shows one. */
  addresses: { words: Int32Array };
  /** Texts that other columns refer to by index; the first is empty. */
  texts: string[];
  hosts: {
    /** Index into `HOST_KINDS`. */
    kind: Uint8Array;
    /** Its main address. */
    address: Int32Array;
    /** Index into `Analysis.hosts`, or -1 for a host that these columns describe in full. */
    detail: Int32Array;
    /** Index into `texts` of its best name. */
    name: Int32Array;
    nameFrame: Float64Array;
    score: Float32Array;
    judged: Uint8Array;
    community: Int32Array;
    packetsSent: Float64Array;
    bytesSent: Float64Array;
    packetsReceived: Float64Array;
    bytesReceived: Float64Array;
    firstSeen: Float64Array;
    lastSeen: Float64Array;
  };
  /** A row for each host that started conversations with another. */
  links: {
    source: Int32Array;
    target: Int32Array;
    flows: Uint32Array;
    packets: Float64Array;
    bytes: Float64Array;
    start: Float64Array;
    end: Float64Array;
  };
  /** The client started the flow. "Out" is from the client. */
  flows: {
    link: Int32Array;
    clientAddress: Int32Array;
    serverAddress: Int32Array;
    clientPort: Uint16Array;
    serverPort: Uint16Array;
    /** The IP protocol number, or `ARP` or `LINK` of traffic.ts. Only TCP and UDP have ports; the others show 0. */
    protocol: Uint16Array;
    /** Index into `texts` of the name used in `Analysis.protocols`, such as "DNS". */
    protocolName: Int32Array;
    /** Index into `FLOW_STATES`. */
    state: Uint8Array;
    /** 1 where the row stands for many flows, whose addresses or ports were dropped while reading. */
    folded: Uint8Array;
    start: Float64Array;
    end: Float64Array;
    firstFrame: Uint32Array;
    packetsOut: Uint32Array;
    packetsIn: Uint32Array;
    bytesOut: Float64Array;
    bytesIn: Float64Array;
  };
}

export interface AnalysisResult {
  analysis: Analysis;
  tables: AnalysisTables;
}
