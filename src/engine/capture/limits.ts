export const MEBIBYTE = 1 << 20;

/** The largest frames in use, those of BIG TCP, have half a megabyte. */
export const MAX_RECORD_BYTES = 16 * MEBIBYTE;
export const MAX_WIRE_BYTES = 256 * MEBIBYTE;
export const MAX_INTERFACES = 65_536;
export const MAX_RESOLVED_NAMES = 100_000;
/** The last second of the year 9999. */
export const MAX_SECONDS = 253_402_300_799;

/** Compressed input may grow by any factor up to this size, and by `MAX_EXPANSION` beyond it. */
export const FREE_EXPANSION_BYTES = 256 * MEBIBYTE;
export const MAX_EXPANSION = 1000;

/** Files that overlap in time are merged this many at once; further ones wait for a free place. */
export const MAX_MERGED_FILES = 64;
