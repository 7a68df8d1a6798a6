import { IpProtocol, TcpFlag } from '../decode/packet.ts';
import { CLIENT, SERVER, Trait, type Traffic } from '../traffic/traffic.ts';

/** In the order of `FLOW_STATES`. */
export const FlowState = { Unanswered: 0, Refused: 1, HalfOpen: 2, Established: 3 } as const;

export function flowStatesOf({ flows }: Traffic): Uint8Array {
  const states = new Uint8Array(flows.count);
  for (let flow = 0; flow < flows.count; flow++) {
    const traits = flows.traits[flow];
    const isAnswered = flows.packets[2 * flow + SERVER] > 0;
    const failure = traits & Trait.Unreachable ? FlowState.Refused : FlowState.Unanswered;
    if (flows.protocol[flow] !== IpProtocol.Tcp) {
      states[flow] = isAnswered ? FlowState.Established : failure;
      continue;
    }
    const serverFlags = flows.flags[2 * flow + SERVER];
    const onlyReset = (serverFlags & ~TcpFlag.Ack) === TcpFlag.Rst && flows.payload[2 * flow + SERVER] === 0;
    if (traits & Trait.Guessed) {
      // Without a handshake, a lone ACK is a probe or a stray, and data shows a conversation.
      const hasData = flows.payload[2 * flow + CLIENT] > 0 && !(traits & Trait.IllegalFlags);
      states[flow] = onlyReset ? FlowState.Refused : isAnswered || hasData ? FlowState.Established : failure;
    } else if (traits & Trait.Folded) {
      // One real client among a million forged ones does not make the row a conversation.
      const isMostlySyns = flows.syns[2 * flow + CLIENT] * 2 > flows.packets[2 * flow + CLIENT];
      const attempt = traits & Trait.Accepted ? FlowState.HalfOpen : onlyReset ? FlowState.Refused : failure;
      states[flow] = isMostlySyns ? attempt : FlowState.Established;
    } else if (traits & Trait.Acknowledged || (flows.payload[2 * flow + SERVER] > 0 && !(serverFlags & TcpFlag.Rst))) {
      states[flow] = FlowState.Established;
    } else {
      states[flow] = traits & Trait.Accepted ? FlowState.HalfOpen : onlyReset ? FlowState.Refused : failure;
    }
  }
  return states;
}
