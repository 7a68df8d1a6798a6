import { readFileSync } from 'node:fs';
import { zstdDecompressSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { Dns, dnsAnswer, dnsQuery } from '../../../bench/generator/messages/names.ts';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { THIN_SCANNER, thinScanAt } from '../../../bench/generator/thin-scan.ts';
import { isAlert } from '../../shared/attack-types.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { subjectOfCaptures } from '../jobs/export.ts';
import { listPackets } from '../jobs/packets.ts';
import { summarize } from '../jobs/summarize.ts';
import { trainModel } from '../jobs/train-model.ts';
import { resolveModel } from '../model/library.ts';
import { findingFlowTest } from '../queries/finding-flows.ts';
import { pseudonymise } from '../reports/pseudonymise.ts';
import { reportOn, written } from '../reports/testing/subjects.ts';
import { hostIdAt } from '../results/host-at.ts';
import { cutByTime, essentialsOf, summarizeEach, writePieces } from './testing/pieces.ts';

const file = scratchFiles();
const analysisOf = async (paths) => (await analyzeCapture(paths)).analysis;
const packetsOf = ({ protocols }) => protocols.reduce((sum, { packets }) => sum + packets, 0);

async function summaryOf(name, options) {
  await summarize([file('sample.pcap')], file(name), options);
  return file(name);
}

function contentOf(path) {
  const bytes = readFileSync(path);
  return zstdDecompressSync(bytes.subarray(bytes.indexOf('28b52ffd', 0, 'hex')));
}

let whole;
beforeAll(async () => {
  writeScenario(file('sample.pcap'), SAMPLE);
  whole = await analysisOf([file('sample.pcap')]);
});

describe('one site', () => {
  test('a summary gives the analysis of its capture, and says why it has no packets', async () => {
    const analysis = await analysisOf([await summaryOf('whole.gctsum')]);
    expect(whole.findings.filter(isAlert).length).toBeGreaterThanOrEqual(6);
    expect(analysis.findings).toEqual(whole.findings);
    expect(analysis.hosts).toEqual(whole.hosts);
    expect(analysis.controlLinks).toEqual(whole.controlLinks);
    expect(analysis.capture.files).toMatchObject([{ format: 'summary', packets: whole.capture.packets }]);
    await expect(listPackets(analysis.capture.files, { limit: 1 })).rejects.toThrow(/summary holds .* no packets/);
  });

  test('summaries of four quarters give the findings of the whole: in any order, rolled up, or beside a capture', async () => {
    const quarters = await cutByTime(file('sample.pcap'), file('quarter'), 4);
    const summaries = await summarizeEach(quarters);
    await summarize(summaries, file('rolled.gctsum'));
    for (const paths of [summaries.toReversed(), [file('rolled.gctsum')], summaries.with(1, quarters[1])])
      expect(essentialsOf((await analysisOf(paths)).findings)).toEqual(essentialsOf(whole.findings));
  });

  test('what two sensors saw counts once', async () => {
    const { start } = whole.timeline;
    const sensors = [({ time }) => time < start + 400, ({ time }) => time >= start + 100];
    const analysis = await analysisOf(
      await summarizeEach(await writePieces(file('sample.pcap'), file('tap'), sensors)),
    );
    expect(analysis.capture.packets).toBeGreaterThan(whole.capture.packets * 1.2);
    expect(packetsOf(analysis) / packetsOf(whole)).toBeCloseTo(1, 2);
    expect(analysis.findings.map(({ id }) => id)).toEqual(whole.findings.map(({ id }) => id));
    expect(analysis.health.limits.join()).toContain('seen by two sensors');
  });

  test('no payload is kept', async () => {
    const capture = readFileSync(file('sample.pcap'));
    const unpacked = contentOf(await summaryOf('whole.gctsum'));
    const tunnelled = /[a-z0-9]{30,}/.exec(capture.toString('latin1', capture.indexOf('sync-status') - 200))[0];
    expect(unpacked.includes('lobby-camera')).toBe(true);
    for (const payload of [tunnelled.slice(1, 20), 'Login incorrect', 'HTTP/1.1']) {
      expect([payload, capture.includes(payload), unpacked.includes(payload)]).toEqual([payload, true, false]);
    }
  });

  test('nor is that of a tunnel whose names are answered with addresses', async () => {
    writeScenario(file('tunnel.pcap'), { site: 'home', seconds: 1000, attacks: ['slow-dns-tunnel'] });
    const { analysis } = await summarize([file('tunnel.pcap')], file('tunnel.gctsum'));
    const labels = readFileSync(file('tunnel.pcap'), 'latin1').match(/[a-z0-9]{48}(?=.t.sync-status)/gis);
    const unpacked = contentOf(file('tunnel.gctsum'));
    expect(labels.length).toBeGreaterThan(100);
    expect(labels.filter((label) => unpacked.includes(label))).toHaveLength(0);
    expect(analysis.findings.map(({ kind }) => kind)).toContain('dns-tunnel');
    expect((await analysisOf([file('tunnel.gctsum')])).findings).toEqual(analysis.findings);
  });

  test('a name is kept only by the summary in which its address is used', async () => {
    const extra = (network) => {
      const [client, server] = [network.hosts[1], network.stranger()];
      const query = dnsQuery(1, 'hunter2.leak.example', Dns.A);
      const answer = dnsAnswer(query, Dns.A, [server.ip]);
      for (const at of [10, 50])
        network.at(at, (time) => network.exchange(time, client, network.gateway, 53, query, answer));
      network.at(51, (time) => network.exchange(time, client, server, 7777, Buffer.of(1), Buffer.of(2)));
    };
    writeScenario(file('named.pcap'), { site: 'home', seconds: 60, extra });
    const halves = await summarizeEach(await cutByTime(file('named.pcap'), file('named'), 2));
    expect(halves.map((path) => contentOf(path).includes('hunter2'))).toEqual([false, true]);
    expect((await analyzeCapture(halves)).tables.texts).toContain('hunter2.leak.example');
  });

  test('keeping only what is flagged drops ordinary traffic, and no alert', async () => {
    const analysis = await analysisOf([await summaryOf('flagged.gctsum', { flaggedOnly: true })]);
    const kinds = ({ findings }) =>
      findings
        .filter(isAlert)
        .map(({ kind, sources }) => `${kind} ${sources}`)
        .sort();
    expect(kinds(analysis)).toEqual(kinds(whole));
    expect(packetsOf(analysis)).toBeLessThan(packetsOf(whole));
    expect(analysis.health.limits.join()).toContain('keeps only the traffic of');
  });

  test('a quiet site that keeps only what is flagged sends next to nothing, and is still judged', async () => {
    writeScenario(file('quiet.pcap'), { site: 'plant', seconds: 120 });
    const all = await summarize([file('quiet.pcap')], file('quiet.gctsum'));
    const flagged = await summarize([file('quiet.pcap')], file('quiet.gctsum'), { flaggedOnly: true });
    expect(flagged.bytes).toBeLessThan(all.bytes / 2);
    expect(await analysisOf([file('quiet.gctsum')])).toMatchObject({ findings: [], health: { unanalysable: null } });
  });
});

describe('several sites', () => {
  let twins;
  beforeAll(async () => {
    const paths = [
      await summaryOf('north.gctsum', { site: 'north' }),
      await summaryOf('south.gctsum', { site: 'south' }),
    ];
    twins = await subjectOfCaptures(paths, {});
  });

  test('the same private address at two sites is two devices, and an outside host is one', () => {
    const { totals, hosts } = twins.results[0].analysis;
    expect(totals.devices).toBe(2 * whole.totals.devices);
    const { id } = whole.hosts.find(({ names }) => names[0]?.name === 'lobby-camera');
    const cameras = hosts.filter(({ addresses }) => addresses.includes(id));
    expect(cameras).toMatchObject([
      { id: `${id}@north`, sites: ['north'] },
      { id: `${id}@south`, sites: ['south'] },
    ]);
    const outside = hosts.filter(({ kind }) => kind === 'remote');
    expect(new Set(outside.map(({ addresses }) => addresses[0])).size).toBe(outside.length);
    expect(outside[0].sites).toEqual(['north', 'south']);
  });

  test("each finding names its site, and counts only that site's frames and flows", () => {
    const [result] = twins.results;
    const facts = (findings) => findings.filter(isAlert).map(({ kind, filter, packets }) => [kind, filter, packets]);
    for (const site of ['north', 'south'])
      expect(facts(result.analysis.findings.filter(({ sites }) => sites.join() === site))).toEqual(
        facts(whole.findings),
      );
    const flows = [...result.tables.flows.link.keys()];
    const [north, south] = result.analysis.findings
      .filter(({ kind }) => kind === 'password-guessing')
      .map((finding) => flows.filter(findingFlowTest(result, finding)));
    expect(north.length).toBeGreaterThan(0);
    expect(north.filter((flow) => south.includes(flow))).toEqual([]);
  });

  test('reports and rules name the sites, unless they are pseudonymised', async () => {
    const report = reportOn(twins);
    expect(await written(report, 'markdown')).toMatch(/Seen at\W+north/);
    expect(await written(report, 'csv')).toMatch(/,south\r\n/);
    const { measures, remarks } = report.analyses[0].findings[0].containment;
    expect(remarks[0]).toMatch(/rules are for (north|south) alone/);
    expect(JSON.stringify(measures.map(({ rules }) => rules))).not.toContain('@');
    const masked = pseudonymise(report, twins, new Uint8Array(32));
    expect(await written(masked, 'json')).not.toMatch(/north|south/);
  });

  test('a conversation between two sites, which both saw, is between their own devices and counts once', async () => {
    const ends = [];
    const save = (index, extra) =>
      writeScenario(file(`end-${index}.pcap`), { site: ['home', 'office'][index], seconds: 60, extra });
    for (const index of [0, 1]) save(index, ({ hosts }) => ends.push(hosts[1]));
    for (const index of [0, 1]) {
      save(index, (network) => {
        const [client, server] = ends.map(({ ip }, at) => (at === index ? network.hosts[1] : network.stranger(ip)));
        const clockError = 0.7 * index;
        for (let second = 10; second < 30; second++)
          network.at(second + clockError, (time) =>
            network.exchange(time, client, server, 7777, Buffer.of(second), Buffer.of(0), 50_000),
          );
      });
    }
    const paths = await summarizeEach([file('end-0.pcap'), file('end-1.pcap')], ['flat', 'office']);
    const { analysis, tables } = await analyzeCapture(paths);
    const { flows, links } = tables;
    const rows = [...flows.link.keys()].filter((flow) => flows.serverPort[flow] === 7777);
    const idAt = (end, flow) => hostIdAt({ analysis, tables }, end[flows.link[flow]]);
    expect(rows.map((flow) => [idAt(links.source, flow), idAt(links.target, flow), flows.packetsOut[flow]])).toEqual([
      [`${ends[0].address}@flat`, `${ends[1].address}@office`, 20],
    ]);
  });

  test('a baseline applies only to the site that it knows', async () => {
    const sites = ['plant', 'building'];
    for (const site of sites) writeScenario(file(`${site}.pcap`), { site, seconds: 100 });
    const paths = await summarizeEach(
      sites.map((site) => file(`${site}.pcap`)),
      sites,
    );
    await trainModel({ name: 'plant', captures: [paths[0]], epochs: 1 });
    const { analysis } = await analyzeCapture(paths, { modelPath: resolveModel('plant') });
    expect(analysis.findings.filter(({ kind }) => kind === 'baseline-change')).toEqual([]);
    const compared = analysis.controlLinks.map(
      ({ master, baseline }) => `${master.split('@')[1]} ${baseline !== null}`,
    );
    expect(new Set(compared)).toEqual(new Set(['plant true', 'building false']));
    expect(analysis.health.limits.join()).toContain('the devices at building');
  });

  test('a scan spread over five sites raises nothing at any, and one finding at the centre', async () => {
    const kinds = ['home', 'office', 'plant', 'building', 'home'];
    const sites = kinds.map((kind, index) => `${kind}-${index}`);
    for (const [index, site] of sites.entries()) {
      writeScenario(file(`${site}.pcap`), thinScanAt(kinds[index], index + 1));
      const { analysis } = await summarize([file(`${site}.pcap`)], file(`${site}.gctsum`), { site });
      expect(analysis.findings).toEqual([]);
    }
    const { findings } = await analysisOf(sites.map((site) => file(`${site}.gctsum`)));
    expect(findings).toMatchObject([
      { type: 'scan', severity: 'medium', sources: [THIN_SCANNER], sites: sites.toSorted() },
    ]);
  });
});
