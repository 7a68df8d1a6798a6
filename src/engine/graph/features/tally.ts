// Counts one view of one host into its features and those of its edges.
import { Application } from '../../decode/application/applications.ts';
import { Login } from '../../decode/application/facts.ts';
import { IpProtocol } from '../../decode/packet.ts';
import { echoPort, isIcmp } from '../../traffic/direction.ts';
import { ARP, ArpOperation, CLIENT, Trait } from '../../traffic/traffic.ts';
import type { DeviceGraph } from '../device-graph.ts';
import { FlowState } from '../flow-states.ts';
import { HostKind } from '../hosts.ts';
import { E, EDGE_FEATURES, F, HOST_FEATURES } from './catalogue.ts';
import { ControlTally, IS_INDUSTRIAL, isFalseClaim } from './conduct.ts';
import { Counters } from './counters.ts';
import type { Initiatives } from './initiatives.ts';
import type { Windows } from './windows.ts';

/** A connection that ends within this time is short. */
const SHORT_SECONDS = 15;
/** Two gaps between connections are even if they differ by less than this share. */
const EVEN_GAPS = 0.3;
const LEAST_EVEN_GAP = 0.5;
/** In bytes: more than a request and its headers. */
const LEAST_UPLOAD = 2000;

/** What is counted of each address in a view, each port of a peer and each domain. */
const Seen = { Contacted: 0, Failed: 1, Silent: 2, Arp: 3, Ping: 4, Count: 5 } as const;
const Port = { Used: 0, Failed: 1, Connections: 2, Short: 3, Logins: 4, Even: 5, Latest: 6, Gap: 7, Count: 8 } as const;
const Domain = { Names: 0, Queries: 1, Count: 2 } as const;

export class Tally {
  /** In the features' own units. */
  readonly host = new Float64Array(HOST_FEATURES.length);
  /** The same for the peer that was counted last. */
  readonly edge = new Float64Array(EDGE_FEATURES.length);

  private readonly graph: DeviceGraph;
  private readonly initiatives: Initiatives;
  private readonly parts: Windows['parts'];
  readonly control: ControlTally;
  private readonly addresses: Counters;
  private readonly domains: Counters;
  private readonly ports = new Counters(1 << 16, Port.Count);
  private isGroup = false;
  /** Of the current peer. */
  private failedPorts = 0;
  private unansweredFlows = 0;
  private logins = 0;
  private requests = 0;

  constructor(graph: DeviceGraph, initiatives: Initiatives, parts: Windows['parts']) {
    this.graph = graph;
    this.initiatives = initiatives;
    this.parts = parts;
    this.control = new ControlTally(graph);
    this.addresses = new Counters(graph.traffic.addresses.count, Seen.Count);
    this.domains = new Counters(graph.traffic.domains.count, Domain.Count);
  }

  beginView(host: number): void {
    this.host.fill(0);
    this.host[F.outstation] = this.control.masterOf[host] < 0 ? 0 : 1;
    this.addresses.clear();
    this.domains.clear();
  }

  /** Counts the parts of one initiative from `first` on, and gives the part after them, or -1. */
  addPeer(first: number): number {
    const { host, edge, parts } = this;
    const initiative = parts.initiative[first];
    const peer = this.initiatives.peer[initiative];
    const kind = this.graph.hosts.kind[peer];
    this.isGroup = kind === HostKind.Group;
    this.failedPorts = this.unansweredFlows = this.logins = this.requests = 0;
    for (let column = 0; column < edge.length; column++) edge[column] = 0;
    this.ports.clear();
    this.control.beginPeer();

    const peersBefore = host[F.peers];
    let part = first;
    for (; part >= 0 && parts.initiative[part] === initiative; part = parts.next[part])
      this.addPart(part, initiative & 1);

    const packets = edge[E.packets];
    host[F.packets] += packets;
    host[F.bytesSent] += edge[E.bytesSent];
    host[F.bytesReceived] += edge[E.bytesReceived];
    host[F.tcpShare] += edge[E.tcpShare];
    if (this.isGroup) host[F.groupShare] += packets;
    host[F.controlShare] += edge[E.controlShare];
    if (kind === HostKind.Remote) {
      host[F.remoteShare] += packets;
      const surplus = edge[E.bytesSent] - edge[E.bytesReceived];
      this.raise(F.uploadMegabytes, surplus / 1e6);
      if (surplus > LEAST_UPLOAD && edge[E.tcpShare] > 0) host[F.uploadPeers]++;
    }
    if (host[F.outstation] && this.control.masterOf[peer] >= 0 && edge[E.controlShare] === 0) {
      host[F.sidewaysPackets] += edge[E.tcpShare];
    }
    if (packets > 1) host[F.peerEntropy] += packets * Math.log2(packets);
    if (!this.isGroup) {
      // A range stands for many peers, so it counts as their mean.
      const addresses = kind === HostKind.Range ? Math.max(1, host[F.peers] - peersBefore) : 1;
      this.raise(F.peerPorts, edge[E.ports] / addresses);
      this.raise(F.failedPorts, this.failedPorts / addresses);
      this.raise(F.unansweredFlows, this.unansweredFlows / addresses);
    }
    this.raise(F.logins, this.logins);
    this.raise(F.requests, this.requests);
    edge[E.tcpShare] /= Math.max(1, packets);
    edge[E.controlShare] /= Math.max(1, packets);
    edge[E.peerClients] = this.initiatives.clients[peer] - 1;
    edge[E.remote] = kind === HostKind.Remote ? 1 : 0;
    edge[E.group] = this.isGroup ? 1 : 0;
    return part;
  }

  /** Turns the sums that stand for rates, shares and the entropy into those. */
  endView(seconds: number): void {
    const { host } = this;
    const packets = Math.max(1, host[F.packets]);
    host[F.packetRate] = packets / Math.max(1, seconds);
    host[F.packetSize] = host[F.bytesSent] / packets;
    host[F.peerEntropy] = Math.max(0, Math.log2(packets) - host[F.peerEntropy] / packets);
    for (const share of SHARES) host[share] /= packets;
  }

  private addPart(part: number, side: number): void {
    const { host, edge, parts } = this;
    const { flows } = this.graph.traffic;
    const flow = parts.flow[part];
    const packets = parts.packets[part];
    const protocol = flows.protocol[flow];
    const farEnd = 2 * flow + 1 - side;
    const address = flows.address[farEnd];
    const port = flows.port[farEnd];
    edge[E.packets] += packets;
    edge[E.bytesSent] += parts.bytesSent[part];
    edge[E.bytesReceived] += parts.bytesReceived[part];
    if (protocol === ARP) return this.addArp(flow, packets, address, port);

    const opens = parts.opens[part];
    const isAnswered = this.graph.flowState[flow] === FlowState.Established && side === CLIENT;
    // What is known only of the whole flow is spread over its windows as its packets are.
    const share = packets / Math.max(1, flows.packets[farEnd ^ 1]);
    edge[E.flows] += opens;
    if (isAnswered) host[F.answeredFlows] += opens;
    if (!this.isGroup) {
      this.countAddress(address, Seen.Contacted, F.peers);
      if (!isAnswered) {
        host[F.unansweredPackets] += packets;
        edge[E.failedFlows] += opens;
      }
    }
    if (protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp) {
      // The ports that stray answers go to were not of their sender's choosing.
      if (side === CLIENT) this.addPort(port, isAnswered);
      if (protocol === IpProtocol.Udp) this.addUdp(packets, address, opens, isAnswered);
      else this.addTcp(flow, part, share, isAnswered);
    } else if (isIcmp(protocol) && port === echoPort(protocol)) {
      this.countAddress(address, Seen.Ping, F.pingTargets);
      host[F.pingKilobytes] += (share * flows.payload[farEnd ^ 1]) / 1000;
      host[F.pingPayloads] += share * Math.max(0, flows.novelties[flow] - 1);
    }
    if (flows.application[flow] !== Application.Unknown && side === CLIENT)
      this.addApplication(flow, packets, share, opens);
  }

  private addPort(port: number, isAnswered: boolean): void {
    if (this.ports.add(port, Port.Used, 1) === 1) this.edge[E.ports]++;
    if (!isAnswered && this.ports.add(port, Port.Failed, 1) === 1) this.failedPorts++;
  }

  private addArp(flow: number, packets: number, target: number, operation: number): void {
    const { flows, paths } = this.graph.traffic;
    if (operation === ArpOperation.Request) {
      this.host[F.arpRequests] += packets;
      this.countAddress(target, Seen.Arp, F.arpTargets);
    } else if (target !== flows.address[2 * flow]) this.host[F.unaskedArpReplies] += packets;
    const isFalse = isFalseClaim(this.graph, flows.address[2 * flow], paths.sourceMac[flows.path[2 * flow]]);
    if (isFalse) this.host[F.falseClaims] += packets;
  }

  private addUdp(packets: number, address: number, opens: number, isAnswered: boolean): void {
    this.host[F.udpShare] += packets;
    if (isAnswered || this.isGroup) return;
    this.unansweredFlows += opens;
    this.countAddress(address, Seen.Silent, F.silentPeers);
  }

  private addTcp(flow: number, part: number, share: number, isAnswered: boolean): void {
    const { host, ports } = this;
    const { flows } = this.graph.traffic;
    const traits = flows.traits[flow];
    this.edge[E.tcpShare] += this.parts.packets[part];
    // A retried SYN is the same attempt, but a flood can send thousands between the same ports.
    const syns = flows.syns[2 * flow];
    const attempts = traits & Trait.Folded || syns > 8 ? share * syns : this.parts.opens[part];
    if (attempts === 0) return;
    host[F.connections] += attempts;
    if (!isAnswered) {
      host[F.failedAttempts] += attempts;
      this.countAddress(flows.address[2 * flow + 1], Seen.Failed, F.failedPeers);
    }
    if (traits & Trait.IllegalFlags || (traits & Trait.BareSyn && !isAnswered)) host[F.craftedProbes] += attempts;

    const port = flows.port[2 * flow + 1];
    this.raise(F.serviceConnections, ports.add(port, Port.Connections, attempts));
    const application = flows.application[flow];
    // Some masters connect anew for each poll.
    if (!isAnswered || traits & Trait.Guessed || IS_INDUSTRIAL[application]) return;
    if (application === Application.Ssh || application === Application.Telnet || application === Application.Ftp) {
      this.raise(F.loginConnections, ports.add(port, Port.Logins, attempts));
    }
    const start = flows.start[flow];
    if (flows.end[flow] - start < SHORT_SECONDS) this.raise(F.shortConnections, ports.add(port, Port.Short, attempts));
    const gap = start - ports.swap(port, Port.Latest, start);
    const isEven = Math.abs(gap - ports.swap(port, Port.Gap, gap)) < EVEN_GAPS * gap && gap > LEAST_EVEN_GAP;
    if (isEven) this.raise(F.steadyConnections, ports.add(port, Port.Even, 1));
  }

  private addApplication(flow: number, packets: number, share: number, opens: number): void {
    const { host } = this;
    const { flows } = this.graph.traffic;
    const application = flows.application[flow];
    if (application === Application.Dns) return this.addDns(flow, share);
    if (application !== Application.Http) host[F.requestErrors] += share * flows.errors[flow];
    if (IS_INDUSTRIAL[application]) {
      this.edge[E.controlShare] += packets;
      this.control.add(host, flow, share, opens === 1);
      return;
    }
    this.requests += share * flows.requests[flow];
    this.logins += share * flows.logins[3 * flow + Login.Attempt];
    host[F.failedLogins] += share * flows.logins[3 * flow + Login.Failure];
  }

  /** A flow knows only its latest domain, so that domain's own totals cap what is put down to it. */
  private addDns(flow: number, share: number): void {
    const { flows, domains } = this.graph.traffic;
    const row = flows.domain[flow] - 1;
    const asked = share * flows.requests[flow];
    this.host[F.dnsQueries] += asked;
    this.host[F.failedQueries] += share * flows.errors[flow];
    if (row < 0 || domains.queries[row] === 0) return;
    const names = Math.min(domains.names[row], this.domains.add(row, Domain.Names, share * flows.novelties[flow]));
    const queries = Math.min(domains.queries[row], this.domains.add(row, Domain.Queries, asked));
    this.raise(F.domainNames, names);
    this.raise(F.longNames, (names * domains.longNames[row]) / domains.names[row]);
    this.raise(F.rareQueries, (queries * domains.rareTypes[row]) / domains.queries[row]);
    this.raise(F.repeatedQueries, queries * (1 - domains.names[row] / domains.queries[row]));
  }

  private countAddress(address: number, seen: number, feature: number): void {
    if (this.addresses.add(address, seen, 1) === 1) this.host[feature]++;
  }

  private raise(feature: number, value: number): void {
    if (value > this.host[feature]) this.host[feature] = value;
  }
}

const SHARES = [F.tcpShare, F.udpShare, F.groupShare, F.remoteShare, F.controlShare];
