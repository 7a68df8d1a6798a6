// A flood or a scan can bear any source address, but the card that it left shows who sent it.
import { formatList, plural } from '../../shared/format.ts';
import { isInitialTtl, Sign } from '../graph/bindings.ts';
import { FlowState } from '../graph/flow-states.ts';
import { rowsOf } from '../graph/groups.ts';
import { macText } from '../graph/hosts.ts';
import { isIcmp } from '../traffic/direction.ts';
import { ARP } from '../traffic/traffic.ts';
import type { Detection, Detector, Scene } from './detector.ts';
import { commonest, distinct, joined, openingHalf } from './flows.ts';

const OWN_CLAIMS = Sign.Lease | Sign.ArpRequest | Sign.ArpAnswer;

/** Says whose addresses each finding's packets borrow, and folds a scanner's decoys into its own finding. */
export const withSendersTraced = (detector: Detector): Detector =>
  function* (scene) {
    const found = [...detector(scene)].map((detection) => ({
      detection,
      sender: hiddenSenderOf(scene, detection),
    }));
    const scanners = new Set(
      found.flatMap(({ detection: { kind, sources }, sender }) => (kind === 'port-scan' && sender < 0 ? sources : [])),
    );
    const decoys = Map.groupBy(
      found.filter(({ sender }) => scanners.has(sender)),
      ({ sender }) => sender,
    );
    for (const { detection, sender } of found) {
      if (sender >= 0) {
        if (!scanners.has(sender)) yield withSender(scene, detection, sender);
        continue;
      }
      const own = decoys.get(detection.sources[0])?.map((decoy) => decoy.detection) ?? [];
      yield withBorrowedAddresses(scene, own.length > 0 ? withDecoys(scene, detection, own) : detection);
    }
  };

/** The device whose card sent the packets of a source that nothing else vouches for, or -1. */
function hiddenSenderOf(scene: Scene, { sources: [source, ...others], flows: rows }: Detection): number {
  const { graph } = scene;
  const { hosts, cards, traffic } = graph;
  const { flows, paths } = traffic;
  if (others.length > 0 || hosts.mac[source] !== 0 || hosts.gatherings.has(source)) return -1;
  const binding = cards.bindingOf[hosts.address[source]];
  if (binding >= 0 && cards.bindings.signs[binding] & OWN_CLAIMS) return -1;
  const card = commonest(rows, (flow) => paths.sourceMac[flows.path[openingHalf(graph, flow)]]);
  const sender = hosts.ofMac[card.value];
  if (card.share < 0.9 || sender < 0 || hosts.address[sender] === 0 || graph.gateways.has(sender)) return -1;
  return scene.once(converses, source) ? -1 : sender;
}

const converses = ({ graph }: Scene, host: number): boolean =>
  rowsOf(graph.flowsOfClient, host).some(
    (flow) => graph.flowState[flow] === FlowState.Established && !isIcmp(graph.traffic.flows.protocol[flow]),
  );

function withSender(scene: Scene, detection: Detection, sender: number): Detection {
  const { graph } = scene;
  const { flows, paths } = graph.traffic;
  // With a lowered TTL, the card may be a router that the capture shows too little of.
  if (!isInitialTtl(paths.ttl[flows.path[openingHalf(graph, detection.flows[0])]])) return detection;
  const card = macText(graph.traffic, graph.hosts.mac[sender]);
  return {
    ...detection,
    sources: [sender, ...detection.sources],
    title: `${detection.title}, sent by ${scene.title(sender)}`,
    evidence: [
      ...detection.evidence,
      `The packets left the card ${card} of ${scene.title(sender)}. Nobody claims their source address, so it is forged, or that of a virtual machine there.`,
    ],
  };
}

function withDecoys(scene: Scene, detection: Detection, decoys: Detection[]): Detection {
  const flows = joined([detection, ...decoys].map((each) => each.flows));
  return {
    ...detection,
    flows,
    targets: [...new Set([detection, ...decoys].flatMap(({ targets }) => targets))],
    selector: scene.select(flows),
    evidence: [
      ...detection.evidence,
      `Its card also scanned under ${plural(decoys.length, 'decoy address', 'decoy addresses')}, which the filter selects too: ${scene.list(
        decoys.map(({ sources }) => sources[0]),
        5,
      )}.`,
    ],
  };
}

function withBorrowedAddresses(scene: Scene, detection: Detection): Detection {
  const { hosts, traffic } = scene.graph;
  const { sources, targets, evidence } = detection;
  if (sources.length > 1 || hosts.mac[sources[0]] === 0) return detection;
  const owners = distinct(detection.flows, (flow) =>
    traffic.flows.protocol[flow] === ARP ? -1 : hosts.ofAddress[traffic.flows.address[openingHalf(scene.graph, flow)]],
  ).filter((host) => host >= 0 && host !== sources[0] && hosts.mac[host] !== 0);
  if (owners.length === 0) return detection;
  const names = formatList(
    owners.map((host) => scene.title(host)),
    3,
  );
  // Whatever answers a broadcast answers the address that it bears.
  const isBounced = targets.every((target) => scene.isGroup(target));
  return {
    ...detection,
    targets: isBounced ? [...owners, ...targets] : targets,
    evidence: [
      ...evidence,
      `Forgery: packets bear the address of ${names}, but left the card ${macText(traffic, hosts.mac[sources[0]])} of ${scene.title(sources[0])}.${isBounced ? ' The answers of the whole network go to that address.' : ''}`,
    ],
  };
}
