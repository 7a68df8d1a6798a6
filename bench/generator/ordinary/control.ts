// A master polling its outstations, with the occasional command of an operator.
import {
  Dnp3,
  goose,
  Iec104,
  Mms,
  Modbus,
  readPresentValue,
  readTag,
  REGISTER_SESSION,
  S7,
  type Exchange,
} from '../messages/industrial.ts';
import { hex } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { ethernet, EtherType } from '../wire/frames.ts';
import type { Host } from '../wire/host.ts';
import type { Network } from '../wire/network.ts';
import { every, keepUp } from './basics.ts';

export const ControlPort = {
  Modbus: 502,
  Dnp3: 20000,
  Iec104: 2404,
  Iso: 102,
  EthernetIp: 44818,
  Bacnet: 47808,
} as const;
const GOOSE_GROUP = hex('01:0c:cd:01:00:01');
const SECONDS_BETWEEN_COMMANDS = 120;

export function converse(connection: Connection, exchanges: Exchange[], pause = 0): Connection {
  for (const [request, answer] of exchanges) connection.ask(request).reply(answer).wait(pause);
  return connection;
}

interface Polling {
  port: number;
  period: number;
  opening?: Exchange[];
  poll: () => Exchange[];
  command?: () => Exchange;
}

function poll(
  network: Network,
  master: Host,
  outstation: Host,
  { port, period, opening = [], poll, command }: Polling,
): void {
  outstation.openPorts.push(port);
  keepUp(
    network,
    period,
    (time) => converse(new Connection(network, time, master, outstation, port), opening),
    (connection) => {
      converse(connection, poll());
      if (command && network.random.chance(period / SECONDS_BETWEEN_COMMANDS)) converse(connection, [command()]);
    },
  );
}

export function pollModbus(network: Network, master: Host, outstation: Host, period: number, mayWrite = true): void {
  const { random } = network;
  const modbus = new Modbus();
  const registers = random.integer(4, 40);
  poll(network, master, outstation, {
    port: ControlPort.Modbus,
    period,
    poll: () => [modbus.read(random, 3, 0, registers), modbus.read(random, 1, 0, 16)],
    command: mayWrite ? () => modbus.echoed(6, 10, random.integer(180, 230)) : undefined,
  });
}

export function pollDnp3(network: Network, master: Host, outstation: Host): void {
  const dnp3 = new Dnp3();
  poll(network, master, outstation, {
    port: ControlPort.Dnp3,
    period: 2,
    poll: () => [dnp3.poll(network.random)],
    command: () => dnp3.operate(1),
  });
}

export function pollIec104(network: Network, master: Host, outstation: Host): void {
  const iec = new Iec104();
  poll(network, master, outstation, {
    port: ControlPort.Iec104,
    period: 5,
    opening: iec.opening,
    poll: () => [iec.interrogate(network.random)],
    command: () => iec.command(45, 1, 1),
  });
}

export function pollS7(network: Network, master: Host, outstation: Host): void {
  const s7 = new S7();
  poll(network, master, outstation, {
    port: ControlPort.Iso,
    period: 1,
    opening: s7.opening,
    poll: () => [s7.read(network.random, 32)],
    command: () => s7.write(50),
  });
}

export function pollMms(network: Network, master: Host, outstation: Host): void {
  const mms = new Mms();
  poll(network, master, outstation, {
    port: ControlPort.Iso,
    period: 2,
    opening: mms.opening,
    poll: () => [mms.read(network.random)],
    command: () => mms.write('GGIO1$CO$SPCSO1$Oper$ctlVal'),
  });
}

export function pollEthernetIp(network: Network, master: Host, outstation: Host): void {
  poll(network, master, outstation, {
    port: ControlPort.EthernetIp,
    period: 1,
    opening: [REGISTER_SESSION],
    poll: () => [readTag(network.random)],
  });
}

export function pollBacnet(network: Network, master: Host, device: Host): void {
  let id = 0;
  every(network, 10, (time) =>
    network.exchange(
      time,
      master,
      device,
      ControlPort.Bacnet,
      ...readPresentValue(network.random, ++id),
      ControlPort.Bacnet,
    ),
  );
}

/** `sender` publishes under `relay`'s control block. */
export function gooseFrame(sender: Host, relay: Host, state: number, sequence: number, isTripped: boolean): Buffer {
  return ethernet(sender.mac, GOOSE_GROUP, EtherType.Goose, goose(relay.name, state, sequence, isTripped));
}

/** A heartbeat each second, and a quick burst when the state changes. */
export function publishGoose(network: Network, relay: Host): void {
  const { random } = network;
  let state = random.integer(1, 40);
  let sequence = random.integer(100, 9000);
  const publish = (time: number): void =>
    network.emit(time, gooseFrame(relay, relay, state, sequence++, state % 2 === 0));
  every(
    network,
    1,
    (time) => {
      if (!random.chance(1 / SECONDS_BETWEEN_COMMANDS)) return publish(time);
      state++;
      sequence = 0;
      for (const delay of [0, 0.004, 0.012, 0.05, 0.25]) publish(time + delay);
    },
    0.001,
  );
}
