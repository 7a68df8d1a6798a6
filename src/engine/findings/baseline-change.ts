import type { ControlLink } from '../../shared/analysis.ts';
import { formatBytes, formatList, formatService, plural } from '../../shared/format.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { rowsOf } from '../graph/groups.ts';
import { homeOfHost } from '../graph/sites.ts';
import { isConversation, OUTSIDE, SiteMemory, UNKNOWN, type Site } from '../model/site.ts';
import { ARP, SERVER, Trait } from '../traffic/traffic.ts';
import type { Conversation } from './control/conversations.ts';
import type { Detection, Detector, Scene } from './detector.ts';
import { distinct, groupBy, mainService, sum } from './flows.ts';

/** Of each of the three kinds of change. */
const FINDING_LIMIT = 25;
/** With fewer of the capture's devices in the baseline, it is of another network and nothing can be called new. */
const LEAST_KNOWN_SHARE = 0.2;

const COMMON = { kind: 'baseline-change', confidence: 'high' } as const;

/** What the site's baseline has not seen: a write command, a device, or a known device's peer or service. */
export function baselineChanges(site: Site | null): Detector {
  return function* (scene) {
    if (!site) return;
    const memory = new SiteMemory(site);
    const { parties, knowsNoSite, covers } = recognise(scene.graph, memory);
    if (knowsNoSite) return;
    const commands = newCommands(scene, scene.conversations.filter(covers), memory, parties).slice(0, FINDING_LIMIT);
    const reported = new Set(commands.flatMap(({ flows }) => flows));
    yield* commands;
    yield* newDevices(
      scene,
      parties,
      new Set([...scene.detections, ...commands].flatMap(({ sources }) => sources)),
    ).take(FINDING_LIMIT);
    yield* newPeers(
      scene,
      (flow) => !reported.has(flow) && !memory.knowsConversation(scene.graph, parties, flow),
      parties,
    ).take(FINDING_LIMIT);
  };
}

/** How each industrial link worked in the baseline. */
export function baselineLoads(
  graph: DeviceGraph,
  site: Site | null,
): (conversation: Conversation) => ControlLink['baseline'] {
  if (!site) return () => null;
  const memory = new SiteMemory(site);
  const { parties, covers } = recognise(graph, memory);
  return (conversation) => (covers(conversation) ? (memory.usualLoad(parties, conversation) ?? 'new') : null);
}

/** Says so if the baseline is of another network. */
export function baselineLimits(graph: DeviceGraph, site: Site | null): string[] {
  if (!site) return [];
  const { foreignSites, knowsNoSite } = recognise(graph, new SiteMemory(site));
  if (foreignSites.size === 0) return [];
  const names = [...foreignSites].flatMap((number) => graph.traffic.sites?.names[number - 1] ?? []);
  const devices = knowsNoSite ? 'these devices' : `the devices at ${formatList(names, 5)}`;
  return [
    `The active baseline knows few or none of ${devices}, so new devices, peers and commands were not looked for.`,
  ];
}

/** IP and ARP flows in which the host sent a packet of its own accord. */
function ownFlows(graph: DeviceGraph, host: number): number[] {
  const { flows } = graph.traffic;
  const isOwn = (flow: number, side: number): boolean =>
    flows.protocol[flow] <= ARP && flows.packets[2 * flow + side] > 0 && !(flows.traits[flow] & Trait.Reaction);
  const started = [...rowsOf(graph.flowsOfClient, host)].filter((flow) => isOwn(flow, 0));
  return started.length > 0 ? started : [...rowsOf(graph.flowsOfServer, host)].filter((flow) => isOwn(flow, SERVER));
}

interface Recognition {
  /** By host. The devices of sites that the baseline is not of count as outside. */
  parties: Int32Array;
  /** As `homeOfHost` numbers them. */
  foreignSites: Set<number>;
  knowsNoSite: boolean;
  covers: (conversation: Conversation) => boolean;
}

function recognise(graph: DeviceGraph, memory: SiteMemory): Recognition {
  const parties = memory.recognise(graph);
  const present = [...parties.keys()].filter((host) => parties[host] !== OUTSIDE && ownFlows(graph, host).length > 0);
  const bySite = Map.groupBy(present, (host) => homeOfHost(graph, host));
  const foreignSites = new Set<number>();
  for (const [site, hosts] of bySite) {
    if (hosts.filter((host) => parties[host] !== UNKNOWN).length < LEAST_KNOWN_SHARE * hosts.length)
      foreignSites.add(site);
  }
  const isForeign = (host: number): boolean => foreignSites.has(homeOfHost(graph, host));
  return {
    parties: parties.map((party, host) => (isForeign(host) ? OUTSIDE : party)),
    foreignSites,
    knowsNoSite: bySite.size > 0 && foreignSites.size === bySite.size,
    covers: ({ client, server }) => !isForeign(homeOfHost(graph, server) > 0 ? server : client),
  };
}

function newCommands(
  scene: Scene,
  conversations: Conversation[],
  memory: SiteMemory,
  parties: Int32Array,
): Detection[] {
  const { graph } = scene;
  const { operations } = graph.traffic;
  return conversations.flatMap(({ client, server, commands }) => {
    const isNew = (row: number): boolean =>
      !scene.isExplained[operations.flow[row]] && !memory.knowsCommand(graph, parties, row);
    const changes = commands.filter(
      ({ effect, rows }) => (effect === 'write' || effect === 'restart') && rows.some(isNew),
    );
    if (changes.length === 0) return [];
    const flows = distinct(
      changes.flatMap(({ rows }) => rows),
      (row) => operations.flow[row],
    );
    const isUsualMaster = commands.some(({ rows }) => memory.knowsCommand(graph, parties, rows[0]));
    const names = formatList(
      changes.map(({ name }) => `"${name}"`),
      3,
    );
    return {
      ...COMMON,
      // A short baseline may miss an operator's occasional write, so one by the usual master is no alert.
      severity: isUsualMaster && changes.every(({ effect }) => effect === 'write') ? 'low' : 'medium',
      sources: [client],
      targets: [server],
      flows,
      selector: scene.select(flows, { bothWays: true, clientPorts: true }),
      title: `New command from ${scene.title(client)} to ${scene.title(server)}: ${changes[0].name}`,
      summary: `${scene.title(client)} sent ${names} to ${scene.title(server)}, which it never did in the site's baseline.`,
      evidence: changes.map(
        ({ name, requests, rows }) =>
          `"${name}": ${plural(requests, 'request')}, the first in frame ${operations.firstFrame[rows[0]]}.`,
      ),
      impact: [
        `The outstation refused ${sum(changes, ({ errors }) => errors)} of ${plural(
          sum(changes, ({ requests }) => requests),
          'request',
        )}.`,
      ],
      techniques: ['T0855'],
    };
  });
}

function* newDevices(scene: Scene, parties: Int32Array, accused: Set<number>): Generator<Detection> {
  const { graph } = scene;
  for (let host = 0; host < parties.length; host++) {
    if (parties[host] !== UNKNOWN || accused.has(host)) continue;
    const own = ownFlows(graph, host).filter((flow) => !scene.isExplained[flow]);
    const talks = own.filter((flow) => isConversation(graph, flow));
    const flows = talks.length > 0 ? talks : own;
    if (flows.length === 0) continue;
    const peers = distinct(
      flows,
      (flow) => (graph.flowClient[flow] === host ? graph.flowServer : graph.flowClient)[flow],
    ).filter((peer) => peer !== host);
    yield {
      ...COMMON,
      severity: 'low',
      sources: [host],
      targets: peers.slice(0, 3),
      flows,
      selector: scene.select(flows, { bothWays: true }),
      title: `New device ${scene.title(host)}`,
      summary: `${scene.title(host)} is not among the devices of the site's baseline.`,
      evidence: ['The baseline has no device with its network card or, where cards are not seen, with its address.'],
      impact: [
        talks.length > 0
          ? `It held ${plural(talks.length, 'conversation')} with ${scene.list(peers)}.`
          : 'It held no conversation.',
      ],
      techniques: [],
    };
  }
}

function* newPeers(scene: Scene, isNew: (flow: number) => boolean, parties: Int32Array): Generator<Detection> {
  const { graph } = scene;
  const { bytes } = graph.traffic.flows;
  const isOfKnownParties = (flow: number): boolean => {
    const [client, server] = [parties[graph.flowClient[flow]], parties[graph.flowServer[flow]]];
    return client !== UNKNOWN && server !== UNKNOWN && (client !== OUTSIDE || server !== OUTSIDE);
  };
  const changed = scene.flowsWhere((flow) => isConversation(graph, flow) && isOfKnownParties(flow) && isNew(flow));
  for (const [client, flows] of groupBy(changed, (flow) => graph.flowClient[flow])) {
    const byPeer = groupBy(flows, (flow) => graph.flowServer[flow]);
    const peers = [...byPeer.keys()];
    yield {
      ...COMMON,
      severity: 'low',
      sources: [client],
      targets: peers,
      flows,
      selector: scene.select(flows, { bothWays: true }),
      title: `New peer or service for ${scene.title(client)}: ${scene.list(peers, 2)}`,
      summary: `${scene.title(client)} held ${plural(flows.length, 'conversation')} with ${scene.list(peers)} over services that it never used with them in the site's baseline.`,
      evidence: [...byPeer]
        .slice(0, 5)
        .map(
          ([peer, rows]) =>
            `${scene.title(peer)}: ${plural(rows.length, 'conversation')} over ${formatService(mainService(graph, rows))}.`,
        ),
      impact: [`They carried ${formatBytes(sum(flows, (flow) => bytes[2 * flow] + bytes[2 * flow + SERVER]))}.`],
      techniques: [],
    };
  }
}
