import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { isAlert } from '../../shared/attack-types.ts';
import { createScratch, pcap } from '../capture/testing/containers.ts';
import { recordsOf } from '../decode/testing/read-all.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { merged, renumberAddress, renumbered, shifted } from './testing/rewrite.ts';

const scratch = createScratch();
afterAll(scratch.remove);

async function verdictOf(records, mapAddress = (address) => address) {
  const { analysis } = await analyzeCapture([scratch.save('capture.pcap', pcap(records))]);
  const ids = (hosts) => hosts.map((id) => id.replace(/\d+(\.\d+){3}/, mapAddress)).sort();
  return analysis.findings
    .filter(isAlert)
    .map(({ kind, severity, sources, targets }) => ({ kind, severity, sources: ids(sources), targets: ids(targets) }))
    .sort((a, b) => a.kind.localeCompare(b.kind));
}

function generated(scenario) {
  const path = scratch.save('generated.pcap', '');
  writeScenario(path, scenario);
  return recordsOf(path);
}

function survives(load, loadBackground) {
  return async (name) => {
    const records = await load(name);
    const verdict = await verdictOf(records);
    expect(verdict).not.toEqual([]);
    expect(await verdictOf(records.map(renumbered))).toEqual(await verdictOf(records, renumberAddress));
    expect(await verdictOf(shifted(records, 86_400 * 400 + 7.613))).toEqual(verdict);
    expect(await verdictOf(merged(await loadBackground(), records))).toEqual(verdict);
  };
}

test.each(['forged-syn-flood', 'slow-scan', 'dns-tunnel', 'arp-poisoning', 'telnet-break-in', 'jittered-http-beacon'])(
  'a generated %s is judged the same when renumbered, shifted in time, or merged into another site',
  survives(
    (name) => generated({ seed: 3, attacks: [name] }),
    () => generated({ seed: 4, site: 'plant', seconds: 60 }),
  ),
);

const traffic = join(process.env.GCT_SHARED_DIR ?? '../shared', 'data/traffic');

describe.skipIf(!existsSync(traffic))('on public captures', () => {
  test.each([
    'kang-dos-synflooding-5-dec.pcap',
    'kang-scan-portos-4-dec.pcap',
    'cs642-arpspoofing.pcap',
    'lemay-characterization.pcap',
    'ndpi-icmp-tunnel.pcap',
    'zeek-ssh-guess.pcap',
    'graphtunnel-dns2tcp.pcapng',
    'stopddos-snmp-amp.pcap',
  ])(
    '%s is judged the same too',
    survives(
      (name) => recordsOf(join(traffic, 'attacks', name)),
      () => recordsOf(join(traffic, 'benign/ndpi-anyconnect.pcap')),
    ),
  );
});
