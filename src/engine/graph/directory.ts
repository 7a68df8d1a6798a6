import type { Host } from '../../shared/analysis.ts';
import { formatCount, safeText } from '../../shared/format.ts';
import { formatNetwork } from '../decode/address.ts';
import { NAME_SOURCES } from '../decode/application/facts.ts';
import { IpProtocol } from '../decode/packet.ts';
import { addressText } from '../traffic/stand-ins.ts';
import { SERVER, Statement, Trait } from '../traffic/traffic.ts';
import { Sign } from './bindings.ts';
import type { DeviceGraph } from './device-graph.ts';
import { FlowState } from './flow-states.ts';
import { groupRows, listOf, type Groups } from './groups.ts';
import { hostId, HostKind, macText } from './hosts.ts';
import { rolesOf } from './roles.ts';
import { Scope } from './scope.ts';
import { hasPorts, serviceOf } from './services.ts';
import { vendorOf } from './vendors.ts';

export type Identity = Pick<
  Host,
  'label' | 'addresses' | 'macs' | 'vendor' | 'names' | 'roles' | 'services' | 'identity' | 'subnet' | 'members'
>;

/** Lists in a host's record stop here, whatever a hostile capture holds. */
const ADDRESS_LIMIT = 64;
const SAMPLE_SIZE = 8;
const NAME_LIMIT = 8;
const SERVICE_LIMIT = 32;

/** Says who a host is, and how we know. Worked out only for the hosts that are asked about. */
export class Directory {
  private readonly graph: DeviceGraph;
  private readonly statementsOfHost: Groups;

  constructor(graph: DeviceGraph) {
    this.graph = graph;
    const { statements } = graph.traffic;
    const { ofAddress, ofMac, count } = graph.hosts;
    const speakers = new Int32Array(statements.count).map((_, row) => {
      const isAboutCard = statements.address[row] === 0 || statements.kind[row] === Statement.DhcpOffer;
      return isAboutCard ? ofMac[statements.mac[row]] : ofAddress[statements.address[row]];
    });
    this.statementsOfHost = groupRows(speakers, statements.count, count);
  }

  /** Its address, or what a crowd or range stands for. */
  label(host: number): string {
    const gathering = this.graph.hosts.gatherings.get(host);
    if (!gathering) return hostId(this.graph, host);
    const adjective = gathering.kind === 'range' ? 'silent ' : gathering.sender >= 0 ? 'forged ' : '';
    const where = gathering.network ? ` in ${formatNetwork(gathering.network)}` : '';
    return `${formatCount(gathering.size)} ${adjective}addresses${where}`;
  }

  /** For sentences: "192.168.0.12 (office-pc)". */
  title(host: number): string {
    const name = this.names(host)[0]?.name;
    return name ? `${this.label(host)} (${safeText(name)})` : this.label(host);
  }

  /** The row in `traffic.names` of what others call the address, or -1. */
  nameRowOf(address: number): number {
    const { namedAddresses, addresses, sites } = this.graph.traffic;
    return sites ? sites.nameOfAddress[address] : namedAddresses.find(addresses.keys, address * 4);
  }

  names(host: number, addressRows = this.addressRows(host)): Host['names'] {
    const { hosts, traffic } = this.graph;
    const { statements, names, texts } = traffic;
    if (hosts.gatherings.has(host)) return [];
    const own = this.statements(host, Statement.Name).map((row) => ({
      name: texts[statements.value[row]],
      source: statements.detail[row],
      frame: statements.firstFrame[row],
    }));
    const given = addressRows
      .map((address) => this.nameRowOf(address))
      .filter((row) => row >= 0)
      .map((row) => ({ name: texts[names.text[row]], source: names.source[row], frame: names.frame[row] }));
    if (own.length + given.length === 0) return [];
    const best = new Map<string, Host['names'][number]>();
    for (const { name, source, frame } of [...own.sort((a, b) => a.source - b.source), ...given]) {
      const isAddress = /^[\d.]+$|^\[/.test(name);
      if (name && !isAddress && !best.has(name.toLowerCase()))
        best.set(name.toLowerCase(), { name, source: NAME_SOURCES[source], frame });
    }
    return [...best.values()].slice(0, NAME_LIMIT);
  }

  identity(host: number): Identity {
    const { graph } = this;
    const { hosts, traffic, networks } = graph;
    const gathering = hosts.gatherings.get(host);
    const macs = hosts.mac[host] ? [macText(traffic, hosts.mac[host])] : [];
    const addressRows = this.addressRows(host);
    const names = this.names(host, addressRows);
    const services = gathering || hosts.kind[host] === HostKind.Group ? [] : this.services(host);
    const descriptions = this.statements(host, Statement.Description).slice(0, NAME_LIMIT);
    const { statements, texts } = traffic;
    const isDevice = hosts.kind[host] === HostKind.Device;
    return {
      label: this.label(host),
      addresses: addressRows.map((address) => addressText(traffic.addresses.keys, address)),
      macs,
      vendor: macs.length > 0 ? vendorOf(macs[0]) : null,
      names,
      roles: !isDevice
        ? []
        : rolesOf(graph, host, {
            services,
            sayings: [...names.map(({ name }) => name), ...descriptions.map((row) => texts[statements.value[row]])],
            statementKinds: listOf(this.statementsOfHost, host).map((row) => statements.kind[row]),
          }),
      services,
      identity: gathering
        ? [this.gatheringSentence(host)]
        : [
            ...addressRows.slice(0, 4).flatMap((address) => this.bindingSentence(address)),
            ...(isDevice && addressRows.length === 0
              ? ['It was seen only by its MAC, with no IP address of its own.']
              : []),
            ...names
              .slice(0, 3)
              .map(
                ({ name, source, frame }) => `${source} gives the name "${name}"${frame ? ` in frame ${frame}` : ''}.`,
              ),
            ...descriptions
              .slice(0, 3)
              .map(
                (row) =>
                  `Over ${NAME_SOURCES[statements.detail[row]]} it says "${texts[statements.value[row]]}" in frame ${statements.firstFrame[row]}.`,
              ),
          ],
      subnet: isDevice && addressRows.length > 0 ? networks.subnetOf(addressRows[0]) : null,
      members: !gathering
        ? null
        : {
            count: gathering.size,
            prefix: gathering.network && formatNetwork(gathering.network),
            forged: gathering.sender >= 0,
            sender: gathering.sender >= 0 ? hostId(graph, gathering.sender) : null,
          },
    };
  }

  private statements(host: number, kind: number): number[] {
    return listOf(this.statementsOfHost, host).filter((row) => this.graph.traffic.statements.kind[row] === kind);
  }

  /** Real addresses, the main one first. */
  private addressRows(host: number): number[] {
    const { hosts, scopes } = this.graph;
    const main = hosts.address[host];
    const rows = listOf(hosts.addresses, host, hosts.gatherings.has(host) ? SAMPLE_SIZE : ADDRESS_LIMIT);
    return [main, ...rows.filter((address) => address !== main)].filter((address) => scopes[address] <= Scope.Group);
  }

  private services(host: number): Host['services'] {
    const { graph } = this;
    const { flows } = graph.traffic;
    const byPort = new Map<number, { flow: number; clients: Set<number> }>();
    for (const flow of listOf(graph.flowsOfServer, host)) {
      if (!hasPorts(graph.traffic, flow)) continue;
      const isTcp = flows.protocol[flow] === IpProtocol.Tcp;
      const port = flows.port[2 * flow + SERVER];
      const isAnswered = graph.flowState[flow] === FlowState.Established && flows.packets[2 * flow + SERVER] > 0;
      // Without a handshake, only a known protocol or a low port shows that this end is the server.
      const isServing = isAnswered && (flows.application[flow] !== 0 ? port < 49152 : port < 1024);
      if (!(flows.traits[flow] & Trait.Accepted) && !isServing) continue;
      const key = isTcp ? port : port + 65536;
      let entry = byPort.get(key);
      if (!entry) byPort.set(key, (entry = { flow, clients: new Set() }));
      if (flows.application[flow] !== 0) entry.flow = flow;
      entry.clients.add(graph.flowClient[flow]);
    }
    if (byPort.size === 0) return [];
    return [...byPort.values()]
      .map(({ flow, clients }) => ({ ...serviceOf(graph.traffic, flow), clients: clients.size }))
      .sort((a, b) => b.clients - a.clients || (a.port ?? 0) - (b.port ?? 0))
      .slice(0, SERVICE_LIMIT);
  }

  private bindingSentence(address: number): string[] {
    const { cards, traffic } = this.graph;
    const row = cards.bindingOf[address];
    if (row < 0) return [];
    const { signs, arpFrame, firstFrame, mac } = cards.bindings;
    const pair = `${addressText(traffic.addresses.keys, address)} to ${macText(traffic, mac[row])}`;
    const shared = cards.ownerOf[address] ? '' : ' That card fronts for other devices too.';
    if (arpFrame[row]) return [`ARP ties ${pair} in frame ${arpFrame[row]}.${shared}`];
    return [
      `${signs[row] & Sign.Lease ? 'A DHCP lease ties' : 'Its packets tie'} ${pair}, from frame ${firstFrame[row]}.${shared}`,
    ];
  }

  private gatheringSentence(host: number): string {
    const { hosts, traffic } = this.graph;
    const { kind, peer, sender, senderMac } = hosts.gatherings.get(host)!;

    const peerText = addressText(traffic.addresses.keys, peer);
    if (kind === 'range') return `${peerText} tried to reach them, and none ever sent a packet.`;
    return sender >= 0
      ? `They sent only to ${peerText}, and all their packets left the local card ${macText(traffic, senderMac)}.`
      : `They turned up in a burst and sent only to ${peerText}. This capture does not show where the packets began.`;
  }
}
