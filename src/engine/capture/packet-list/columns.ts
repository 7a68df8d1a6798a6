import { parse, type Info, type Options } from 'csv-parse/sync';
import { InputError } from '../../../shared/errors.ts';

/** The titles and tshark field names that each value goes by, best first, without case or punctuation. */
const TITLES = {
  number: 'no number framenumber',
  time: 'frametimeepoch frametimeutc frametime utctime abstime absolutetime timestamp datetime time clstime frametimerelative reltime relativetime',
  length: 'framelen length packetlength len bytes framecaplen iplen',
  source: 'ipsrc ipv6src source defsrc src sourceaddress sourceip srcip ipsrchost',
  destination: 'ipdst ipv6dst destination defdst dst dest destinationaddress destinationip dstip ipdsthost',
  protocol: 'protocol proto',
  info: 'info',
  stack: 'frameprotocols',
  sourceMac: 'ethsrc sllsrceth wlansa sourcemac srcmac',
  destinationMac: 'ethdst wlanda destinationmac dstmac',
  vlan: 'vlanid',
  ipProtocol: 'ipproto ipv6nxt',
  checksumStatus: 'ipchecksumstatus',
  ttl: 'ipttl ipv6hlim ttl',
  tcpSourcePort: 'tcpsrcport',
  udpSourcePort: 'udpsrcport',
  tcpDestinationPort: 'tcpdstport',
  udpDestinationPort: 'udpdstport',
  sourcePort: 'sourceport srcport sport',
  destinationPort: 'destinationport destport dstport dport',
  tcpFlags: 'tcpflags',
  tcpFlagLetters: 'tcpflagsstr',
  fin: 'tcpflagsfin',
  syn: 'tcpflagssyn',
  reset: 'tcpflagsreset',
  push: 'tcpflagspush',
  ack: 'tcpflagsack',
  tcpLength: 'tcplen',
  udpLength: 'udplength',
  icmpType: 'icmptype icmpv6type',
  icmpCode: 'icmpcode icmpv6code',
  arpOperation: 'arpopcode',
  arpSenderMac: 'arpsrchwmac',
  arpSender: 'arpsrcprotoipv4',
  arpTarget: 'arpdstprotoipv4',
};

export type Column = keyof typeof TITLES;
/** The cells of one row, trimmed; empty ones are left out. */
export type ListRow = Partial<Record<Column, string>>;

export interface Layout {
  delimiter: string;
  /** Counted from 1. */
  headerLine: number;
  titles: string[];
  /** For each value, the places of the cells that may hold it. */
  columns: Map<Column, number[]>;
}

const DELIMITERS = [',', '\t', ';', '|', ' '];
const REQUIRED: Column[] = ['time', 'source', 'destination'];
const LINES_BEFORE_HEADER = 50;

export const CSV_OPTIONS: Options = {
  bom: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_quotes: true,
  relax_column_count: true,
  ltrim: true,
};

const normalise = (title: string): string =>
  title
    .toLowerCase()
    .replace(/_ws\.col\.|\(.*\)/g, '')
    .replace(/[^a-z0-9]/g, '');

function findColumns(titles: string[]): Map<Column, number[]> {
  const names = titles.map(normalise);
  const places = Object.entries(TITLES).map(([column, known]): [Column, number[]] => [
    column as Column,
    known.split(' ').flatMap((name) => (names.includes(name) ? [names.indexOf(name)] : [])),
  ]);
  return new Map(places.filter(([, indices]) => indices.length > 0));
}

function layoutsWith(head: Buffer, delimiter: string): Layout[] {
  const options = {
    ...CSV_OPTIONS,
    delimiter,
    info: true,
    to_line: LINES_BEFORE_HEADER,
    skip_records_with_error: true,
  };
  const rows = parse(head, options) as unknown as { record: string[]; info: Info }[];
  return rows.map(({ record, info }) => ({
    delimiter,
    headerLine: info.lines,
    titles: record,
    columns: findColumns(record),
  }));
}

/** Finds the header row, which is the one that names most known columns under any of the separators. */
export function findLayout(head: Buffer): Layout {
  const layouts = DELIMITERS.flatMap((delimiter) => layoutsWith(head, delimiter));
  const [best] = layouts.sort((first, second) => second.columns.size - first.columns.size);
  if (!best || best.columns.size < 2) {
    const hasAddresses = layouts.some(({ titles }) => titles.some((cell) => /^\d+(\.\d+){3}$/.test(cell)));
    throw new InputError(
      hasAddresses
        ? 'it is text with addresses, but no header row names its columns. Export a packet list from Wireshark as CSV, or run tshark with "-T fields -E header=y"'
        : 'it is neither a capture (pcap or pcapng) nor a packet list (CSV with a header row). If Wireshark opens it, save it there as pcapng',
    );
  }
  const missing = REQUIRED.filter((column) => !best.columns.has(column));
  if (missing.length > 0) {
    throw new InputError(
      `the packet list has no ${missing.join(' or ')} column in its header on line ${best.headerLine}. ` +
        'It needs Time, Source and Destination, or frame.time_epoch, ip.src and ip.dst',
    );
  }
  if (best.delimiter === ' ') {
    throw new InputError('its columns are separated by spaces, which also occur inside them. Export the list as CSV');
  }
  return best;
}
