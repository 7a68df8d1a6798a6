// Mutations and the properties that must survive them, shared by the quick tests and `npm run fuzz`.
import assert from 'node:assert/strict';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { InputError } from '../../../shared/errors.ts';
import { MAX_RECORD_BYTES } from '../../capture/limits.ts';
import { Blocks, pcap, pcapng } from '../../capture/testing/containers.ts';
import type { Random } from '../../model/random.ts';
import { packetDetail } from '../describe/packet-detail.ts';
import { Outcome, type Packet } from '../packet.ts';
import { readPackets } from '../read-packets.ts';
import { ARP_REQUEST, decoded, INNER, join, segments, SPECIMENS } from './frames.ts';

const EDGE_WORDS = ['00000000', 'ffffffff', '7fffffff', 'ffffff7f', '00000080', '00010000', '0c000000', 'fcffff00'];
const EDGE_TEXT = ['"', ',', '\t', '\n', ':', '-', '.', '999999999999', 'e9', '::', '%'];

const LIST = `"No.","Time","Source","Destination","Protocol","Length","Info"
"1","2024-05-27 10:00:00.5","10.0.0.1","10.0.0.2","TCP","74","40000 → 80 [SYN] Seq=0 Len=0"
"2","May 27, 2024 10:00:01.25 CET","fe80::1","::ffff:10.0.0.1","DNS","90","Standard query response"
"3","1716804002.5","Cisco_4f:8e:f2","Broadcast","ARP","60","10.0.0.1 is at 00:13:7f:4f:8e:f2"
"4","1716804003,5","10.0.0.1","10.0.0.2","IPv4","1514","Fragmented IP protocol (proto=UDP 17, off=1480, ID=1ea0)"
`;

export const pick = <Item>(random: Random, items: Item[]): Item => items[random.below(items.length)];

/** A small file of each format. */
export function seedFiles(): Buffer[] {
  const records = [...segments(12), { data: ARP_REQUEST, seconds: 1_700_000_001 }];
  const blocks = new Blocks(true);
  const everyLayer = SPECIMENS.flatMap(([, linkType, data], id) => [
    blocks.interface(linkType),
    blocks.packet(id, 1n << 50n, data),
  ]);
  return [
    pcap(records),
    pcap(records, { bigEndian: true, variant: 'modified' }),
    join(blocks.section(), ...everyLayer),
    join(
      pcapng(records),
      blocks.section(),
      blocks.interface(101, { resolution: 0x8a }),
      blocks.name([10, 0, 0, 1], 'hub'),
      blocks.simplePacket(INNER),
      blocks.packet(0, 9n, INNER, true),
    ),
    gzipSync(pcap(records)),
    zstdCompressSync(pcapng(records)),
    Buffer.from(LIST),
  ];
}

/** A copy with a few bytes changed; with `resize`, also cut, shortened or lengthened. */
export function mutate(original: Uint8Array, random: Random, resize = true): Buffer {
  let bytes: Buffer = Buffer.from(original);
  for (let changes = 1 + random.below(4); changes > 0 && bytes.length > 0; changes--) {
    const at = random.below(bytes.length);
    const kind = random.below(resize ? 8 : 4);
    if (kind === 0) bytes[at] ^= 1 << random.below(8);
    else if (kind === 1) bytes[at] = random.below(256);
    else if (kind === 2) bytes[at] = pick(random, [0, 1, 0x7f, 0x80, 0xc0, 0xff]);
    else if (kind === 3) bytes.write(pick(random, EDGE_WORDS), at & ~3, 'hex');
    else if (kind === 4) bytes = bytes.subarray(0, at);
    else if (kind === 5) bytes = join(bytes.subarray(0, at), bytes.subarray(at + 1 + random.below(16)));
    else if (kind === 6) bytes = join(bytes.subarray(0, at), bytes.subarray(Math.max(at - random.below(64), 0)));
    else bytes = join(bytes.subarray(0, at), Buffer.from(pick(random, EDGE_TEXT)), bytes.subarray(at));
  }
  return bytes;
}

function checkPacket(packet: Packet): unknown {
  const { start, payloadStart, payloadEnd, end } = packet;
  assert(
    start <= payloadStart && payloadStart <= payloadEnd && payloadEnd <= end,
    'the payload lies outside the frame',
  );
  assert(packet.payloadLength >= payloadEnd - payloadStart, 'more payload was captured than sent');
  assert(packet.time >= 0 && Number.isFinite(packet.time), 'the time is not one');
  assert(packet.bytes.length <= 2 * MAX_RECORD_BYTES, 'the buffer outgrew the limit');
  assert.equal(packet.reason === '', packet.outcome === Outcome.Decoded);
  // This also runs the application decoders.
  return packetDetail(packet);
}

/** A frame decodes within its bytes, and to the same whatever the packet held before. */
export function checkFrame(data: Uint8Array, linkType: number, length: number, used: Packet): void {
  assert.deepEqual(checkPacket(decoded(data, linkType, length, used)), checkPacket(decoded(data, linkType, length)));
}

/** A file is read or refused by name, and alike in chunks of any size. Says whether it was read. */
export async function checkFile(path: string, chunkBytes: number): Promise<boolean> {
  const read = async (size?: number): Promise<object | string> => {
    const packets: unknown[] = [];
    try {
      return {
        packets,
        ...(await readPackets([path], (packet) => void packets.push(checkPacket(packet)), { chunkBytes: size })),
      };
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  };
  const whole = await read();
  assert.deepEqual(await read(chunkBytes), whole);
  return typeof whole !== 'string';
}
