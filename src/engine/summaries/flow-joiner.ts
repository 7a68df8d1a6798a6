// Joins the pieces of flows that the end of a file cut, by the rules that `FlowFinder` applies to packets.
import { IpProtocol, TcpFlag } from '../decode/packet.ts';
import { groupRows, rowsOf } from '../graph/groups.ts';
import { echoPort, isClaim, isIcmp, isUnconfigured } from '../traffic/direction.ts';
import { IDLE_SECONDS, RETRY_SECONDS } from '../traffic/flow-finder.ts';
import { KeyIndex } from '../traffic/key-index.ts';
import { addRow, createTable, INITIAL_ROWS } from '../traffic/table.ts';
import { spanOfSlice } from '../traffic/traffic-recorder.ts';
import { CLIENT, SERVER, Trait, type Traffic } from '../traffic/traffic.ts';
import type { Period } from './part.ts';
import { LEFT_OUT, type Placement, type Rows } from './rows.ts';
import { Sightings } from './sightings.ts';

const SIDED_COUNTS = ['packets', 'bytes', 'payload', 'syns', 'duplicates', 'duplicateSyns'] as const;
const EITHER_SIDE = Trait.Unreachable | Trait.Fragmented | Trait.Tunnelled;
const ONE_SIDE = Trait.Accepted | Trait.Acknowledged | Trait.IllegalFlags;

/** What became of a part's flows. */
export interface JoinedFlows {
  /** By flow: its merged row, or `LEFT_OUT`. */
  row: Int32Array;
  /** Two a flow: the share of that side's packets which no other sensor had counted. */
  share: Float64Array;
}

interface Incoming extends JoinedFlows {
  traffic: Traffic;
  rows: Rows;
  paths: Int32Array;
  /** Null unless another sensor listened at the same time. */
  period: Period | null;
  /** Two a flow: the key's row, doubled, plus 1 for the end that sorts last. */
  speakers: Int32Array;
  /** Two a slice. */
  isRepeat: Uint8Array;
}

export class FlowJoiner {
  /** What is kept of each merged flow while merging. */
  readonly notes = createTable({
    clientSpeaker: new Int32Array(INITIAL_ROWS),
    slice: new Int32Array(INITIAL_ROWS),
    slices: new Uint32Array(INITIAL_ROWS),
    /** Two a row: the first and the last site that saw it. */
    sites: new Uint16Array(INITIAL_ROWS * 2),
  });
  repeatedPackets = 0;

  private readonly merged: Traffic;
  private readonly keys = new KeyIndex();
  private readonly latestOfKey: number[] = [];
  private readonly sightings = new Sightings();

  constructor(merged: Traffic) {
    this.merged = merged;
  }

  add(traffic: Traffic, rows: Rows, paths: Int32Array, placement: Placement, period: Period | null): JoinedFlows {
    const { flows, slices } = traffic;
    const part: Incoming = {
      ...{ traffic, rows, paths, period },
      row: new Int32Array(flows.count).fill(LEFT_OUT),
      share: new Float64Array(flows.count * 2).fill(1),
      speakers: new Int32Array(flows.count * 2),
      isRepeat: new Uint8Array(slices.count * 2),
    };
    const slicesOfFlow = period && groupRows(slices.flow, slices.count, flows.count);
    for (let flow = 0; flow < flows.count; flow++) {
      if (placement.keptFlows?.[flow] === 0) continue;
      const key = this.keyOf(part, flow);
      let row = slicesOfFlow ? this.twinOf(part, flow, rowsOf(slicesOfFlow, flow)) : -1;
      if (row < 0) {
        const latest = this.latestOfKey[key];
        row = latest !== undefined && this.continues(latest, traffic, flow) ? latest : this.start(part, flow);
        this.latestOfKey[key] = row;
      }
      this.addTo((part.row[flow] = row), part, flow);
      this.notes.sites[2 * row] ||= placement.siteNumber ?? 0;
      this.notes.sites[2 * row + 1] = placement.siteNumber ?? 0;
    }
    for (let slice = 0; slice < slices.count; slice++) {
      if (part.row[slices.flow[slice]] !== LEFT_OUT) this.addSlice(part, slice);
    }
    return part;
  }

  private keyOf({ traffic: { flows, paths, addresses }, rows, speakers }: Incoming, flow: number): number {
    const [client, server] = [rows.address[flows.address[2 * flow]], rows.address[flows.address[2 * flow + SERVER]]];
    const [clientPort, serverPort] = [flows.port[2 * flow], flows.port[2 * flow + SERVER]];
    const protocol = flows.protocol[flow];
    const variant =
      isClaim(protocol, serverPort) || isUnconfigured(clientPort, addresses.keys, 4 * flows.address[2 * flow])
        ? rows.mac(paths.sourceMac[flows.path[2 * flow]])
        : Number((flows.traits[flow] & Trait.NoPorts) !== 0);
    const kind = (variant << 9) | protocol;
    const clientIsLow = client < server || (client === server && clientPort <= serverPort);
    const key = clientIsLow
      ? this.keys.internWords(client, server, (clientPort << 16) | serverPort, kind)
      : this.keys.internWords(server, client, (serverPort << 16) | clientPort, kind);
    speakers[2 * flow + CLIENT] = 2 * key + Number(!clientIsLow);
    speakers[2 * flow + SERVER] = 2 * key + Number(clientIsLow);
    return key;
  }

  /** The merged flow in which another sensor saw this one, or -1. Marks the slices that are already counted there. */
  private twinOf(part: Incoming, flow: number, ownSlices: Int32Array): number {
    const { flows, slices } = part.traffic;
    let twin = -1;
    for (let half = 2 * flow; half < 2 * flow + 2; half++) {
      let repeated = 0;
      for (const slice of ownSlices) {
        const seenIn = this.sightings.find(part.speakers[half], slices, slice, part.period!);
        if (seenIn < 0) continue;
        if (twin < 0) twin = seenIn;
        part.isRepeat[2 * slice + (half & 1)] = 1;
        repeated += slices.packets[2 * slice + (half & 1)];
      }
      repeated = Math.min(repeated, flows.packets[half]);
      if (repeated > 0) part.share[half] = 1 - repeated / flows.packets[half];
      this.repeatedPackets += repeated;
    }
    return twin;
  }

  private continues(row: number, { flows }: Traffic, flow: number): boolean {
    const earlier = this.merged.flows;
    const protocol = flows.protocol[flow];
    const traits = flows.traits[flow];
    if (traits & (Trait.Folded | Trait.NoPorts)) return true;
    const silence = Math.max(flows.start[flow] - earlier.end[row], earlier.start[row] - flows.end[flow]);
    if (protocol === IpProtocol.Udp) return silence <= IDLE_SECONDS;
    if (protocol !== IpProtocol.Tcp || traits & (Trait.Guessed | Trait.ServerFirst)) return true;
    return silence <= RETRY_SECONDS && !(earlier.traits[row] & (Trait.Acknowledged | Trait.Guessed));
  }

  /** The first piece decides who the client is. */
  private start({ traffic: { flows }, rows, speakers }: Incoming, flow: number): number {
    const merged = this.merged.flows;
    const row = addRow(merged);
    addRow(this.notes);
    this.notes.clientSpeaker[row] = speakers[2 * flow + CLIENT];
    for (let side = CLIENT; side <= SERVER; side++) {
      merged.address[2 * row + side] = rows.address[flows.address[2 * flow + side]];
      merged.port[2 * row + side] = flows.port[2 * flow + side];
    }
    merged.protocol[row] = flows.protocol[flow];
    merged.traits[row] = flows.traits[flow];
    merged.start[row] = flows.start[flow];
    merged.firstFrame[row] = rows.frame(flows.firstFrame[flow]);
    return row;
  }

  /** 1 if the piece takes the server for the client. */
  private reversal({ speakers, row }: Incoming, flow: number): number {
    return speakers[2 * flow + CLIENT] ^ this.notes.clientSpeaker[row[flow]];
  }

  private addTo(row: number, part: Incoming, flow: number): void {
    const { flows } = part.traffic;
    const merged = this.merged.flows;
    const { packets, badChecksums, malformed } = this.merged.paths;
    const reversal = this.reversal(part, flow);
    for (let side = CLIENT; side <= SERVER; side++) {
      const [from, to] = [2 * flow + side, 2 * row + (side ^ reversal)];
      for (const name of SIDED_COUNTS) merged[name][to] += Math.round(flows[name][from] * part.share[from]);
      merged.flags[to] |= flows.flags[from];
      const path = merged.path[to];
      if (flows.path[from] !== 0 && packets[path] === badChecksums[path] + malformed[path])
        merged.path[to] = part.paths[flows.path[from]];
    }
    merged.traits[row] |= flows.traits[flow] & EITHER_SIDE;
    merged.traits[row] |= reversal ? handshakeOfReversed(part.traffic, flow) : flows.traits[flow] & ONE_SIDE;
    if (flows.start[flow] < merged.start[row]) {
      merged.start[row] = flows.start[flow];
      // Each of two taps may have seen one direction.
      if (!reversal && !(flows.traits[flow] & Trait.ServerFirst)) merged.traits[row] &= ~Trait.ServerFirst;
    }
    merged.end[row] = Math.max(merged.end[row], flows.end[flow]);
    merged.application[row] ||= flows.application[flow];

    const share = flowShare(part, flow);
    merged.requests[row] += Math.round(flows.requests[flow] * share);
    merged.errors[row] += Math.round(flows.errors[flow] * share);
    for (let event = 0; event < 3; event++)
      merged.logins[3 * row + event] += Math.round(flows.logins[3 * flow + event] * share);
    const protocol = flows.protocol[flow];
    if (isIcmp(protocol) && flows.port[2 * flow + SERVER] === echoPort(protocol)) {
      // Each piece takes its first payload for a new one.
      const again = Number(merged.novelties[row] > 0);
      merged.novelties[row] += Math.max(0, Math.round(flows.novelties[flow] * share) - again);
    }
  }

  private addSlice(part: Incoming, slice: number): void {
    const { slices } = part.traffic;
    const flow = slices.flow[slice];
    const reversal = this.reversal(part, flow);
    for (let side = CLIENT; side <= SERVER; side++) {
      const from = 2 * slice + side;
      if (slices.packets[from] === 0 || part.isRepeat[from]) continue;
      const to = 2 * this.openSlice(part.row[flow], slices.second[slice], slices.span[slice]) + (side ^ reversal);
      this.merged.slices.packets[to] += slices.packets[from];
      this.merged.slices.bytes[to] += slices.bytes[from];
      if (part.period) this.sightings.add(part.speakers[2 * flow + side], slices, slice, part.row[flow], part.period);
    }
  }

  /** Slices lengthen as they would in one long capture. */
  private openSlice(row: number, second: number, span: number): number {
    const { notes } = this;
    const { slices } = this.merged;
    const age = second - slices.second[notes.slice[row]];
    if (notes.slices[row] > 0 && age >= -2 && age < slices.span[notes.slice[row]]) return notes.slice[row];
    const slice = (notes.slice[row] = addRow(slices));
    slices.flow[slice] = row;
    slices.second[slice] = second;
    slices.span[slice] = Math.max(span, spanOfSlice(notes.slices[row]++));
    return slice;
  }
}

/** The share of a flow's requests and answers that no other sensor had counted. */
export const flowShare = ({ share }: JoinedFlows, flow: number): number =>
  Math.min(share[2 * flow + CLIENT], share[2 * flow + SERVER]);

/** A piece that had the ends the wrong way round looked for the handshake on the wrong sides. */
function handshakeOfReversed({ flows }: Traffic, flow: number): number {
  const [ofServer, ofClient] = [flows.flags[2 * flow + CLIENT], flows.flags[2 * flow + SERVER]];
  const onlyReset = ofClient & TcpFlag.Rst && flows.payload[2 * flow + SERVER] === 0;
  return (
    (ofServer & TcpFlag.Syn ? Trait.Accepted : 0) | (ofClient & TcpFlag.Ack && !onlyReset ? Trait.Acknowledged : 0)
  );
}
