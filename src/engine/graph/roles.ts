import type { Host } from '../../shared/analysis.ts';
import { formatList, plural } from '../../shared/format.ts';
import { Application, APPLICATION_NAMES } from '../decode/application/applications.ts';
import { isIndustrial } from '../decode/application/operations.ts';
import { Statement } from '../traffic/traffic.ts';
import type { DeviceGraph } from './device-graph.ts';
import { listOf } from './groups.ts';

export interface RoleEvidence {
  services: Host['services'];
  /** Its names, and what it says it runs. */
  sayings: string[];
  statementKinds: number[];
}

const BY_SERVICE: [role: string, services: string[]][] = [
  ['PLC', ['Modbus', 'DNP3', 'IEC 104', 'MMS', 'S7', 'EtherNet/IP']],
  ['camera', ['RTSP']],
  ['printer', ['IPP', 'LPD', 'JetDirect']],
  ['MQTT broker', ['MQTT']],
  ['DNS server', ['DNS']],
  ['time server', ['NTP']],
  ['file server', ['SMB', 'NFS', 'FTP']],
  ['web server', ['HTTP', 'HTTPS']],
];

const BY_SAYING: [role: string, words: RegExp][] = [
  ['camera', /\b(ip)?cam(era)?\b|onvif|doorbell/i],
  ['printer', /printer|laserjet|officejet|_ipps?\b|_pdl-datastream/i],
  ['phone', /iphone|android|galaxy|pixel/i],
  ['computer', /desktop|laptop|macbook|imac|workstation|^MSFT /i],
];

/** Most telling first. Only what the packets show counts, never a card's vendor. */
export function rolesOf(
  graph: DeviceGraph,
  host: number,
  { services, sayings, statementKinds }: RoleEvidence,
): Host['roles'] {
  const roles = new Map<string, string>();
  const add = (role: string, evidence: string): unknown => roles.has(role) || roles.set(role, evidence);
  const mac = graph.hosts.mac[host];
  if (graph.gateways.has(host)) {
    add(
      'gateway',
      graph.cards.forwards[mac]
        ? 'Other devices hand it their packets for other networks.'
        : 'It is announced or set as a router.',
    );
  }
  const polled = pollsOf(graph, host);
  if (polled && !services.some(({ name }) => BY_SERVICE[0][1].includes(name ?? ''))) add('SCADA master', polled);
  for (const [role, names] of services.length > 0 ? BY_SERVICE : []) {
    const service = services.find(({ name }) => names.includes(name ?? ''));
    if (service)
      add(role, `It serves ${service.name} on port ${service.port} to ${plural(service.clients, 'client')}.`);
  }
  if (statementKinds.includes(Statement.Goose)) add('PLC', 'It publishes GOOSE messages.');
  if (statementKinds.includes(Statement.DhcpOffer)) add('DHCP server', 'It hands out addresses.');
  const said = (sayings.length > 0 ? BY_SAYING : []).flatMap(([role, words]) => {
    const saying = sayings.find((text) => words.test(text));
    return saying && !roles.has(role) ? [{ role, evidence: `It calls itself "${saying}".` }] : [];
  });
  const shown = [...roles].map(([role, evidence]) => ({ role, evidence }));
  // Nearly every device has a web page or a share, so what it calls itself says more.
  const isGeneric = ({ role }: { role: string }): boolean => role === 'web server' || role === 'file server';
  return [...shown.filter((role) => !isGeneric(role)), ...said, ...shown.filter(isGeneric)];
}

/** Fewer requests than this are a visit, not polling. */
const POLLING_REQUESTS = 20;

function pollsOf(graph: DeviceGraph, host: number): string | undefined {
  const { flows } = graph.traffic;
  const outstations = new Set<number>();
  const protocols = new Set<string>();
  let requests = 0;
  for (const flow of listOf(graph.flowsOfClient, host)) {
    const application = flows.application[flow];
    if (flows.requests[flow] === 0 || application === Application.Bacnet || !isIndustrial(application)) continue;
    outstations.add(graph.flowServer[flow]);
    protocols.add(APPLICATION_NAMES[application]);
    requests += flows.requests[flow];
  }
  if (requests < POLLING_REQUESTS) return undefined;
  return `It sent ${plural(requests, 'request')} over ${formatList([...protocols])} to ${plural(outstations.size, 'outstation')}.`;
}
