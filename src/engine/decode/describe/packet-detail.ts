import { formatTime, plural } from '../../../shared/format.ts';
import type { PacketDetail, PacketField } from '../../../shared/packets.ts';
import { PACKET_LIST } from '../../capture/frame.ts';
import { walkLayers } from '../decode-frame.ts';
import { firstLayer, linkTypeName } from '../link-types.ts';
import { Outcome, Packet } from '../packet.ts';
import { describeApplication } from './application-notes.ts';
import { bigEndian, HEADERS } from './header-fields.ts';
import { OUTCOME_NAMES, packetRow } from './packet-row.ts';

const field = (label: string, value: string, start = 0, end = 0, children: PacketField[] = []): PacketField => ({
  label,
  value,
  start,
  end,
  children,
});

/** The frame's bytes, copied, and its fields with where they lie in them. */
export function packetDetail(packet: Packet): PacketDetail {
  const bytes = packet.bytes.slice(packet.start, packet.end);
  const layers =
    packet.linkType === PACKET_LIST ? [listedCells(packet)] : [...headers(packet, bytes), ...payload(packet)];
  return { row: packetRow(packet), bytes, layers: [frameFacts(packet, bytes.length), ...layers] };
}

function frameFacts(packet: Packet, captured: number): PacketField {
  const time = `${formatTime(packet.seconds)}.${String(packet.nanoseconds).padStart(9, '0')} UTC`;
  return field('Frame', String(packet.number), 0, captured, [
    field('Time', packet.hasTime ? time : 'not recorded'),
    field('Length', plural(packet.length, 'byte')),
    field('Captured', plural(captured, 'byte')),
    field('Link type', linkTypeName(packet.linkType)),
    ...(packet.outcome === Outcome.Decoded ? [] : [field(OUTCOME_NAMES[packet.outcome], packet.reason)]),
    ...(packet.duplicate ? [field('Duplicate', 'a copy of a frame just before it')] : []),
  ]);
}

function listedCells({ row }: Packet): PacketField {
  const cells = Object.entries(row).map(([column, value]) => field(column, value));
  return field('Row of the packet list', '', 0, 0, cells);
}

/** Decodes the copy once more, to learn where each header lies. */
function headers({ length, linkType, tunnelDepth }: Packet, bytes: Uint8Array): PacketField[] {
  const copy = Object.assign(new Packet(), {
    bytes,
    view: new DataView(bytes.buffer),
    end: bytes.length,
    length,
    linkType,
  });
  const layers: PacketField[] = [];
  copy.clearLayers();
  walkLayers(copy, firstLayer(linkType), tunnelDepth, (layer, start) => {
    const isAtFault = copy.outcome !== Outcome.Decoded && copy.payloadStart === start;
    const end = isAtFault ? copy.payloadEnd : copy.payloadStart;
    if (end === start) return;
    const [name, ...fields] = HEADERS[layer];
    const children = fields
      .filter(([, at, size]) => start + at + size <= end)
      .map(([label, at, size, show = bigEndian]) =>
        field(label, String(show(Buffer.from(bytes.buffer, start + at, size))), start + at, start + at + size),
      );
    layers.push(field(name, plural(end - start, 'byte'), start, end, children));
  });
  return layers;
}

function payload(packet: Packet): PacketField[] {
  const [start, end] = [packet.payloadStart - packet.start, packet.payloadEnd - packet.start];
  if (start === end || packet.outcome !== Outcome.Decoded) return [];
  const application = describeApplication(packet);
  const notes = application?.notes.map(([label, value]) => field(label, value, start, end));
  return [field(application?.name ?? 'Payload', plural(end - start, 'byte'), start, end, notes)];
}
