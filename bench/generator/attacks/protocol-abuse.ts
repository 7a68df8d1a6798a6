// Commands from a host that is not the master, and other misuse of a protocol.
import { Dnp3, Iec104, Mms, Modbus, S7, type Exchange } from '../messages/industrial.ts';
import { Dns, dnsAnswer, dnsQuery, NO_SUCH_NAME } from '../messages/names.ts';
import { ControlPort, converse, gooseFrame } from '../ordinary/control.ts';
import type { Random } from '../random.ts';
import type { Role } from '../sites.ts';
import { EMPTY, hex, join, range } from '../wire/bytes.ts';
import { Connection } from '../wire/connection.ts';
import { Flag } from '../wire/frames.ts';
import { atRate, spread, type Attack } from './attack.ts';
import { probe } from './scans.ts';

const ModbusException = { IllegalAddress: 2, NoSuchUnit: 11 } as const;

function commands(kind: Attack['kind'], against: Role, port: number, script: (random: Random) => Exchange[]): Attack {
  return {
    kind,
    site: 'plant',
    by: 'intruder',
    against,
    seconds: 20,
    plant({ network, random, attacker, victim, start, end }) {
      const exchanges = script(random);
      converse(
        new Connection(network, start, attacker, victim, port),
        exchanges,
        ((end - start) * 0.8) / exchanges.length,
      ).close();
      return { protocol: 'tcp', to: victim, port };
    },
  };
}

/** Tries every unit, and then the address space of the one that answered. */
function enumerateModbus(random: Random): Exchange[] {
  const modbus = new Modbus();
  const identity = join(hex('2b0e 01 01 00 00 01 00 04'), 'ACME');
  const units = range(64, 1).map((unit) =>
    modbus.exchange(unit, hex('2b0e0100'), unit === 1 ? identity : join(0xab, ModbusException.NoSuchUnit)),
  );
  const reads = range(4, 1).flatMap((code) => [
    modbus.read(random, code, 0, 1),
    ...range(15, 1).map((page) =>
      modbus.exchange(1, join(code, page, 0, 0, 1), join(0x80 | code, ModbusException.IllegalAddress)),
    ),
  ]);
  return [...units, ...reads];
}

function queries(name: (random: Random) => string, answers: Buffer[]): Attack {
  return {
    kind: 'dns-abuse',
    alsoAccept: ['dos', 'botnet'],
    by: 'camera',
    against: 'gateway',
    seconds: 90,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      atRate(stage, 12, (time) => {
        const query = dnsQuery(random.integer(0, 65535), name(random), Dns.A);
        network.exchange(
          time,
          attacker,
          victim,
          53,
          query,
          dnsAnswer(query, Dns.A, answers, answers.length > 0 ? 0 : NO_SUCH_NAME),
        );
      });
      return { protocol: 'udp', to: victim, port: 53 };
    },
  };
}

export const PROTOCOL_ABUSE = {
  'rogue-modbus-write': commands('rogue-command', 'modbus', ControlPort.Modbus, (random) => {
    const modbus = new Modbus();
    return [
      modbus.read(random, 3, 0, 16),
      modbus.echoed(6, 10, 950),
      modbus.echoed(6, 11, 0),
      ...range(4).map((coil) => modbus.echoed(5, coil, 0)),
    ];
  }),
  'rogue-dnp3-operate': commands('rogue-command', 'dnp3', ControlPort.Dnp3, () => {
    const dnp3 = new Dnp3();
    return range(4).map((point) => dnp3.operate(point));
  }),
  'rogue-iec104-command': commands('rogue-command', 'iec104', ControlPort.Iec104, (random) => {
    const iec = new Iec104();
    return [...iec.opening, iec.interrogate(random), ...range(8, 1).map((point) => iec.command(46, point, 1))];
  }),
  'rogue-mms-write': commands('rogue-command', 'relay', ControlPort.Iso, (random) => {
    const mms = new Mms();
    return [
      ...mms.opening,
      mms.read(random),
      ...range(3, 1).map((breaker) => mms.write(`CSWI${breaker}$CO$Pos$Oper$ctlVal`)),
    ];
  }),
  'rogue-s7-write': commands('rogue-command', 's7', ControlPort.Iso, (random) => {
    const s7 = new S7();
    return [...s7.opening, s7.read(random, 16), s7.write(0), s7.write(9999)];
  }),
  'modbus-enumeration': {
    ...commands('control-enumeration', 'modbus', ControlPort.Modbus, enumerateModbus),
    alsoAccept: ['scan'],
  },
  'modbus-restart': commands('control-restart', 'modbus', ControlPort.Modbus, () => {
    const modbus = new Modbus();
    return [modbus.echoed(8, 1, 0xff00), modbus.echoed(8, 1, 0), modbus.echoed(8, 4, 0)];
  }),
  'dnp3-restart': commands('control-restart', 'dnp3', ControlPort.Dnp3, () => {
    const dnp3 = new Dnp3();
    return [dnp3.exchange(21, hex('3c0206 3c0306 3c0406'), EMPTY), dnp3.exchange(13, EMPTY, hex('3402 07 01 8813'))];
  }),
  's7-stop': commands('control-restart', 's7', ControlPort.Iso, () => {
    const s7 = new S7();
    return [...s7.opening, s7.stop()];
  }),
  'goose-spoofing': {
    kind: 'goose-spoofing',
    site: 'plant',
    by: 'intruder',
    against: 'relay',
    seconds: 20,
    plant(stage) {
      const { network, attacker, victim } = stage;
      let sequence = 0;
      // Subscribers follow the higher state number, and so ignore the real relay.
      atRate(stage, 5, (time) => network.emit(time, gooseFrame(attacker, victim, 5000, sequence++, true)));
      return { protocol: 'goose', victims: [victim.address] };
    },
  },
  'illegal-flags': {
    kind: 'illegal-flags',
    by: 'intruder',
    against: 'server',
    seconds: 30,
    plant(stage) {
      const { network, random, attacker, victim } = stage;
      const combinations = [Flag.Syn | Flag.Fin, Flag.Syn | Flag.Rst, Flag.Syn | Flag.Fin | Flag.Rst, 63];
      spread(stage, range(80), (time) =>
        probe(network, time, attacker, victim, attacker.nextPort(), 80, random.pick(combinations)),
      );
      return { protocol: 'tcp', to: victim, port: 80 };
    },
  },
  'repeated-queries': queries(() => 'unwanted.example', [join(192, 0, 2, 1)]),
  'random-name-queries': queries((random) => `${random.text(random.integer(9, 16))}.example`, []),
} satisfies Record<string, Attack>;
