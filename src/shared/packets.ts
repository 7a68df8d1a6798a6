// Packets as the app and reports show them. Any string may hold text taken from packets.

export interface PacketRow {
  /** Counted from 1 through all files of the capture. */
  number: number;
  /** Seconds since 1970. */
  time: number;
  /** The innermost IP address, or else the MAC address; '' where there is neither. */
  source: string;
  destination: string;
  sourcePort: number | null;
  destinationPort: number | null;
  protocol: string;
  length: number;
  summary: string;
  duplicate: boolean;
}

export interface PacketPage {
  rows: PacketRow[];
  /** What to pass as `after` for the next page; null at the end of the capture. */
  next: number | null;
}

export interface PacketField {
  label: string;
  value: string;
  /** Its bytes in the frame are `[start, end)`. */
  start: number;
  end: number;
  children: PacketField[];
}

export interface PacketDetail {
  row: PacketRow;
  /** Empty for a row of a packet list. */
  bytes: Uint8Array;
  layers: PacketField[];
}
