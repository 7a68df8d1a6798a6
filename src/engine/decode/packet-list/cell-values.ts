import type { Column, ListRow } from '../../capture/packet-list/columns.ts';

const HEADER_COLUMNS: Column[] = ['source', 'destination', 'ipProtocol', 'ttl', 'checksumStatus'];
const LINK_COLUMNS: Column[] = ['sourceMac', 'destinationMac'];
const UDP_COLUMNS: Column[] = ['udpSourcePort', 'udpDestinationPort', 'udpLength'];
const ICMP_PROTOCOLS = ['1', '58'];

/**
 * tshark joins the values of nested headers with commas, the outermost first. This keeps those of the innermost
 * header that no ICMP error quotes. Without `ip.proto` nothing tells a tunnel from a quote, and the outermost stays.
 */
export function innermostOf(row: ListRow): ListRow {
  if (!row.source?.includes(',') || !row.ipProtocol) return row;
  const protocols = row.ipProtocol.split(',');
  const quoting = protocols.findIndex((protocol) => ICMP_PROTOCOLS.includes(protocol));
  const depth = quoting < 0 ? protocols.length - 1 : quoting;
  if (depth === 0) return row;

  const inner = { ...row };
  for (const column of HEADER_COLUMNS) inner[column] = row[column]?.split(',')[depth];
  for (const column of UDP_COLUMNS) inner[column] = row[column]?.split(',').at(-1);
  // A lone MAC address belongs to the tunnel's end, not to the host inside.
  for (const column of LINK_COLUMNS) inner[column] = row[column]?.split(',').slice(1).at(-1);
  return inner;
}

export const firstValue = (cell = ''): string => (cell.includes(',') ? cell.slice(0, cell.indexOf(',')) : cell);

export function numberIn(cell: string | undefined): number | undefined {
  const value = cell ? Number(firstValue(cell)) : NaN;
  return Number.isInteger(value) && value >= 0 ? value & 0xffff : undefined;
}

/** A port or a length, in which a spreadsheet may have marked the thousands. */
export const largeNumberIn = (cell: string | undefined): number | undefined =>
  numberIn(cell?.replace(/^(\d\d?)[.,'\s](\d{3})$/, '$1$2'));
