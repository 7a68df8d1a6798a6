// Names that would do harm if a page, ticket, spreadsheet or terminal took them for anything but text.
import { announceService, announceUpnp, joinNetwork, registerNetbios } from './ordinary/basics.ts';
import { keepCloudAlive } from './ordinary/things.ts';
import type { Network } from './wire/network.ts';

/** Each fits a DNS label. NetBIOS keeps the first 15 bytes, in upper case. */
export const HOSTILE_NAMES = [
  '<img src=x onerror=alert(1)>',
  '</td><script>alert(1)</script>',
  '[click](javascript:alert(1)) ![x](//x) **b** `c` | d',
  '{code}[~admin] !x! {color:red}*b*{color} ||h||',
  '=1+1+cmd|"/c calc"!a1',
  '@sum(1+1)',
  '\u001b[2j\u001b[31mred\u001b]0;title\u0007',
  'safe\u202egpj-exe\u202c\u200b',
  '@everyone @channel <!here> #1',
  'a\r\n# heading\n- item',
  `"'; drop table hosts; -- $(id) {{7*7}}`,
];

/** Adds a device for each name, which gives it in DHCP, NetBIOS, mDNS and SSDP, and asks for it in DNS and TLS. */
export function addHostileNames(network: Network): void {
  for (const name of HOSTILE_NAMES) {
    const host = joinNetwork(network, network.addHost(name, '24:0a:c4', [23, 80]), name);
    registerNetbios(network, host);
    announceService(network, host, '_http._tcp');
    announceUpnp(network, host, name, 'Basic');
    keepCloudAlive(network, host, `${name}.hostile.example`);
  }
}
