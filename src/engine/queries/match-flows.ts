import type { Finding } from '../../shared/analysis.ts';
import { inNetwork, isIpv4 } from '../decode/address.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { ARP } from '../traffic/traffic.ts';
import { inRange, sideOf, type Expression, type Side, type Term } from './filter/syntax.ts';
import { protocolKey } from './filter/values.ts';
import { findingsOfFlow } from './finding-flows.ts';
import { stateOfFlow } from './flow-state.ts';
import { describedHosts } from './host-terms.ts';
import { flowCount } from './lookup.ts';
import { evaluate, maskWhere, type Mask } from './mask.ts';
import type { Scope } from './scope.ts';
import { hasPorts, TRANSPORTS } from './transports.ts';

export const matchFlows = (scope: Scope, expression: Expression): Mask =>
  evaluate(expression, flowCount(scope.result), (term) => flowsOfTerm(scope, term));

export const findingsOfTerm = (scope: Scope, term: Extract<Term, { kind: 'type' | 'findings' }>): Finding[] =>
  term.kind === 'findings' ? term.findings : scope.findings.filter(({ type }) => type === term.type);

export function flowsOfTerm(scope: Scope, term: Term): Mask {
  const { result } = scope;
  const { flows, links, addresses } = result.tables;
  const count = flowCount(result);
  switch (term.kind) {
    case 'address': {
      const wanted = maskWhere(addresses.words.length / 4, (at) => inNetwork(term.network, addresses.words, at * 4));
      return atEnds(wanted, term.side, flows.clientAddress, flows.serverAddress);
    }
    case 'port': {
      const wanted = maskWhere(65_536, (port) => inRange(term.range, port));
      const mask = atEnds(wanted, term.side, flows.clientPort, flows.serverPort);
      for (let flow = 0; flow < count; flow++) if (!hasPorts(flows.protocol[flow])) mask[flow] = 0;
      return mask;
    }
    case 'protocol':
      return flowsOfProtocol(result, term.name);
    case 'time':
      return maskWhere(count, (flow) => flows.end[flow] >= term.range.min && flows.start[flow] <= term.range.max);
    case 'bytes':
      return maskWhere(count, (flow) => inRange(term.range, flows.bytesOut[flow] + flows.bytesIn[flow]));
    case 'packets':
      return maskWhere(count, (flow) => inRange(term.range, flows.packetsOut[flow] + flows.packetsIn[flow]));
    case 'frame':
      return maskWhere(count, (flow) => inRange(term.range, flows.firstFrame[flow]));
    case 'flow':
      return maskWhere(count, (flow) => inRange(term.range, flow + 1));
    case 'state':
      return maskWhere(count, (flow) => stateOfFlow(result.tables, flow) === term.state);
    case 'type':
    case 'findings': {
      const findingsOf = findingsOfFlow(result, findingsOfTerm(scope, term));
      return maskWhere(count, (flow) => findingsOf(flow).length > 0);
    }
    default: {
      const wanted = atEnds(describedHosts(scope, term), sideOf(term), links.source, links.target);
      return atEnds(wanted, 'source', flows.link, flows.link);
    }
  }
}

/** The rows whose value, in the column or columns of that side, is wanted. */
function atEnds(wanted: Mask, side: Side, sources: ArrayLike<number>, destinations: ArrayLike<number>): Mask {
  const first = side === 'destination' ? destinations : sources;
  const second = side === 'source' ? sources : destinations;
  const mask = new Uint8Array(first.length);
  for (let row = 0; row < mask.length; row++) mask[row] = wanted[first[row]] | wanted[second[row]];
  return mask;
}

function flowsOfProtocol(result: AnalysisResult, name: string): Mask {
  const { flows, addresses, texts } = result.tables;
  const count = flowCount(result);
  if (name === 'ipv4' || name === 'ipv6') {
    const isVersion4 = (address: number): boolean => isIpv4(addresses.words, address * 4);
    return maskWhere(
      count,
      (flow) =>
        flows.protocol[flow] < ARP &&
        (isVersion4(flows.serverAddress[flow]) || isVersion4(flows.clientAddress[flow])) === (name === 'ipv4'),
    );
  }
  const number = TRANSPORTS.get(name);
  const spellings = new Set(
    result.analysis.protocols.map((protocol) => protocol.name).filter((text) => protocolKey(text) === name),
  );
  const named = maskWhere(texts.length, (text) => spellings.has(texts[text]));
  return maskWhere(count, (flow) => flows.protocol[flow] === number || named[flows.protocolName[flow]] === 1);
}
