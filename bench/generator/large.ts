// Captures for benchmarks. Each runs until the file has the size asked for.
import { Dns, dnsAnswer, dnsQuery } from './messages/names.ts';
import { every, joinNetwork, keepTime } from './ordinary/basics.ts';
import { pollModbus } from './ordinary/control.ts';
import { addComputer } from './ordinary/people.ts';
import { addCloudDevice } from './ordinary/things.ts';
import { Random } from './random.ts';
import { toMicroseconds } from './scenario.ts';
import { SITES } from './sites.ts';
import { hex, join, range, u32 } from './wire/bytes.ts';
import { Flag, udp } from './wire/frames.ts';
import { Host, parseIp } from './wire/host.ts';
import { Network } from './wire/network.ts';
import { PcapFile } from './wire/pcap-file.ts';

const WEEK = 7 * 86400;
/** 100.64.0.0/10 has four million addresses, and is not routed on the Internet. */
const SHARED_RANGE = 0x64400000;
const VXLAN_HEADER = hex('08000000 00002a00');
const TUNNEL_ENDS = [1, 2].map(
  (end) => new Host('switch', join(hex('00:1b:54:00:00'), end), parseIp(`172.31.0.${end}`)),
);

interface Mode {
  populate: (network: Network, bytes: number) => void;
  wrap?: (frame: Buffer) => Buffer;
  seconds?: number;
}

function mixed(network: Network): void {
  for (const { populate } of range(12).flatMap(() => [SITES.home, SITES.office, SITES.plant])) populate(network);
}

function flood(network: Network): void {
  const { random } = network;
  const { camera, server } = SITES.home.populate(network);
  network.repeat(
    10,
    Infinity,
    () => 1 / 20000,
    (time) => {
      const forged = camera!.posingAs(u32(SHARED_RANGE + random.integer(0, 2 ** 22 - 1)));
      network.segment(time, forged, server!, {
        sourcePort: random.integer(1024, 65535),
        destinationPort: 80,
        flags: Flag.Syn,
      });
    },
  );
}

function dnsHeavy(network: Network): void {
  const { random } = network;
  for (const number of range(500)) {
    const host = joinNetwork(network, network.addHost(`desk-${number}`, 'f8:bc:12'));
    every(
      network,
      2,
      (time) => {
        const site = random.size(1, 200_000);
        const query = dnsQuery(
          random.integer(0, 65535),
          `${random.pick(['www', 'api', 'static'])}.site-${site}.example`,
          Dns.A,
        );
        network.exchange(time, host, network.gateway, 53, query, dnsAnswer(query, Dns.A, [u32(SHARED_RANGE + site)]));
      },
      0.9,
    );
  }
}

function modbusHeavy(network: Network): void {
  const masters = range(8).map((number) => network.addHost(`scada-${number}`, 'f8:bc:12'));
  for (const number of range(400))
    pollModbus(network, masters[number % 8], network.addHost(`plc-${number}`, '00:80:f4'), 0.5);
}

function ipv6(network: Network): void {
  network.ipv6Share = 1;
  for (const number of range(400)) addComputer(network, `desk-${number}`);
}

/** Every address of a /16 behind the gateway, one port after another. */
function scan(network: Network): void {
  const { computer } = SITES.office.populate(network);
  let probes = 0;
  network.repeat(
    10,
    Infinity,
    () => 1 / 10000,
    (time) => {
      const target = network.gateway.posingAs(network.localAddress(65536 + ((probes * 40503) & 0xffff)));
      network.segment(time, computer!, target, {
        sourcePort: 61000,
        destinationPort: 22 + (probes++ >> 16),
        flags: Flag.Syn,
      });
    },
  );
}

/** As many quiet devices as fill the size in about a week. */
function week(network: Network, bytes: number): void {
  const bytesPerDevice = 11e6;
  for (const number of range(Math.ceil(bytes / bytesPerDevice))) {
    keepTime(network, addCloudDevice(network, `plug-${number}`, '50:c7:bf', 'plugs.example'));
  }
}

export const LARGE_MODES = {
  mixed: { populate: mixed },
  flood: { populate: flood },
  dns: { populate: dnsHeavy },
  modbus: { populate: modbusHeavy },
  ipv6: { populate: ipv6 },
  tunnelled: {
    populate: mixed,
    wrap: (frame) => udp(TUNNEL_ENDS[0], TUNNEL_ENDS[1], 50000, 4789, join(VXLAN_HEADER, frame)),
  },
  scan: { populate: scan },
  week: { populate: week, seconds: WEEK },
} satisfies Record<string, Mode>;
export type LargeMode = keyof typeof LARGE_MODES;

/** Returns the number of packets. A week always lasts a week, so its size is only near `bytes`. */
export function writeLargeCapture(path: string, name: LargeMode, bytes: number, seed = 1): number {
  const { populate, wrap, seconds }: Mode = LARGE_MODES[name];
  const network = new Network(new Random(seed), { subnet: '10.8.0.0', bits: 16, gatewayOui: '00:1b:54' });
  populate(network, bytes);
  const file = new PcapFile(path);
  network.play(seconds ?? Infinity, (time, frame) => {
    file.write(toMicroseconds(time), wrap ? wrap(frame) : frame);
    return seconds !== undefined || file.size < bytes;
  });
  file.close();
  return file.packets;
}
