import { formatBytes, formatCount, formatDuration, formatService, plural } from '../../shared/format.ts';
import { Application, LOGIN_OUTCOMES_ONLY } from '../decode/application/applications.ts';
import { Login } from '../decode/application/facts.ts';
import { IpProtocol } from '../decode/packet.ts';
import type { DeviceGraph } from '../graph/device-graph.ts';
import { FlowState } from '../graph/flow-states.ts';
import { SERVER, Trait } from '../traffic/traffic.ts';
import { Activity, spanOf } from './activity.ts';
import type { Detection, Scene } from './detector.ts';
import { count, distinct, groupBy, joined, mainService, median, sum } from './flows.ts';

/**
 * By port, the least that a client sends to try a password, where its outcome cannot be read: in SSH, RDP and VNC, and
 * in Telnet if the prompts are foreign, cut off or in the direction that was not captured.
 */
const LEAST_BYTES: Record<number, number> = { 22: 300, 3389: 300, 5900: 25, 23: 8, 2323: 8 };
const SSH_PORT = 22;
const TELNET_PORT = 23;
/** A login, refused or not, fits in this; a session that does any work does not. */
const LOGIN_BYTES = 12_000;
/** Servers wait about two seconds before they refuse a password, so a script with a key is done sooner. */
const REFUSAL_SECONDS = 1.5;

/** Windows offers its own password to a share several times before it asks, and mail and database clients retry. */
const RETRIES = 4;

const attemptsIn = ({ traffic: { flows } }: DeviceGraph, flow: number): number =>
  LOGIN_OUTCOMES_ONLY.includes(flows.application[flow])
    ? flows.logins[3 * flow + Login.Failure] + flows.logins[3 * flow + Login.Success]
    : flows.logins[3 * flow + Login.Attempt];

interface Guessing {
  rows: number[];
  guesses: string;
  evidence: string[];
  success: number | undefined;
  isCertain: boolean;
}

export function* passwordGuessing(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { flows } = graph.traffic;
  const hasLogins = (flow: number): boolean =>
    flows.logins[3 * flow + Login.Attempt] + flows.logins[3 * flow + Login.Failure] > 0 ||
    (flows.logins[3 * flow + Login.Success] > 0 && attemptsIn(graph, flow) > 0);
  const isOpaque = (flow: number): boolean =>
    graph.flowState[flow] === FlowState.Established && leastBytesOf(graph, flow) !== undefined;
  const serviceKey = (flow: number): number => graph.flowClient[flow] * 65536 + flows.port[2 * flow + SERVER];
  const unsuspected: number[][] = [];
  for (const rows of groupBy(scene.flowsWhere(hasLogins, IpProtocol.Tcp), serviceKey).values()) {
    const guessing = acrossTargets(scene, rows, inClear);
    if (guessing) yield* describe(scene, guessing);
    else unsuspected.push(rows);
  }
  const targetKey = (flow: number): number => graph.flowServer[flow] * 65536 + flows.port[2 * flow + SERVER];
  for (const rows of groupBy(joined(unsuspected), targetKey).values()) yield* describe(scene, shared(scene, rows));
  for (const rows of groupBy(
    scene.flowsWhere((flow) => isOpaque(flow) && !hasLogins(flow), IpProtocol.Tcp),
    serviceKey,
  ).values())
    yield* describe(scene, acrossTargets(scene, rows, byShape));
}

function leastBytesOf({ traffic: { flows } }: DeviceGraph, flow: number): number | undefined {
  const application = flows.application[flow];
  if (application === Application.Ssh) return LEAST_BYTES[SSH_PORT];
  if (flows.logins[3 * flow + Login.Success] > 0) return undefined;
  return LEAST_BYTES[application === Application.Telnet ? TELNET_PORT : flows.port[2 * flow + SERVER]];
}

type Judge = (scene: Scene, rows: number[]) => Guessing | undefined;

/** Judges each target alone, so that honest logins elsewhere hide nothing, and then all together, for spraying. */
function acrossTargets(scene: Scene, rows: number[], judge: Judge): Guessing | undefined {
  const attacked = [...groupBy(rows, (flow) => scene.graph.flowServer[flow]).values()].filter((own) =>
    judge(scene, own),
  );
  return attacked.length > 0
    ? (judge(scene, attacked.flat()) ?? judge(scene, attacked[0]))
    : judge === inClear
      ? judge(scene, rows)
      : undefined;
}

function inClear({ graph, thresholds }: Scene, rows: number[]): Guessing | undefined {
  const { flows } = graph.traffic;
  const of = (flow: number, event: number): number =>
    event === Login.Attempt ? attemptsIn(graph, flow) : flows.logins[3 * flow + event];
  const failures = sum(rows, (flow) => of(flow, Login.Failure));
  const attempts = Math.max(
    failures,
    sum(rows, (flow) => of(flow, Login.Attempt)),
  );
  const accepted = rows.filter((flow) => of(flow, Login.Success) > 0 && of(flow, Login.Attempt) > 0);
  const successes = sum(accepted, (flow) =>
    Math.min(of(flow, Login.Success), of(flow, Login.Attempt) - of(flow, Login.Failure)),
  );
  const retriesAlone = LOGIN_OUTCOMES_ONLY.includes(flows.application[rows[0]]);
  const least = thresholds.guessing.failures * (retriesAlone ? RETRIES : 1);
  // A person mistypes a few times in a day, and a guesser needs more than a few tries.
  const isPersistent =
    (failures >= 2 * least && !retriesAlone) ||
    Activity.of(graph, rows, (flow) => of(flow, Login.Failure)).busiest(600) >= least - 0.01;
  const isRefused = isPersistent && (failures >= 2 * successes || failures >= 10 * least);
  const isTelnet = flows.application[rows[0]] === Application.Telnet;
  const unanswered = isTelnet ? least + 1 : thresholds.guessing.unansweredAttempts;
  const isDense = (): boolean =>
    Activity.of(graph, rows, (flow) => of(flow, Login.Attempt)).busiest(isTelnet ? 600 : 120) >= unanswered;
  if (!isRefused && (retriesAlone || !(attempts >= unanswered && successes * 10 < attempts && isDense())))
    return undefined;
  const firstFailure = flows.start[rows.find((flow) => of(flow, Login.Failure) > 0) ?? rows[0]];
  return {
    rows,
    guesses: plural(attempts, 'login'),
    evidence: [
      `${plural(attempts, 'login attempt')} over ${plural(rows.length, 'connection')}; the server is seen to refuse ${formatCount(failures)}.`,
      `The login is not encrypted, so the capture ${retriesAlone ? 'may hold the passwords that were tried, or hashes of them' : 'holds the passwords that were tried'}. They are not stored here.`,
    ],
    success: accepted.find((flow) => flows.start[flow] >= firstFailure),
    isCertain: isRefused,
  };
}

/** Many hosts that each try too seldom to stand out. A server's real users mostly get in. */
function shared(scene: Scene, rows: number[]): Guessing | undefined {
  const { graph, thresholds } = scene;
  const refused = rows.filter((flow) => graph.traffic.flows.logins[3 * flow + Login.Failure] > 0);
  const hosts = distinct(refused, (flow) => graph.flowClient[flow]);
  const isShared = hosts.length >= thresholds.guessing.hosts && refused.length >= 0.8 * rows.length;
  // After a password is changed, a site's own devices all fail at once.
  return isShared && count(hosts, (host) => scene.isDevice(host)) * 2 < hosts.length
    ? inClear(scene, refused)
    : undefined;
}

function byShape({ graph, thresholds }: Scene, rows: number[]): Guessing | undefined {
  const { flows } = graph.traffic;
  const bytesOf = (flow: number): number => flows.payload[2 * flow] + flows.payload[2 * flow + SERVER];
  const lasts = (flow: number): number => flows.end[flow] - flows.start[flow];
  const least = thresholds.guessing.encryptedConnections;
  const isAccepted = (flow: number): boolean => flows.logins[3 * flow + Login.Success] > 0;
  const undecided = rows.filter((flow) => !isAccepted(flow));
  const short = undecided.filter(
    (flow) =>
      !(flows.traits[flow] & Trait.Guessed) &&
      flows.payload[2 * flow] >= leastBytesOf(graph, flow)! &&
      bytesOf(flow) < LOGIN_BYTES &&
      lasts(flow) < 180,
  );
  if (short.length < least || short.length < 0.7 * undecided.length) return undefined;
  // A script that gets in nearly always is not guessing in the few logins whose outcome was missed.
  if (short.length * 4 < rows.length - undecided.length) return undefined;
  // Home automation polls over Telnet with one command, where passwords differ in length.
  const isTelnet = leastBytesOf(graph, short[0]) === LEAST_BYTES[TELNET_PORT];
  if (isTelnet && distinct(short, (flow) => flows.payload[2 * flow]).length < 3) return undefined;
  const starts = Activity.ofStarts(graph, short);
  // Telnet and VNC have no keys, so a quick login is no sign of one.
  const isDelayed =
    median(short.map(lasts)) >= REFUSAL_SECONDS || leastBytesOf(graph, short[0])! < LEAST_BYTES[SSH_PORT];
  const isGuessing = isDelayed
    ? starts.busiest(120) >= least || short.length >= 3 * least
    : starts.busiest(60) >= 4 * least;
  if (!isGuessing) return undefined;
  const usual = median(short.map(bytesOf));
  const couldLogIn = rows.some((flow) => isAccepted(flow) && flows.start[flow] < flows.start[short[0]]);
  const success = rows.find(
    (flow) =>
      flows.start[flow] > flows.start[short[0]] &&
      ((isAccepted(flow) && !couldLogIn) || bytesOf(flow) > Math.max(LOGIN_BYTES, 2 * usual)),
  );
  return {
    rows: success === undefined ? short : [...short, success],
    guesses: plural(short.length, 'connection'),
    evidence: [
      `${plural(short.length, 'connection')} each carried about ${formatBytes(usual)} and lasted about ${formatDuration(median(short.map(lasts)))}: enough to log in, too little to do any work.`,
      'The outcomes cannot be read, so refusals are inferred from size and timing. A script that logs in and leaves looks the same.',
    ],
    success,
    isCertain: false,
  };
}

function* describe(scene: Scene, guessing: Guessing | undefined): Iterable<Detection> {
  if (!guessing) return;
  const { graph } = scene;
  const { flows } = graph.traffic;
  const { rows, success, guesses, evidence, isCertain } = guessing;
  const sources = distinct(rows, (flow) => graph.flowClient[flow]);
  const from = sources.length === 1 ? scene.title(sources[0]) : plural(sources.length, 'host');
  const targets = distinct(rows, (flow) => graph.flowServer[flow]);
  const service = mainService(graph, rows);
  const { start, end } = spanOf(graph, rows);
  const entered = success === undefined ? '' : scene.directory.label(graph.flowServer[success]);
  yield {
    kind: 'password-guessing',
    severity: success === undefined ? 'medium' : isCertain ? 'critical' : 'high',
    confidence: isCertain ? 'high' : 'medium',
    sources,
    targets,
    flows: rows,
    service,
    selector: scene.select(rows, { bothWays: true }),
    title: `${service.name ? `${service.name} password` : 'Password'} guessing against ${scene.list(targets, 2)} by ${from}${entered && ', with a login that seems to have succeeded'}`,
    summary: `${from} tried ${guesses} to ${formatService(service)} on ${targets.length === 1 ? scene.title(targets[0]) : scene.list(targets)} in ${formatDuration(end - start)}. ${entered ? 'One seems to have succeeded.' : 'None is seen to succeed.'}`,
    evidence,
    impact:
      success === undefined
        ? ['No login is seen to succeed. A client left with an outdated password also fails again and again.']
        : [
            `A login to ${entered} seems to have succeeded: that connection lasted ${formatDuration(flows.end[success] - flows.start[success])} and carried ${formatBytes(flows.payload[2 * success])} in and ${formatBytes(flows.payload[2 * success + SERVER])} out. Treat the host as compromised.`,
          ],
    events:
      success === undefined
        ? []
        : [
            {
              time: flows.start[success],
              text: `The connection to ${entered} in which the login seems to succeed begins (frame ${flows.firstFrame[success]}).`,
            },
          ],
    techniques: ['T1110.001'],
  };
}
