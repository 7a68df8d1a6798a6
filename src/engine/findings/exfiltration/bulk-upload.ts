import { formatBytes, formatCount, formatDuration, formatPercent, formatService } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { rowsOf } from '../../graph/groups.ts';
import { HostKind } from '../../graph/hosts.ts';
import { SERVER, Trait } from '../../traffic/traffic.ts';
import { spanOf } from '../activity.ts';
import type { Detection, Scene } from '../detector.ts';
import { mainService, sum } from '../flows.ts';

/** Devices whose work is short messages. */
const TERSE_ROLES = ['PLC', 'SCADA master', 'MQTT broker', 'printer'];
const EXPECTED: number[] = [Application.BitTorrent, Application.Gnutella, Application.Rtsp, Application.Stun];

/**
 * Backups and cameras upload much, to services that they know by name or have used all along.
 * Out of character is a large upload that begins during the capture, to a server that no other device uses,
 * by bare address or from a device with no reason to upload.
 */
export function* bulkUploads(scene: Scene): Iterable<Detection> {
  const { graph, directory } = scene;
  const { flows } = graph.traffic;
  const { bytes: least, ratio } = scene.thresholds.upload;
  const sentIn = (flow: number): number => flows.payload[2 * flow];
  const outward = scene.flowsWhere(
    (flow) =>
      sentIn(flow) > 10_000 &&
      graph.flowState[flow] === FlowState.Established &&
      graph.hosts.kind[graph.flowServer[flow]] === HostKind.Remote,
    IpProtocol.Tcp,
  );
  for (const [link, rows] of scene.groupsOfAtLeast(least, outward, (flow) => graph.flowLink[flow], sentIn)) {
    const [source, target] = [graph.links.client[link], graph.links.server[link]];
    const [sent, received] = [sum(rows, sentIn), sum(rows, (flow) => flows.payload[2 * flow + SERVER])];
    const wasUnderWay = rows.some((flow) => flows.traits[flow] & Trait.Guessed);
    if (
      !scene.isDevice(source) ||
      sent < ratio * received ||
      wasUnderWay ||
      rows.some((flow) => EXPECTED.includes(flows.application[flow]))
    )
      continue;
    const name = directory.names(target)[0]?.name;
    const isShared = rowsOf(graph.flowsOfServer, target).some((flow) => graph.flowClient[flow] !== source);
    const share = sent / sum(rowsOf(graph.flowsOfClient, source), sentIn);
    const role = directory.identity(source).roles.find((each) => TERSE_ROLES.includes(each.role))?.role;
    const isSuspect =
      !isShared &&
      share >= 0.5 &&
      (!name || role !== undefined || scene.detections.some(({ sources }) => sources.includes(source)));
    const service = mainService(graph, rows);
    const { start, end } = spanOf(graph, rows);
    yield {
      kind: 'bulk-upload',
      severity: isSuspect ? 'medium' : 'info',
      confidence: isSuspect ? 'medium' : 'low',
      sources: [source],
      targets: [target],
      flows: rows,
      service,
      domain: name,
      selector: scene.select(rows, { bothWays: true }),
      title: `Upload of ${formatBytes(sent)} from ${scene.title(source)} to ${scene.title(target)}`,
      summary: `${scene.title(source)} sent ${formatBytes(sent)} to ${scene.title(target)} over ${formatService(service)} in ${formatDuration(end - start)}, and received ${formatBytes(received)}. A backup or a camera's upload looks the same.`,
      evidence: [
        `That is ${formatPercent(share)} of all that it sent in conversations of its own.`,
        name
          ? 'The destination was reached by name.'
          : 'No DNS answer, TLS name or HTTP host in the capture names the destination.',
        isShared ? 'Other hosts use this destination too.' : 'No other host in the capture talks to it.',
        ...(role ? [`Its role, ${role}, involves no large uploads.`] : []),
      ],
      impact: [`${formatCount(sent)} bytes left the network. Their content was not examined.`],
      techniques: ['T1048'],
    };
  }
}
