import type { Finding } from '../../shared/analysis.ts';
import type { IpTerm } from '../../shared/selector.ts';
import { inNetwork, parseNetwork } from '../decode/address.ts';
import { IpProtocol } from '../decode/packet.ts';
import type { AnalysisResult } from '../results/tables.ts';
import { perResult, rowsOfHosts } from './lookup.ts';

type FlowTest = (flow: number) => boolean;

const testsOf = perResult(() => new Map<Finding, FlowTest>());

/** Whether a flow can hold packets that the finding's selector picks. */
export function findingFlowTest(result: AnalysisResult, finding: Finding): FlowTest {
  const tests = testsOf(result);
  if (!tests.has(finding)) {
    const terms = finding.selector.filter((term) => term.kind === 'ip').map((term) => termTest(result, finding, term));
    tests.set(finding, terms.length === 1 ? terms[0] : (flow) => terms.some((test) => test(flow)));
  }
  return tests.get(finding)!;
}

function termTest(result: AnalysisResult, finding: Finding, term: IpTerm): FlowTest {
  const { flows, links, addresses, texts } = result.tables;
  const within = (list: string[] | undefined, otherwise: boolean): ((address: number) => boolean) => {
    if (!list) return () => otherwise;
    const networks = list.map(parseNetwork);
    return (address) => networks.some((network) => inNetwork(network, addresses.words, address * 4));
  };
  const [isSource, isExcepted, isDestination] = [
    within(term.sources, true),
    within(term.exceptSources, false),
    within(term.destinations, true),
  ];
  const sourcePorts = term.sourcePorts && new Set(term.sourcePorts);
  const destinationPorts = term.destinationPorts && new Set(term.destinationPorts);
  const goes = (from: number, fromPort: number, to: number, toPort: number): boolean =>
    (!sourcePorts || sourcePorts.has(fromPort)) &&
    (!destinationPorts || destinationPorts.has(toPort)) &&
    isDestination(to) &&
    isSource(from) &&
    !isExcepted(from);
  const protocol = term.synOnly ? IpProtocol.Tcp : term.protocol;
  const sources = new Set(rowsOfHosts(result, finding.sources));
  const targets = new Set(rowsOfHosts(result, finding.targets));

  return (flow) => {
    if (protocol !== undefined && flows.protocol[flow] !== protocol) return false;
    // Flows keep no names, so the finding's time stands in for its domain.
    if (term.domain !== undefined) {
      if (texts[flows.protocolName[flow]] !== 'DNS') return false;
      if (flows.end[flow] < finding.start || flows.start[flow] > finding.end) return false;
    }
    // A folded row has lost addresses or ports, but not its hosts.
    const link = flows.link[flow];
    if (flows.folded[flow] && sources.has(links.source[link]) && targets.has(links.target[link])) return true;
    const client = flows.clientAddress[flow];
    const server = flows.serverAddress[flow];
    if (goes(client, flows.clientPort[flow], server, flows.serverPort[flow])) return true;
    const answerCounts = term.bothWays || (!term.synOnly && flows.packetsIn[flow] > 0);
    return answerCounts && goes(server, flows.serverPort[flow], client, flows.clientPort[flow]);
  };
}
