import { InputError } from '../../../shared/errors.ts';
import { formatCount, plural } from '../../../shared/format.ts';
import { MAX_WIRE_BYTES } from '../limits.ts';
import type { Layout, ListRow } from './columns.ts';
import { ListClock, SPREADSHEET, type ListTime } from './list-clock.ts';

export interface ListEntry {
  row: ListRow;
  time: ListTime;
  hasTime: boolean;
  length: number;
}

/** What Wireshark shows in place of the time of a reference frame. */
const TIME_REFERENCE = '*REF*';
const QUOTE_ADVICE = 'If a value holds the separator, export with quotes (tshark: "-E quote=d")';

/** Checks the rows under a header and gives each its time and length. */
export class ListRows {
  private readonly layout: Layout;
  private readonly clock = new ListClock();
  private time: ListTime = [0, 0];
  private rows = 0;
  private otherLines = 0;
  private readonly steps = { back: 0, secondsBack: 0, secondsOn: 0 };

  constructor(layout: Layout) {
    this.layout = layout;
  }

  get limits(): string[] {
    const { columns } = this.layout;
    return [
      'A packet list holds no packet contents, so device names, DNS tunnels, logins, industrial commands and ' +
        'mirror-port copies cannot be judged, and there are no packets to export.',
      !columns.has('checksumStatus') &&
        'The list has no checksums, so a frame that was damaged unnoticed can add a host that does not exist.',
      !columns.has('sourceMac') &&
        'The list has no MAC address column, so forged sources cannot be traced to the device that sent them.',
      !columns.has('tcpSourcePort') &&
        !columns.has('sourcePort') &&
        (columns.has('info')
          ? 'Ports and TCP flags come from the Info column; where it names none, ports are inferred from the protocol.'
          : 'The list has no ports, so port scans and attacks on a service cannot be judged.'),
      !columns.has('length') && 'The list has no Length column, so volumes cannot be judged.',
      this.otherLines > 0 &&
        `Left out: ${plural(this.otherLines, 'line')} under the header with no packet, such as a comment or a total.`,
      ...this.clock.limits,
    ].filter((sentence) => sentence !== false);
  }

  /** Undefined for an empty line, a repeated header, a comment or a total. */
  read(cells: string[], line: number): ListEntry | undefined {
    const row = this.pick(cells, line);
    const { titles, columns } = this.layout;
    if (Object.keys(row).length === 0 || row.time === titles[columns.get('time')![0]].trim()) return undefined;

    const isTimed = row.time !== undefined && row.time !== TIME_REFERENCE;
    const time = isTimed ? this.clock.read(row.time!, row.number === '1') : this.time;
    const isFrame = isTimed && typeof time !== 'string' && /^\d/.test(row.number ?? '1');
    if (!isFrame && !row.source && !row.destination) {
      this.otherLines++;
      return undefined;
    }
    if (typeof time === 'string')
      throw refusal(line, `the time "${row.time!.slice(0, 40)}" cannot be used, as ${time}`);
    assertAddressesKept(row, line);
    this.step(time);
    return { row, time, hasTime: isTimed, length: readLength(row.length, line) };
  }

  /** Refuses times that wander to and fro instead of advancing. */
  finish(): void {
    const { back, secondsBack, secondsOn } = this.steps;
    if (back >= 3 && back * 5 > this.rows && secondsBack * 2 > secondsOn) {
      throw new InputError(
        `its time goes backwards in ${formatCount(back)} of ${formatCount(this.rows)} rows. Either it is sorted by ` +
          'another column, or Time shows the seconds since the previous packet. Sort by No., choose a date and ' +
          'time under View > Time Display Format, and export again',
      );
    }
  }

  private step(time: ListTime): void {
    const step = this.rows++ === 0 ? 0 : time[0] - this.time[0] + (time[1] - this.time[1]) / 1e9;
    if (step < 0) this.steps.back++;
    this.steps[step < 0 ? 'secondsBack' : 'secondsOn'] += Math.abs(step);
    this.time = time;
  }

  private pick(cells: string[], line: number): ListRow {
    const { titles, columns, delimiter } = this.layout;
    const last = titles.length - 1;
    if (cells.length > titles.length && cells.slice(titles.length).some(Boolean)) {
      if (columns.get('info')?.[0] !== last)
        throw refusal(line, `there are more cells than the header has. ${QUOTE_ADVICE}`);
      cells[last] = cells.slice(last).join(`${delimiter} `);
    }
    const row: ListRow = {};
    for (const [column, places] of columns) {
      for (const place of places) {
        const value = cells[place]?.trim();
        if (!value) continue;
        row[column] = value;
        break;
      }
    }
    return row;
  }
}

const refusal = (line: number, cause: string): InputError => new InputError(`on line ${formatCount(line)} ${cause}`);

/** Where a point marks thousands, a spreadsheet takes 192.168.100.200 for a number. */
const ADDRESS_AS_NUMBER = /^(\d{10,12}|\d{1,3}([,'\s]\d{3}){3}|\d[.,]\d+E\+(09|1[01]))$/i;

function assertAddressesKept({ source = '', destination = '' }: ListRow, line: number): void {
  const number = [source, destination].find((cell) => ADDRESS_AS_NUMBER.test(cell));
  if (number) throw refusal(line, `the address "${number}" is a number: ${SPREADSHEET}`);
}

function readLength(text: string | undefined, line: number): number {
  // A length is whole, so three digits after a mark are thousands and zeros after one are decimals.
  const match = /^(\d+|\d{1,3}(?:[.,'\s]\d{3})+)(?:[.,]0{1,2})?$/.exec(text ?? '0');
  const isPower = !match && /^\d[.,]?\d*e\+?\d+$/i.test(text!);
  const length = match ? Number(match[1].replace(/\D/g, '')) : isPower ? Number(text!.replace(',', '.')) : NaN;
  if (!Number.isInteger(length) || length > MAX_WIRE_BYTES)
    throw refusal(line, `the length "${text!.slice(0, 40)}" is not a number of bytes. ${QUOTE_ADVICE}`);
  return length;
}
