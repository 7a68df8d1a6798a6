import type { ListRow } from './packet-list/columns.ts';

/** Stands for the link type in a row of a packet list. */
export const PACKET_LIST = -1;

const NO_BYTES = new Uint8Array(0);

/** One record of a capture, not yet decoded. */
export class Frame {
  /** Seconds since 1970. A frame without a time has that of the one before it, or 0. */
  time = 0.5;
  /** The same time exactly: `time` resolves only a quarter of a microsecond. */
  seconds = 0.5;
  nanoseconds = 0;
  hasTime = false;
  /** The frame's length on the wire. */
  length = 0;

  /** The frame is `bytes[start, end)`. Empty for a row of a packet list. */
  bytes: Uint8Array = NO_BYTES;
  view: DataView = new DataView(NO_BYTES.buffer);
  start = 0;
  end = 0;
  linkType = 0;
  /** Meaningful only where `linkType` is `PACKET_LIST`. */
  row: ListRow = {};

  setTime(seconds: number, nanoseconds: number): void {
    this.seconds = seconds;
    this.nanoseconds = nanoseconds;
    this.time = seconds + nanoseconds / 1e9;
    this.hasTime = true;
  }
}
