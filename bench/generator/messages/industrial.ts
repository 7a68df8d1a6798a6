// Requests of industrial protocols, each with the answer that a device gives.
import type { Random } from '../random.ts';
import {
  ber,
  berInteger,
  hex,
  join,
  le16,
  le32,
  range,
  sized16,
  sized8,
  u16,
  u32,
  zeros,
  type Part,
} from '../wire/bytes.ts';

export type Exchange = [request: Buffer, answer: Buffer];

export class Modbus {
  private transaction = 0;

  read(random: Random, code: number, address: number, count: number, unit = 1): Exchange {
    const values = random.noise(code <= 2 ? Math.ceil(count / 8) : count * 2);
    return this.exchange(unit, join(code, u16(address), u16(count)), join(code, sized8(values)));
  }

  /** Functions 5, 6 and 8 take two words, and echo them. */
  echoed(code: number, first: number, second: number): Exchange {
    const request = join(code, u16(first), u16(second));
    return this.exchange(1, request, request);
  }

  exchange(unit: number, request: Buffer, answer: Buffer): Exchange {
    const header = join(u16(++this.transaction), u16(0));
    return [join(header, sized16(unit, request)), join(header, sized16(unit, answer))];
  }
}

function withDnp3Checksum(block: Buffer): Buffer {
  let crc = 0;
  for (const byte of block) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xa6bc : crc >> 1;
  }
  return join(block, le16(~crc));
}

function dnp3Frame(control: number, to: number, from: number, data: Buffer): Buffer {
  const blocks = range(Math.ceil(data.length / 16)).map((index) => data.subarray(index * 16, index * 16 + 16));
  return join(...[join(hex('0564'), 5 + data.length, control, le16(to), le16(from)), ...blocks].map(withDnp3Checksum));
}

export class Dnp3 {
  private sequence = 0;

  poll(random: Random): Exchange {
    return this.exchange(1, hex('3c0206 3c0306 3c0406 3c0106'), join(hex('1e04 00 00 07'), random.noise(16)));
  }

  operate(point: number): Exchange {
    const relayOutput = join(hex('0c01 17 01'), point, hex('03 01 64000000 64000000 00'));
    return this.exchange(5, relayOutput, relayOutput);
  }

  exchange(code: number, objects: Buffer, answer: Buffer): Exchange {
    const controls = join(0xc0 | (this.sequence & 63), 0xc0 | (this.sequence++ & 15));
    return [
      dnp3Frame(0xc4, 10, 1, join(controls, code, objects)),
      dnp3Frame(0x44, 1, 10, join(controls, 0x81, zeros(2), answer)),
    ];
  }
}

export class Iec104 {
  readonly opening: Exchange[] = [[hex('680407000000'), hex('68040b000000')]];
  private readonly sent = { master: 0, outstation: 0 };

  interrogate(random: Random): Exchange {
    const request = this.frame('master', 100, 6, 0, 20);
    const confirmation = this.frame('outstation', 100, 7, 0, 20);
    const values = range(4).map((point) => this.frame('outstation', 11, 20, 100 + point, random.noise(2), 0));
    return [request, join(confirmation, ...values, this.frame('outstation', 100, 10, 0, 20))];
  }

  command(type: number, point: number, value: number): Exchange {
    return [this.frame('master', type, 6, point, value), this.frame('outstation', type, 7, point, value)];
  }

  private frame(side: 'master' | 'outstation', type: number, cause: number, point: number, ...value: Part[]): Buffer {
    const received = this.sent[side === 'master' ? 'outstation' : 'master'];
    return join(
      0x68,
      sized8(le16(this.sent[side]++ * 2), le16(received * 2), type, 1, cause, 0, le16(1), le16(point), 0, ...value),
    );
  }
}

function tpkt(...parts: Part[]): Buffer {
  const body = join(...parts);
  return join(3, 0, u16(4 + body.length), body);
}

const isoData = (...parts: Part[]): Buffer => tpkt(hex('02f080'), ...parts);

function isoConnect(selectors: string): Exchange {
  const parameters = hex(`00 c0010a ${selectors}`);
  return [tpkt(sized8(hex('e0 0000 0001'), parameters)), tpkt(sized8(hex('d0 0001 0002'), parameters))];
}

export class S7 {
  private reference = 0;
  readonly opening = [
    isoConnect('c1020100 c2020102'),
    this.job(hex('f000 0001 0001 01e0'), '', hex('f000 0001 0001 00f0'), ''),
  ];

  read(random: Random, size: number): Exchange {
    return this.job(join(4, this.item(size)), '', hex('0401'), join(hex('ff04'), u16(size * 8), random.noise(size)));
  }

  write(value: number): Exchange {
    return this.job(join(5, this.item(2)), join(hex('0004 0010'), u16(value)), hex('0501'), 0xff);
  }

  stop(): Exchange {
    return this.job(join(0x29, zeros(5), sized8('P_PROGRAM')), '', 0x29, '');
  }

  private item(size: number): Buffer {
    return join(hex('01 120a10 02'), u16(size), hex('0001 84 000000'));
  }

  private job(parameters: Part, data: Part, answerParameters: Part, answerData: Part): Exchange {
    const reference = u16(++this.reference);
    const header = (kind: number, ...sections: Part[]): Buffer =>
      join(0x32, kind, zeros(2), reference, ...sections.map((section) => u16(join(section).length)));
    return [
      isoData(header(1, parameters, data), parameters, data),
      isoData(header(3, answerParameters, answerData), zeros(2), answerParameters, answerData),
    ];
  }
}

const presented = (context: number, value: Buffer): Buffer =>
  ber(0x61, ber(0x30, berInteger(2, context), ber(0xa0, value)));

/** The session, presentation and association layers around MMS's initiate. */
function mmsAssociate(): Exchange {
  const basicEncoding = hex('5101');
  const context = (id: number, syntax: string): Buffer =>
    ber(0x30, berInteger(2, id), ber(6, hex(syntax)), ber(0x30, ber(6, basicEncoding)));
  const accepted = ber(0x30, berInteger(0x80, 0), ber(0x81, basicEncoding));
  const limits = join(
    hex('800300fde8 810105 820105 83010a'),
    ber(0xa4, hex('800101 810305f100 820c03ee1c00000408000079ef18')),
  );
  const initiate = (tag: number): Buffer => ber(0xbe, ber(0x28, berInteger(2, 3), ber(0xa0, ber(tag, limits))));
  const contextName = ber(0xa1, ber(6, hex('28ca220203')));
  const session = (type: number, contexts: Buffer, association: Buffer): Buffer =>
    isoData(
      type,
      sized8(
        hex('0506130100160102 14020002'),
        0xc1,
        sized8(ber(0x31, hex('a003800101'), ber(0xa2, contexts, presented(1, association)))),
      ),
    );
  return [
    session(13, ber(0xa4, context(1, '52010001'), context(3, '28ca220201')), ber(0x60, contextName, initiate(0xa8))),
    session(
      14,
      ber(0xa5, accepted, accepted),
      ber(0x61, contextName, hex('a203020100 a305a103020100'), initiate(0xa9)),
    ),
  ];
}

export class Mms {
  readonly opening = [isoConnect('c1020001 c2020001'), mmsAssociate()];
  private invokeId = 0;

  read(random: Random): Exchange {
    return this.confirmed(
      ber(0xa4, ber(0xa1, this.variable('MMXU1$MX$TotW$mag$f'))),
      ber(0xa4, ber(0xa1, ber(0x87, hex('0843'), random.noise(3)))),
    );
  }

  write(variable: string): Exchange {
    return this.confirmed(ber(0xa5, this.variable(variable), ber(0xa0, ber(0x83, 1))), ber(0xa5, ber(0x81)));
  }

  private variable(name: string): Buffer {
    return ber(0xa0, ber(0x30, ber(0xa0, ber(0xa1, ber(0x1a, 'BAY1CTRL'), ber(0x1a, name)))));
  }

  private confirmed(request: Buffer, answer: Buffer): Exchange {
    const id = berInteger(2, ++this.invokeId);
    const message = (tag: number, service: Buffer): Buffer =>
      isoData(hex('01000100'), presented(3, ber(tag, id, service)));
    return [message(0xa0, request), message(0xa1, answer)];
  }
}

export function goose(device: string, state: number, sequence: number, isTripped: boolean): Buffer {
  const names = join(
    ber(0x80, `${device}/LLN0$GO$gcbTrip`),
    berInteger(0x81, 2000),
    ber(0x82, `${device}/LLN0$Trip`),
    ber(0x83, device),
  );
  const counters = join(ber(0x84, hex('69a55200 0000000a')), berInteger(0x85, state), berInteger(0x86, sequence));
  const pdu = ber(0x61, names, counters, hex('870100 880101 890100 8a0101'), ber(0xab, ber(0x83, Number(isTripped))));
  return join(u16(1), u16(8 + pdu.length), zeros(4), pdu);
}

function encapsulated(command: number, session: number, body: Buffer): Buffer {
  return join(le16(command), le16(body.length), le32(session), zeros(16), body);
}

export const REGISTER_SESSION: Exchange = [
  encapsulated(0x65, 0, hex('01000000')),
  encapsulated(0x65, 7, hex('01000000')),
];

export function readTag(random: Random): Exchange {
  const unconnected = (cip: Buffer): Buffer =>
    encapsulated(0x6f, 7, join(zeros(6), hex('0200 00000000 b200'), le16(cip.length), cip));
  return [
    unconnected(join(hex('4c04 91'), sized8('Speed1'), le16(1))),
    unconnected(join(hex('cc000000 c400'), random.noise(4))),
  ];
}

export function readPresentValue(random: Random, id: number): Exchange {
  const property = join(hex('0c 0c'), u32(1), hex('1955'));
  const message = (body: Buffer): Buffer => join(hex('810a'), u16(4 + body.length), body);
  return [
    message(join(hex('0104 0005'), id, property)),
    message(join(hex('0100 30'), id, property, hex('3e 44 41'), random.noise(3), 0x3f)),
  ];
}
