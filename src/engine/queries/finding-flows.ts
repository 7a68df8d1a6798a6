import type { Finding } from '../../shared/analysis.ts';
import type { IpTerm, Selector } from '../../shared/selector.ts';
import { IpProtocol } from '../decode/packet.ts';
import { addressTest, endpointTest } from '../findings/selector/endpoints.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { ARP } from '../traffic/traffic.ts';
import { hostCount, perResult, rowsOfHosts } from './lookup.ts';

type FlowTest = (flow: number) => boolean;

interface Compiled {
  finding: Finding;
  sources: Set<number>;
  targets: Set<number>;
  test: FlowTest;
}

const compiledFindings = perResult(() => new Map<Finding, Compiled>());

/** Whether a flow can hold packets that the finding's selector picks. */
export const findingFlowTest = (result: AnalysisResult, finding: Finding): FlowTest => compile(result, finding).test;

/** For a flow, the findings whose selector can pick some of its packets. */
export function findingsOfFlow(result: AnalysisResult, findings: Finding[]): (flow: number) => Finding[] {
  const { flows, links } = result.tables;
  const cache = compiledFindings(result);
  // A flow is tried only against the findings of its two hosts, so that many findings cost no more than one.
  const bySource = new Array<Compiled[] | undefined>(hostCount(result));
  for (const finding of findings) {
    if (!cache.has(finding)) cache.set(finding, compile(result, finding));
    for (const row of cache.get(finding)!.sources) (bySource[row] ??= []).push(cache.get(finding)!);
  }
  const none: Finding[] = [];
  const among = (candidates: Compiled[] | undefined, flow: number, found: Finding[]): Finding[] => {
    if (!candidates) return found;
    for (const { finding, test } of candidates) if (!found.includes(finding) && test(flow)) found = [...found, finding];
    return found;
  };
  return (flow) => {
    const link = flows.link[flow];
    return among(bySource[links.target[link]], flow, among(bySource[links.source[link]], flow, none));
  };
}

function compile(result: AnalysisResult, finding: Finding): Compiled {
  const sources = new Set(rowsOfHosts(result, finding.sources));
  const targets = new Set(rowsOfHosts(result, finding.targets));
  const tests = finding.selector.map((term) => termTest(result, { finding, sources, targets }, term));
  return {
    finding,
    sources,
    targets,
    test: tests.length === 1 ? tests[0] : (flow) => tests.some((test) => test(flow)),
  };
}

function termTest(result: AnalysisResult, parties: Omit<Compiled, 'test'>, term: Selector[number]): FlowTest {
  const { flows, links, addresses, texts } = result.tables;
  if (term.kind === 'ip') return ipTest(result, parties, term);
  const isFromSource = (flow: number): boolean => parties.sources.has(links.source[flows.link[flow]]);
  if (term.kind === 'ether') {
    const name = term.protocol === 'goose' ? 'GOOSE' : 'NDP';
    return (flow) => texts[flows.protocolName[flow]] === name && isFromSource(flow);
  }
  const isAskedFor = addressTest(term.targetAddresses);
  return (flow) =>
    flows.protocol[flow] === ARP &&
    isFromSource(flow) &&
    (isAskedFor(addresses.words, flows.serverAddress[flow] * 4) || parties.targets.has(links.target[flows.link[flow]]));
}

function ipTest(result: AnalysisResult, { finding, sources, targets }: Omit<Compiled, 'test'>, term: IpTerm): FlowTest {
  const { flows, links, addresses, texts } = result.tables;
  const goes = endpointTest(term);
  const isParty = (host: number): boolean => sources.has(host) || targets.has(host);
  const protocol = term.synOnly ? IpProtocol.Tcp : term.protocol;
  return (flow) => {
    if (protocol === undefined ? flows.protocol[flow] >= ARP : flows.protocol[flow] !== protocol) return false;
    // Flows keep no names, so the finding's time stands in for its domain.
    if (term.domain !== undefined) {
      if (texts[flows.protocolName[flow]] !== 'DNS') return false;
      if (flows.end[flow] < finding.start || flows.start[flow] > finding.end) return false;
    }
    const link = flows.link[flow];
    // At another site, the same addresses are other hosts.
    if (finding.sites.length > 0 && !isParty(links.source[link]) && !isParty(links.target[link])) return false;
    // A folded row has lost addresses or ports, but not its hosts.
    if (flows.folded[flow] && sources.has(links.source[link]) && targets.has(links.target[link])) return true;
    const client = flows.clientAddress[flow] * 4;
    const server = flows.serverAddress[flow] * 4;
    if (goes(addresses.words, client, server, flows.clientPort[flow], flows.serverPort[flow])) return true;
    if (term.synOnly || flows.packetsIn[flow] === 0) return false;
    return goes(addresses.words, server, client, flows.serverPort[flow], flows.clientPort[flow]);
  };
}
