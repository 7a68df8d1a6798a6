// Industrial protocols have no logins, so what counts is who gives a command, and which.
import type { FindingKind, Severity } from '../../../shared/attack-types.ts';
import { formatCount, formatDuration, formatList, plural } from '../../../shared/format.ts';
import { Application, APPLICATION_NAMES } from '../../decode/application/applications.ts';
import { macText } from '../../graph/hosts.ts';
import { spanOfRows } from '../activity.ts';
import { secondsAround } from '../../graph/sites.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, sum } from '../flows.ts';
import type { Command, Conversation } from './conversations.ts';

/** A DNP3 master turns unsolicited reports off whenever it connects, and on again. */
const DISABLE_UNSOLICITED = 21;
/** A master polls for at least this share of the time that its outstation is polled at all. */
const MASTER_SHARE = 0.5;
const MASTER_REQUESTS = 5;
/** Writes a second. */
const BURST_RATE = 5;

interface Misuse {
  kind: FindingKind;
  severity: Severity;
  conversation: Conversation;
  commands: Command[];
  reason: string;
}

export function* controlCommands(scene: Scene): Iterable<Detection> {
  const { conversations } = scene;
  const pollers = conversations
    .filter(({ requests }) => requests >= MASTER_REQUESTS)
    .sort((a, b) => length(b) - length(a));
  const byServer = Map.groupBy(pollers, ({ server }) => server);
  const surveys = new Map(surveysIn(scene).map((survey) => [survey.conversation, survey]));
  const misuses = conversations
    .map((conversation) => misuseIn(scene, conversation, byServer) ?? surveys.get(conversation))
    .filter((misuse) => misuse !== undefined);
  const keyOf = ({ kind, conversation }: Misuse): string =>
    `${kind} ${conversation.client} ${conversation.application}`;
  for (const group of Map.groupBy(misuses, keyOf).values()) yield describe(scene, group);
}

const isPoll = ({ effect }: Command): boolean => effect === 'read' || effect === 'session';
const requestsIn = (commands: Command[]): number => commands.reduce((total, { requests }) => total + requests, 0);
const length = ({ start, end }: Conversation): number => end - start;

/** The client that has polled the outstation for longest, if that is much longer than this one has. */
function masterOver(conversation: Conversation, pollers: Conversation[]): Conversation | undefined {
  const longest = pollers.find(({ client }) => client !== conversation.client);
  if (!longest) return undefined;
  const polls = requestsIn(conversation.commands.filter(isPoll));
  // A standby master polls only before or after the other, and does little else.
  const takesTurns =
    (conversation.start >= longest.end || conversation.end <= longest.start) && polls >= 0.8 * conversation.requests;
  const pollsToo = polls >= MASTER_REQUESTS && (takesTurns || length(conversation) >= MASTER_SHARE * length(longest));
  return pollsToo || length(longest) <= length(conversation) ? undefined : longest;
}

function misuseIn(scene: Scene, conversation: Conversation, byServer: Map<number, Conversation[]>): Misuse | undefined {
  const { client, server, application, commands } = conversation;
  const { operations } = scene.graph.traffic;
  const limits = scene.thresholds.control;
  const captured = secondsAround(scene.graph, conversation.flows[0]);
  // In BACnet every device is both client and server, and workstations come and go.
  const hasMasters = application !== Application.Bacnet;
  const master = hasMasters ? masterOver(conversation, byServer.get(server) ?? []) : undefined;
  const ownMaster = byServer.get(client)?.find((other) => other.application === application && other.client !== server);
  const isOutsider = scene.graph.networks.isLocal[scene.graph.hosts.address[server]] === 1 && !scene.isDevice(client);
  const stranger =
    (master &&
      `${scene.title(master.client)} is the master here: it polled for ${formatDuration(length(master))}, and this client was active for ${formatDuration(length(conversation))}.`) ??
    (isOutsider && length(conversation) < MASTER_SHARE * captured
      ? 'The client is outside the local network, and does not poll steadily.'
      : undefined);
  const found = (kind: FindingKind, severity: Severity, chosen: Command[], reason: string): Misuse => ({
    kind,
    severity,
    conversation,
    commands: chosen,
    reason,
  });

  const isRoutine = ({ code }: Command): boolean =>
    application === Application.Dnp3 && code === DISABLE_UNSOLICITED && !stranger;
  const restarts = commands.filter((command) => command.effect === 'restart' && !isRoutine(command));
  if (restarts.length > 0 && stranger) return found('control-restart', 'critical', restarts, stranger);
  if (requestsIn(restarts) >= limits.restarts)
    return found('control-restart', 'high', restarts, 'Maintenance restarts a device once; this was repeated.');

  const units = distinct(
    commands.flatMap(({ rows }) => rows),
    (row) => operations.unit[row],
  ).length;
  const errors = commands.reduce((total, command) => total + command.errors, 0);
  const isSteady =
    length(conversation) >= 0.8 * captured && conversation.requests >= 20 * Math.max(units, commands.length);
  const groping = [
    hasMasters &&
      units >= limits.units &&
      !isSteady &&
      conversation.requests < 5 * units &&
      `It addressed ${plural(units, 'unit')}, each only briefly.`,
    commands.length >= limits.functions &&
      errors * 2 >= commands.length &&
      !isSteady &&
      `It tried ${plural(commands.length, 'function code')}.`,
    errors >= limits.errors &&
      errors * 4 >= conversation.requests &&
      (stranger ?? ownMaster) &&
      `${formatCount(errors)} of its ${plural(conversation.requests, 'request')} were refused, as when addresses are tried in turn.`,
  ].filter((reason) => typeof reason === 'string');
  if (groping.length > 0)
    return found('control-enumeration', 'high', commands, [...groping, stranger ?? ''].join(' ').trim());

  const writes = commands.filter(({ effect }) => effect === 'write');
  if (writes.length > 0 && stranger) return found('rogue-command', 'critical', writes, stranger);
  // Reads by the hundred, with few refused, are a flood, which a later detector names.
  const floodLimit = scene.thresholds.serviceFlood.controlRequestsIn10s;
  if (
    master &&
    conversation.requests >= floodLimit * Math.max(1, length(conversation) / 10) &&
    length(master) > 2 * length(conversation)
  )
    return undefined;
  if (master && ownMaster)
    return found(
      'control-enumeration',
      'high',
      commands,
      `The client is itself an outstation, polled by ${scene.title(ownMaster.client)}. ${stranger}`,
    );
  if (stranger && conversation.posesAs < 0) {
    const isSurvey =
      commands.some(({ effect }) => effect === 'enumerate') ||
      (master !== undefined &&
        conversation.requests / Math.max(1, length(conversation)) > 20 * (master.requests / length(master)) &&
        conversation.requests >= 100);
    return found('control-enumeration', isSurvey ? 'medium' : 'low', commands, stranger);
  }
  if (restarts.length > 0) {
    return commands.some(({ effect }) => effect !== 'restart' && effect !== 'session')
      ? found('control-restart', 'low', restarts, 'It came from the usual master, so it may be maintenance.')
      : found('control-restart', 'medium', restarts, 'The client did nothing else with the device, before or after.');
  }
  const burst = writes.filter((command) => isBurst(scene, command, captured));
  return burst.length > 0
    ? found(
        'rogue-command',
        'medium',
        burst,
        'They came in one burst, faster than an operator works. Loading a recipe or a program looks the same.',
      )
    : undefined;
}

function isBurst({ graph, thresholds }: Scene, { requests, rows }: Command, captured: number): boolean {
  const { start, end } = spanOfRows(graph.traffic.operations, rows);
  return requests >= thresholds.control.writes && end - start <= Math.min(requests / BURST_RATE, captured / 4);
}

/** A client that asks device after device what it is, and nothing else. EtherNet/IP's and BACnet's own tools browse so. */
function surveysIn({ conversations, thresholds }: Scene): Misuse[] {
  const visits = conversations.filter(
    ({ application, commands }) =>
      application !== Application.Bacnet &&
      application !== Application.EthernetIp &&
      commands.some(({ effect }) => effect === 'enumerate') &&
      commands.every(({ effect, requests }) => (effect === 'enumerate' || effect === 'session') && requests <= 20),
  );
  return [...Map.groupBy(visits, ({ client }) => client).values()]
    .filter((own) => own.length >= thresholds.control.devices)
    .flatMap((own) =>
      own.map((conversation) => ({
        kind: 'control-enumeration',
        severity: 'medium',
        conversation,
        commands: conversation.commands,
        reason: `It asked ${plural(own.length, 'device')} what they are, and polled none of them.`,
      })),
    );
}

const WORDING: Partial<Record<FindingKind, { title: string; techniques: string[] }>> = {
  'control-restart': { title: 'restart or stop commands', techniques: ['T0816', 'T0855'] },
  'rogue-command': { title: 'write commands', techniques: ['T0855', 'T0836'] },
  'control-enumeration': { title: 'enumeration', techniques: ['T0888', 'T0861'] },
};

function describe(scene: Scene, misuses: Misuse[]): Detection {
  const { graph } = scene;
  const { operations } = graph.traffic;
  const { kind, severity, conversation, reason } = misuses.find((misuse) => misuse.severity !== 'low') ?? misuses[0];
  const { client, posesAs, application } = conversation;
  const commands = misuses.flatMap((misuse) => misuse.commands);
  const rows = commands.flatMap((command) => command.rows).sort((a, b) => a - b);
  const flows = distinct(rows, (row) => operations.flow[row]);
  const targets = misuses.map((misuse) => misuse.conversation.server);
  const protocol = APPLICATION_NAMES[application];
  const byName = [...Map.groupBy(commands, ({ name }) => name)]
    .map(([name, same]) => ({ name, requests: requestsIn(same) }))
    .sort((a, b) => b.requests - a.requests);
  const [requests, errors] = [requestsIn(commands), sum(commands, (command) => command.errors)];
  const span = spanOfRows(operations, rows);
  const { title, techniques } = WORDING[kind]!;
  return {
    kind,
    severity,
    confidence: severity === 'low' ? 'low' : 'medium',
    sources: [client],
    targets,
    flows,
    span,
    selector: scene.select(flows, { bothWays: true, clientPorts: true }),
    title: `${protocol} ${title} from ${scene.title(client)} to ${scene.list(targets, 2)}`,
    summary: `${scene.title(client)} sent ${plural(requests, `${protocol} request`)} to ${targets.length === 1 ? scene.title(targets[0]) : scene.list(targets)}: ${formatList(
      byName.map(({ name }) => name),
      3,
    )}. ${protocol} does not check who asks. An engineer's approved work looks the same.`,
    evidence: [
      reason,
      ...(posesAs >= 0
        ? [
            `The requests bear the address of ${scene.title(posesAs)}, but left another card, ${macText(graph.traffic, graph.hosts.mac[client])}.`,
          ]
        : []),
      `Requests: ${formatList(
        byName.map((command) => `${command.name} (${formatCount(command.requests)})`),
        6,
      )}.`,
    ],
    impact: [
      errors === 0
        ? 'The outstation is not seen to refuse any of them.'
        : `The outstation refused ${formatCount(errors)} of them.`,
      kind === 'control-enumeration'
        ? 'What it learnt is enough to aim a write command.'
        : 'Have operations check the state of the process; packets do not show it.',
    ],
    events: [{ time: span.start, text: `First such request (frame ${operations.firstFrame[rows[0]]}).` }],
    techniques,
  };
}
