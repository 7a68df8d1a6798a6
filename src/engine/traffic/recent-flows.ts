import { DESTINATION, SOURCE, type Packet } from '../decode/packet.ts';

const ENTRY_BITS = 12;
/** The source, the destination, both ports, and the protocol under the half that sent it. */
const ENTRY_WORDS = 4;

/**
 * The IPv4 flows seen last, one look-up away. Most packets belong to one of them, and so skip the three look-ups of
 * their addresses and their flow. Both directions share an entry, so a flow that replaces another replaces its entry.
 */
export class RecentFlows {
  private readonly entries = new Int32Array(ENTRY_WORDS << ENTRY_BITS);
  private entry = 0;

  /** The half, `2 * flow + side`, that a TCP or UDP packet adds to, or -1. */
  find({ addresses, sourcePort, destinationPort, protocol }: Packet): number {
    const { entries } = this;
    const source = addresses[SOURCE + 3];
    const destination = addresses[DESTINATION + 3];
    const spread = Math.imul((source + destination) ^ Math.imul(sourcePort + destinationPort, 0x85ebca6b), 0x9e3779b1);
    const entry = (this.entry = (spread >>> (32 - ENTRY_BITS)) * ENTRY_WORDS);
    const state = entries[entry + 3];
    if ((state & 31) !== protocol) return -1;
    const first = entries[entry];
    const second = entries[entry + 1];
    const ports = entries[entry + 2];
    // Directions alternate unpredictably, so both are compared without a branch.
    const isForward = +(
      ((first ^ source) | (second ^ destination) | (ports ^ ((sourcePort << 16) | destinationPort))) ===
      0
    );
    const isBackward = +(
      ((first ^ destination) | (second ^ source) | (ports ^ ((destinationPort << 16) | sourcePort))) ===
      0
    );
    return isForward | isBackward ? (state >>> 5) ^ (isForward ^ 1) : -1;
  }

  /** For the packet that `find` was last given. */
  remember({ addresses, sourcePort, destinationPort, protocol }: Packet, half: number): void {
    const { entries, entry } = this;
    entries[entry] = addresses[SOURCE + 3];
    entries[entry + 1] = addresses[DESTINATION + 3];
    entries[entry + 2] = (sourcePort << 16) | destinationPort;
    entries[entry + 3] = (half << 5) | protocol;
  }
}
