import type { Finding } from '../../shared/analysis.ts';
import type { AttackType } from '../../shared/attack-types.ts';
import type { Criteria } from '../../shared/queries.ts';
import { findingsOver } from '../../shared/safelist.ts';
import { APPLICATION_NAMES } from '../decode/application/applications.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { parseFilter } from './filter/parse.ts';
import type { Expression } from './filter/syntax.ts';
import { protocolKey } from './filter/values.ts';
import { findingsOfFlow } from './finding-flows.ts';
import { perResult, rowsOfHosts } from './lookup.ts';
import { TRANSPORTS } from './transports.ts';

/** An analysis as the user now judges it. */
export interface Scope {
  result: AnalysisResult;
  /** Those that the safelist leaves, most severe first. */
  findings: Finding[];
  threshold: number;
  /** By host row, the types of findings in which it is a source, and a target. */
  attacks: Map<number, AttackType[]>;
  suffers: Map<number, AttackType[]>;
  findingsOf: (flow: number) => Finding[];
}

export function scopeOf(result: AnalysisResult, { hiddenFindings, threshold }: Criteria): Scope {
  const hidden = new Set(hiddenFindings);
  const findings = findingsOver(result.analysis, threshold).filter(({ id }) => !hidden.has(id));
  const typesOf = (side: 'sources' | 'targets'): Map<number, AttackType[]> => {
    const types = new Map<number, AttackType[]>();
    for (const finding of findings) {
      for (const row of rowsOfHosts(result, finding[side])) {
        types.set(row, [...new Set(types.get(row)).add(finding.type)]);
      }
    }
    return types;
  };
  return {
    result,
    findings,
    threshold,
    attacks: typesOf('sources'),
    suffers: typesOf('targets'),
    findingsOf: findingsOfFlow(result, findings),
  };
}

export function isFlagged({ result: { analysis, tables }, threshold }: Scope, row: number): boolean {
  const { detail, judged, score } = tables.hosts;
  const wasFlagged = detail[row] >= 0 && analysis.hosts[detail[row]].flagged;
  if (threshold === analysis.model.threshold) return wasFlagged;
  return (wasFlagged || judged[row] === 1) && score[row] > threshold;
}

/** Many are understood even where the capture has none, so that "dns" never turns into a search for names. */
const protocolsOf = perResult(
  ({ analysis }) =>
    new Set([
      'ipv4',
      'ipv6',
      ...APPLICATION_NAMES.map(protocolKey),
      ...analysis.protocols.map(({ name }) => protocolKey(name)),
      ...TRANSPORTS.keys(),
    ]),
);

/** The filter's text and the rest of the criteria, as one condition. */
export function expressionOf(
  result: AnalysisResult,
  { filter, timeZone, host, findings, protocol, minScore, window }: Criteria,
): Expression {
  const { analysis } = result;
  const start = analysis.capture.firstTime ? Date.parse(analysis.capture.firstTime) / 1000 : 0;
  const parts = [parseFilter(filter, { protocols: protocolsOf(result), start, timeZone })];
  if (host !== undefined) parts.push({ kind: 'host', id: host });
  if (findings)
    parts.push({ kind: 'findings', findings: findingsOver(analysis).filter(({ id }) => findings.includes(id)) });
  if (protocol) parts.push({ kind: 'protocol', name: protocolKey(protocol) });
  if (minScore) parts.push({ kind: 'score', range: { min: minScore, max: Infinity } });
  if (window) parts.push({ kind: 'time', range: { min: window.start, max: window.end } });
  return { kind: 'and', parts };
}
