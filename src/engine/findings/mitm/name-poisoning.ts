import { formatList, plural, safeText } from '../../../shared/format.ts';
import { Application } from '../../decode/application/applications.ts';
import { NAME_SOURCES } from '../../decode/application/facts.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { FlowState } from '../../graph/flow-states.ts';
import { listOf } from '../../graph/groups.ts';
import { Statement } from '../../traffic/traffic.ts';
import type { Detection, Scene } from '../detector.ts';
import { distinct, groupBy, hostOfHalf, openingHalf } from '../flows.ts';

const [LLMNR, NETBIOS] = [NAME_SOURCES.indexOf('LLMNR'), NAME_SOURCES.indexOf('NetBIOS')];
const PORTS = [137, 5355];
/** Windows asks for these by itself, and sends its traffic to whoever answers. A real one is in DNS. */
const BAITS = ['wpad', 'isatap'];
const LOGIN_PROTOCOLS: number[] = [Application.Smb, Application.Http];

/** When DNS fails, Windows asks its neighbours for a name. One that answers to any name is after its password. */
export function* namePoisoning(scene: Scene): Iterable<Detection> {
  const { graph } = scene;
  const { statements, texts, flows } = graph.traffic;
  const least = scene.thresholds.poisoning.names;
  const claims = scene
    .statements(Statement.Name)
    .filter((row) => statements.detail[row] === LLMNR || statements.detail[row] === NETBIOS);
  // An address passes from device to device, and a router's card fronts for many.
  for (const own of groupBy(claims, (row) => `${statements.mac[row]} ${statements.address[row]}`).values()) {
    const source = graph.hosts.ofAddress[statements.address[own[0]]];
    const namesIn = (rows: number[]): string[] => [
      ...new Set(rows.map((row) => texts[statements.value[row]].toLowerCase())),
    ];
    const names = namesIn(own);
    // A file server can have a few NetBIOS aliases.
    const isGreedy =
      names.length >= 2 * least || namesIn(own.filter((row) => statements.detail[row] === LLMNR)).length >= least;
    if (source < 0 || !(isGreedy || names.some((name) => BAITS.includes(name)))) continue;
    const answers = [...listOf(graph.flowsOfServer, source), ...listOf(graph.flowsOfClient, source)].filter((flow) => {
      const half = openingHalf(graph, flow);
      const isAnswer = flows.protocol[flow] === IpProtocol.Udp && PORTS.includes(flows.port[half]);
      return isAnswer && hostOfHalf(graph, half) === source && !scene.isGroup(hostOfHalf(graph, half ^ 1));
    });
    if (answers.length === 0) continue;
    const targets = distinct(answers, (flow) => hostOfHalf(graph, openingHalf(graph, flow) ^ 1));
    const asked = new Set(targets);
    const lured = distinct(
      listOf(graph.flowsOfServer, source).filter(
        (flow) =>
          LOGIN_PROTOCOLS.includes(flows.application[flow]) &&
          graph.flowState[flow] === FlowState.Established &&
          asked.has(graph.flowClient[flow]),
      ),
      (flow) => graph.flowClient[flow],
    );
    // Its names are the false ones, so it goes by address.
    const label = scene.directory.label(source);
    yield {
      kind: 'name-poisoning',
      severity: lured.length > 0 ? 'critical' : 'high',
      confidence: isGreedy ? 'high' : 'medium',
      sources: [source],
      targets,
      flows: answers,
      service: null,
      selector: scene.select(answers),
      title: `LLMNR or NetBIOS poisoning by ${label}`,
      summary: `${label} told ${scene.list(targets)} that it is the host that they were looking for. Windows then logs in to it by itself, which gives away a hash of the user's password.`,
      evidence: [
        `It answered to ${plural(names.length, 'name')}: ${formatList(
          names.map((name) => safeText(name)),
          6,
        )}.`,
      ],
      impact: [
        lured.length > 0
          ? `${scene.list(lured, 5)} connected to it over SMB or HTTP. Treat the passwords used there as known.`
          : 'No host is seen to connect to it over SMB or HTTP.',
      ],
      techniques: ['T1557.001'],
    };
  }
}
