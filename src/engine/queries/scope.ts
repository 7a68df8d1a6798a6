import type { Finding } from '../../shared/analysis.ts';
import type { AttackType } from '../../shared/attack-types.ts';
import type { Criteria } from '../../shared/queries.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { parseFilter } from './filter/parse.ts';
import type { Expression } from './filter/syntax.ts';
import { protocolKey } from './filter/values.ts';
import { perResult, rowsOfHosts } from './lookup.ts';
import { transportName } from './transports.ts';

/** An analysis as the user now judges it. */
export interface Scope {
  result: AnalysisResult;
  /** Those that the safelist leaves, most severe first. */
  findings: Finding[];
  threshold: number;
  /** By host row, the types of findings in which it is a source, and a target. */
  attacks: Map<number, AttackType[]>;
  suffers: Map<number, AttackType[]>;
}

export function scopeOf(result: AnalysisResult, { hiddenFindings, threshold }: Criteria): Scope {
  const hidden = new Set(hiddenFindings);
  const findings = result.analysis.findings.filter(({ id }) => !hidden.has(id));
  const typesOf = (side: 'sources' | 'targets'): Map<number, AttackType[]> => {
    const types = new Map<number, AttackType[]>();
    for (const finding of findings) {
      for (const row of rowsOfHosts(result, finding[side])) {
        types.set(row, [...new Set(types.get(row)).add(finding.type)]);
      }
    }
    return types;
  };
  return { result, findings, threshold, attacks: typesOf('sources'), suffers: typesOf('targets') };
}

export function isFlagged({ result: { analysis, tables }, threshold }: Scope, row: number): boolean {
  const { detail, judged, score } = tables.hosts;
  if (threshold === analysis.model.threshold) return detail[row] >= 0 && analysis.hosts[detail[row]].flagged;
  return judged[row] === 1 && score[row] > threshold;
}

/** Understood even where the capture has none, so that "dns" never turns into a search for names. */
const COMMON_PROTOCOLS =
  'arp ipv4 ipv6 dns mdns dhcp ntp http tls quic ssh telnet ftp smb snmp mqtt coap modbus dnp3 bacnet';

const protocolsOf = perResult(
  ({ analysis }) =>
    new Set([
      ...COMMON_PROTOCOLS.split(' '),
      ...analysis.protocols.map(({ name }) => protocolKey(name)),
      ...Array.from({ length: 256 }, (_, protocol) => transportName(protocol)),
    ]),
);

/** The filter's text and the rest of the criteria, as one condition. */
export function expressionOf(
  result: AnalysisResult,
  { filter, timeZone, host, findings, window }: Criteria,
): Expression {
  const { analysis } = result;
  const start = analysis.capture.firstTime ? Date.parse(analysis.capture.firstTime) / 1000 : 0;
  const parts = [parseFilter(filter, { protocols: protocolsOf(result), start, timeZone })];
  if (host !== undefined) parts.push({ kind: 'host', id: host });
  if (findings) parts.push({ kind: 'findings', findings: analysis.findings.filter(({ id }) => findings.includes(id)) });
  if (window) parts.push({ kind: 'time', range: { min: window.start, max: window.end } });
  return { kind: 'and', parts };
}
