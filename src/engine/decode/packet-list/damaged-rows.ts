import type { ListRow } from '../../capture/packet-list/columns.ts';

/** Under an application's name, the same words speak of its payload and leave the addresses above doubt. */
const HEADER_PROTOCOLS = /^(IPv[46]|TCP|UDP)$/i;
const HEADER_FAULTS = /\[Malformed Packet|\bbogus\b|BAD UDP LENGTH|^(Unknown|Unassigned) \(\d+\)/i;
/** Other than ICMP, UDP, GRE and ESP, which are the ones that get fragmented. */
const ODD_FRAGMENT = /^Fragmented IP protocol \(proto=[^,]{1,40} (?!(1|17|47|50),)\d+,/;
/** What a garbled IP length leads to. */
const CUT_SHORT = '[Packet size limited';
const BAD_CHECKSUM = /^(0|bad)\b/i;
/** More marks than one in this many rows come from a snap length or from an attack, not from damage. */
const ROWS_FOR_A_MARK = 20;

/** A list has no bytes to check, so damage shows only in what Wireshark has said of a row. */
export class DamagedRows {
  private rows = 0;
  private marked = 0;

  isDamaged({ protocol = '', info = '' }: ListRow): boolean {
    this.rows++;
    const isMarked =
      info.includes(CUT_SHORT) ||
      (HEADER_PROTOCOLS.test(protocol) && (HEADER_FAULTS.test(info) || ODD_FRAGMENT.test(info)));
    return isMarked && ++this.marked * ROWS_FOR_A_MARK <= this.rows;
  }
}

export const hasBadChecksum = ({ checksumStatus = '' }: ListRow): boolean => BAD_CHECKSUM.test(checksumStatus);
