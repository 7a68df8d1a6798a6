import type { Host } from '../../shared/analysis.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { HOST_KINDS, type AnalysisResult } from './tables.ts';

/** A host without a detailed record is known by its only address. */
export function hostIdAt({ analysis, tables }: AnalysisResult, row: number): string {
  const detail = tables.hosts.detail[row];
  return detail >= 0 ? analysis.hosts[detail].id : addressText(tables.addresses.words, tables.hosts.address[row]);
}

export function hostAt(result: AnalysisResult, row: number): Host {
  const { hosts, texts } = result.tables;
  if (hosts.detail[row] >= 0) return result.analysis.hosts[hosts.detail[row]];
  const address = hostIdAt(result, row);
  return {
    id: address,
    kind: HOST_KINDS[hosts.kind[row]],
    label: address,
    addresses: [address],
    macs: [],
    vendor: null,
    names: hosts.name[row] ? [{ name: texts[hosts.name[row]], source: 'DNS or TLS', frame: hosts.nameFrame[row] }] : [],
    roles: [],
    services: [],
    identity: [],
    subnet: null,
    sites: [],
    members: null,
    sent: { packets: hosts.packetsSent[row], bytes: hosts.bytesSent[row] },
    received: { packets: hosts.packetsReceived[row], bytes: hosts.bytesReceived[row] },
    firstSeen: hosts.firstSeen[row],
    lastSeen: hosts.lastSeen[row],
    score: hosts.score[row],
    flagged: false,
    judged: hosts.judged[row] === 1,
    community: hosts.community[row],
    explanation: null,
  };
}
