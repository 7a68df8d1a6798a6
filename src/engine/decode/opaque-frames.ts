import { formatCount, plural } from '../../shared/format.ts';
import { adviceForLink, UNKNOWN_LINK_TYPE } from './link-types.ts';
import { ENCRYPTED_WIFI, WIFI_WITHOUT_DATA } from './link/wifi.ts';
import { NAMED_HOST } from './packet-list/row-decoder.ts';

const OPENING = 'This capture cannot be analysed, because';
const NAMES_ADVICE = 'Turn off View > Name Resolution in Wireshark and export the list again.';
const WIFI_ADVICE =
  'Decrypt it with the network key (airdecap-ng writes a plain capture), or capture on the wired side of the access point.';

/** The frames that cannot be looked into at all, and what the analyst can do about them. */
export class OpaqueFrames {
  private readonly byReason = new Map<string, number>();

  /** Takes the reason of every unsupported frame. */
  add(reason: string): void {
    this.byReason.set(reason, this.count(reason) + 1);
  }

  limits(): string[] {
    const named = this.count(NAMED_HOST);
    return [
      ...(named > 0
        ? [`Not analysed: ${plural(named, 'row')} with a name in place of an address. ${NAMES_ADVICE}`]
        : []),
      ...this.commonestFirst().map(
        ([reason, frames]) => `Not analysed: ${plural(frames, 'frame')} of ${describe(reason)}.`,
      ),
    ];
  }

  /** Why no verdict is possible, if they are most of the traffic. */
  whyUnreadable(packets: number, linkTypes: string[]): string | null {
    // Beacons and acknowledgements fill any Wi-Fi capture, and count for neither side.
    const traffic = packets - this.count(WIFI_WITHOUT_DATA);
    if (traffic === 0 && packets > 0) {
      return `${OPENING} it holds only Wi-Fi management and control frames. Capture on the wired side of the access point.`;
    }
    if (this.count(NAMED_HOST) * 2 > traffic) return `${OPENING} it lists hosts by name. ${NAMES_ADVICE}`;
    const opaque = this.commonestFirst();
    if (opaque.reduce((sum, [, frames]) => sum + frames, 0) * 2 <= traffic) return null;

    const [reason, frames] = opaque[0];
    const share = frames === packets ? 'it holds only' : `${formatCount(frames)} of its frames are`;
    const advice =
      reason === ENCRYPTED_WIFI
        ? WIFI_ADVICE
        : (adviceForLink(reason) ?? `It has ${linkTypes.join(', ')}; capture on an Ethernet interface instead.`);
    return `${OPENING} ${share} ${describe(reason)}, in which no IP packets can be read. ${advice}`;
  }

  private count(reason: string): number {
    return this.byReason.get(reason) ?? 0;
  }

  private commonestFirst(): [reason: string, frames: number][] {
    return [...this.byReason]
      .filter(([reason]) => reason === ENCRYPTED_WIFI || reason === UNKNOWN_LINK_TYPE || adviceForLink(reason))
      .sort(([, first], [, second]) => second - first);
  }
}

const describe = (reason: string): string =>
  reason === UNKNOWN_LINK_TYPE ? 'traffic of an unknown link type' : `${reason} traffic`;
