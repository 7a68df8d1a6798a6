import { EMPTY, hex } from './bytes.ts';
import { Flag } from './frames.ts';
import type { Host } from './host.ts';
import type { Network } from './network.ts';

const SEGMENT_SIZE = 1440;
const SEGMENT_GAP = 0.00025;
export const SYN_OPTIONS = hex('020405b4 01030308 01010402');

interface Side {
  host: Host;
  port: number;
  sequence: number;
}

/** A TCP connection, opened on construction. Each step moves `time` on. */
export class Connection {
  time: number;
  private readonly network: Network;
  private readonly client: Side;
  private readonly server: Side;
  private lastSender: Side;

  constructor(network: Network, time: number, client: Host, server: Host, port: number) {
    this.network = network;
    this.time = time;
    this.client = { host: client, port: client.nextPort(), sequence: network.random.integer(0, 2 ** 32 - 1) };
    this.server = { host: server, port, sequence: network.random.integer(0, 2 ** 32 - 1) };
    this.lastSender = this.client;
    network.talkers.add(client);
    this.transmit(this.client, Flag.Syn);
    this.transmit(this.server, Flag.Syn | Flag.Ack);
    this.transmit(this.client, Flag.Ack);
  }

  /** Carries on no earlier than `time`. */
  at(time: number): this {
    this.time = Math.max(this.time, time);
    return this;
  }

  wait(seconds: number): this {
    return this.at(this.time + seconds);
  }

  /** Client data, acknowledged by the reply that follows. */
  ask(data: Buffer | string): this {
    return this.stream(this.client, data);
  }

  /** Client data that gets only an acknowledgement. */
  send(data: Buffer | string): this {
    return this.ask(data).transmit(this.server, Flag.Ack);
  }

  reply(data: Buffer | string): this {
    return this.stream(this.server, data).transmit(this.client, Flag.Ack);
  }

  close(by: 'client' | 'server' = 'client'): this {
    const first = this[by];
    return this.transmit(first, Flag.Fin | Flag.Ack)
      .transmit(this.peerOf(first), Flag.Fin | Flag.Ack)
      .transmit(first, Flag.Ack);
  }

  reset(): this {
    return this.transmit(this.client, Flag.Rst | Flag.Ack);
  }

  private peerOf(side: Side): Side {
    return side === this.client ? this.server : this.client;
  }

  private stream(side: Side, data: Buffer | string): this {
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    for (let at = 0, count = 1; at < bytes.length; at += SEGMENT_SIZE, count++) {
      const isLast = at + SEGMENT_SIZE >= bytes.length;
      this.transmit(side, isLast ? Flag.Psh | Flag.Ack : Flag.Ack, bytes.subarray(at, at + SEGMENT_SIZE));
      if (isLast || count % 2 === 1) continue;
      // The window stays open, so an acknowledgement in a burst costs no round trip.
      this.lastSender = this.peerOf(side);
      this.transmit(this.lastSender, Flag.Ack);
      this.lastSender = side;
    }
    return this;
  }

  private transmit(from: Side, flags: number, payload: Buffer = EMPTY): this {
    const to = this.peerOf(from);
    this.time += this.network.random.jitter(from === this.lastSender ? SEGMENT_GAP : from.host.delay, 0.3);
    this.lastSender = from;
    this.network.segment(this.time, from.host, to.host, {
      sourcePort: from.port,
      destinationPort: to.port,
      flags,
      sequence: from.sequence,
      acknowledged: flags & Flag.Ack ? to.sequence : 0,
      options: flags & Flag.Syn ? SYN_OPTIONS : EMPTY,
      payload,
    });
    from.sequence += payload.length + (flags & (Flag.Syn | Flag.Fin) ? 1 : 0);
    return this;
  }
}
