import { join } from 'node:path';
import { Random } from '../../../../bench/generator/random.ts';
import { toMicroseconds } from '../../../../bench/generator/scenario.ts';
import { range } from '../../../../bench/generator/wire/bytes.ts';
import { Connection } from '../../../../bench/generator/wire/connection.ts';
import type { Host } from '../../../../bench/generator/wire/host.ts';
import { Network } from '../../../../bench/generator/wire/network.ts';
import { PcapFile } from '../../../../bench/generator/wire/pcap-file.ts';
import type { Analysis } from '../../../shared/analysis.ts';
import { isAlert } from '../../../shared/attack-types.ts';
import { analyzeCapture, type AnalyzeOptions } from '../../jobs/analyze.ts';
import { dataFolder } from '../../paths.ts';

interface Stage extends Record<'a' | 'b' | 'c' | 'outside', Host> {
  network: Network;
  random: Random;
  times: (count: number, gap: number, task: (time: number, index: number) => void, start?: number) => void;
  connect: (time: number, from: Host, to: Host, port: number) => Connection;
}

/** It may give the capture's length in seconds. */
type Plant = (stage: Stage) => number | undefined;

/** A small network in which `a`, `b` and `c` do what `plant` says. */
export function writePlanted(plant: Plant): { path: string; network: Network } {
  const random = new Random(7);
  const network = new Network(random, { subnet: '192.168.9.0', bits: 24, gatewayOui: 'a0:40:a0' });
  const [a, b, c] = ['a', 'b', 'c'].map((name) => network.addHost(name, '3c:a9:f4'));
  const times: Stage['times'] = (count, gap, task, start = 1) =>
    range(count).forEach((index) => network.at(start + index * gap, (time) => task(time, index)));
  const connect: Stage['connect'] = (time, from, to, port) => new Connection(network, time, from, to, port);
  const seconds = plant({ network, random, a, b, c, outside: network.stranger(), times, connect });
  const path = join(dataFolder('scratch'), 'planted.pcap');
  const file = new PcapFile(path);
  network.play(seconds ?? 1000, (time, frame) => (file.write(toMicroseconds(time), frame), true));
  file.close();
  return { path, network };
}

/** `nameOf` leads from a host's id to its letter. */
export async function analysePlanted(
  plant: Plant,
  options?: AnalyzeOptions,
): Promise<Analysis & { nameOf: (id: string) => string | undefined }> {
  const { path, network } = writePlanted(plant);
  const { analysis } = await analyzeCapture([path], options);
  const nameOf = (id: string): string | undefined =>
    network.hosts.find(({ address }) => analysis.hosts.find((host) => host.id === id)?.addresses.includes(address))
      ?.name;
  return { ...analysis, nameOf };
}

/** As "kind by name". */
export async function alertsOf(plant: Plant): Promise<string[]> {
  const { findings, nameOf } = await analysePlanted(plant);
  return findings
    .filter(isAlert)
    .map(({ kind, sources }) => `${kind} by ${sources.map(nameOf)}`)
    .sort();
}
