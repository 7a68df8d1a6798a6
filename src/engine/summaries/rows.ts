import { STAND_IN, StandIn, standInKind } from '../traffic/stand-ins.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import type { Traffic } from '../traffic/traffic.ts';

export const LEFT_OUT = -1;

/** How a part goes into a merge. */
export interface Placement {
  /** How many frames come before it. */
  frames: number;
  /** Its site, counted from 1, where several are merged. */
  siteNumber?: number;
  /** By address: the site that it belongs to, 0 if it is the same host everywhere, or `LEFT_OUT`. */
  homes?: Int32Array;
  /** By flow: 0 to leave it out. */
  keptFlows?: Uint8Array;
}

/** Translates a part's rows into those of the merged traffic. */
export interface Rows {
  /** `LEFT_OUT` for some. */
  address: Int32Array;
  mac: (row: number) => number;
  text: (row: number) => number;
  frame: (number: number) => number;
}

/** Numbers the addresses, cards and texts of all parts. Equal ones share a row unless they belong to different sites. */
export class Register {
  /** By merged address, its site or 0. */
  readonly homes: number[] = [0];
  private readonly merged: Traffic;
  private readonly twins = new KeyIndex();
  private readonly twinRows: number[] = [];
  private readonly texts = new Map<string, number>();

  constructor(merged: Traffic) {
    this.merged = merged;
  }

  rowsOf(part: Traffic, { frames, siteNumber: site = 0, homes }: Placement): Rows {
    const { macs, texts } = this.merged;
    const address = new Int32Array(part.addresses.count);
    const { keys } = part.addresses;
    for (let row = 1; row < address.length; row++) {
      const home = homes?.[row] ?? 0;
      if (home === LEFT_OUT) address[row] = LEFT_OUT;
      else if (standInKind(keys, row * 4) !== StandIn.Fold) address[row] = this.addressRow(keys, row * 4, home);
    }
    // A fold's stand-in holds the row of its peer.
    for (const fold of part.folds) {
      const words = Int32Array.of(STAND_IN, StandIn.Fold, site, address[fold.peer]);
      if (address[fold.address] !== LEFT_OUT) address[fold.address] = this.addressRow(words, 0, site);
    }
    return {
      address,
      mac: remembered(part.macs.count, (row) =>
        macs.internWords(part.macs.keys[row * 4], part.macs.keys[row * 4 + 1], site, 0),
      ),
      text: remembered(part.texts.length, (row) => {
        const key = `${site} ${part.texts[row]}`;
        if (!this.texts.has(key)) this.texts.set(key, texts.push(part.texts[row]) - 1);
        return this.texts.get(key)!;
      }),
      frame: (number) => number && number + frames,
    };
  }

  private addressRow(words: Int32Array, at: number, home: number): number {
    const { addresses } = this.merged;
    const first = addresses.intern(words, at);
    if ((this.homes[first] ??= home) === home) return first;
    const row = (this.twinRows[this.twins.internWords(first, home, 0, 0)] ??= addresses.addTwin(words, at));
    this.homes[row] = home;
    return row;
  }
}

/** Row 0 means "none" everywhere. The others are looked up when first needed, so nothing unused is carried along. */
function remembered(count: number, lookUp: (row: number) => number): (row: number) => number {
  const known = new Int32Array(count);
  return (row) => row && (known[row] ||= lookUp(row));
}
