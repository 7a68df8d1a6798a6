import { formatDuration, plural } from '../../../shared/format.ts';
import { formatAddress } from '../../decode/address.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { ARP, SERVER } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct } from '../flows.ts';
import { scanTechniques } from './port-scan.ts';

/** One address tried with IP protocol after protocol, as a port scan tries ports. */
export function* protocolScans(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows, addresses } = graph.traffic;
  const least = scene.thresholds.scan.protocols;
  const tried = scene.flowsWhere((flow) => {
    const protocol = flows.protocol[flow];
    const isRare = protocol !== IpProtocol.Tcp && protocol !== IpProtocol.Udp && protocol < ARP;
    return isRare && graph.flowState[flow] !== FlowState.Established;
  });
  for (const [link, rows] of scene.groupsOfAtLeast(least, tried, (flow) => graph.flowLink[flow])) {
    const [source, target] = [graph.links.client[link], graph.links.server[link]];
    const protocols = distinct(rows, (flow) => flows.protocol[flow]).length;
    if (protocols < least || graph.hosts.gatherings.has(source) || graph.hosts.gatherings.has(target)) continue;
    const addressAt = (half: number): string[] => [formatAddress(addresses.keys, flows.address[half] * 4)];
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'port-scan',
      severity: 'medium',
      confidence: 'high',
      sources: [source],
      targets: [target],
      flows: rows,
      service: null,
      selector: [{ kind: 'ip', sources: addressAt(2 * rows[0]), destinations: addressAt(2 * rows[0] + SERVER) }],
      title: `IP protocol scan of ${scene.directory.label(target)} by ${scene.title(source)}`,
      summary: `${scene.title(source)} tried ${plural(protocols, 'IP protocol')} on ${scene.title(target)} in ${formatDuration(end - start)}, to learn which it speaks and which a firewall lets through.`,
      evidence: ['Two hosts use a handful of protocols between them at most.'],
      impact: ['The errors that the target returns or withholds tell the scanner what it speaks.'],
      techniques: scanTechniques(scene, source, [target], 'T1046'),
    };
  }
}
