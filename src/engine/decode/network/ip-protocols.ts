import { Layer } from '../layer.ts';
import { IpProtocol } from '../packet.ts';

export const Extension = { HopByHop: 0, Routing: 43, Fragment: 44, Authentication: 51, Destination: 60 } as const;

/** The layer for each IP protocol number; `Layer.Done` where the rest is left as payload. */
export const AFTER_IPV4 = new Uint8Array(256);
AFTER_IPV4[IpProtocol.Icmp] = Layer.Icmp;
AFTER_IPV4[IpProtocol.Tcp] = Layer.Tcp;
AFTER_IPV4[IpProtocol.Udp] = Layer.Udp;
AFTER_IPV4[IpProtocol.Icmpv6] = Layer.Icmpv6;
AFTER_IPV4[Extension.Authentication] = Layer.Authentication;
AFTER_IPV4[4] = AFTER_IPV4[41] = Layer.IpInIp;
AFTER_IPV4[47] = Layer.Gre;
AFTER_IPV4[97] = AFTER_IPV4[143] = Layer.EtherIp;
AFTER_IPV4[103] = Layer.PimRegister;
AFTER_IPV4[137] = Layer.MplsTunnel;

export const AFTER_IPV6 = AFTER_IPV4.slice();
for (const header of [Extension.HopByHop, Extension.Routing, Extension.Fragment, Extension.Destination]) {
  AFTER_IPV6[header] = Layer.Ipv6Extension;
}
