import { IpProtocol } from '../decode/packet.ts';
import { protocolName } from '../graph/services.ts';
import { LINK } from '../traffic/traffic.ts';
import { protocolKey } from './filter/values.ts';

/** What a flow's protocol number can be, by its name in a filter. */
export const TRANSPORTS: ReadonlyMap<string, number> = new Map(
  Array.from({ length: LINK + 1 }, (_, protocol) => [protocolKey(protocolName(protocol)), protocol]),
);

export const hasPorts = (protocol: number): boolean => protocol === IpProtocol.Tcp || protocol === IpProtocol.Udp;
