import { probe } from './attacks/scans.ts';
import type { Scenario } from './scenario.ts';
import { Flag } from './wire/frames.ts';
import { parseIp } from './wire/host.ts';

export const THIN_SCANNER = '198.19.200.7';
const PROBED_HOSTS = 6;
const SECONDS_BETWEEN_PROBES = 20;
const TELNET = 23;

/** One site's share of a scan from outside that is too thin for any site to see. */
export const thinScanAt = (site: Scenario['site'], seed: number): Scenario => ({
  site,
  seed,
  seconds: 180,
  extra(network) {
    const scanner = network.stranger(parseIp(THIN_SCANNER));
    network.hosts.slice(1, 1 + PROBED_HOSTS).forEach((host, index) => {
      const start = 30 + seed + index * SECONDS_BETWEEN_PROBES;
      network.at(start, (time) => probe(network, time, scanner, host, scanner.nextPort(), TELNET, Flag.Syn));
    });
  },
});
