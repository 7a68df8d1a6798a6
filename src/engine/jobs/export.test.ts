import { execFileSync, spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { hasTshark, tshark } from '../../../bench/generator/testing.ts';
import { communityId } from '../reports/community-id.ts';
import { saveFile } from '../save-file.ts';
import { analysed, analysisOf, changed, inCase, reportOn, scratchFile } from '../reports/testing/subjects.ts';
import { findingsOf } from '../reports/schema.ts';
import { readLog, saveAnalysis, withStore } from '../store/index.ts';
import { exportReport, subjectOfCaptures, subjectOfCase } from './export.ts';

const save = (subject, options, name, overwrite = false) =>
  exportReport(subject, options, { path: scratchFile(name), overwrite }, {});
const unzip = (name) =>
  Object.fromEntries(
    Object.entries(unzipSync(readFileSync(scratchFile(name)))).map(([path, bytes]) => [path, Buffer.from(bytes)]),
  );

let subject;
beforeAll(async () => {
  subject = await analysed(SAMPLE, 'sample.pcap');
});

describe('the evidence bundle', () => {
  let files, manifest;
  beforeAll(async () => {
    await save(subject, { format: 'bundle' }, 'evidence.zip');
    files = unzip('evidence.zip');
    manifest = JSON.parse(files['manifest.json']);
  });

  test('lists the hash of every file, and holds the frames of every finding', () => {
    const sums = Object.entries(files).flatMap(([name, bytes]) =>
      name === 'SHA256SUMS' ? [] : `${hash('sha256', bytes)}  ${name}\n`,
    );
    expect(String(files.SHA256SUMS)).toBe(sums.join(''));
    const slices = manifest.files.filter(({ finding }) => finding);
    expect(slices.map(({ finding, frames }) => [finding, frames])).toEqual(
      analysisOf(subject).findings.map(({ id, packets }) => [id, packets]),
    );
  });

  test.skipIf(!hasTshark)("holds exactly what tshark selects, with tshark's Community IDs", () => {
    const fields = [
      '-o',
      'frame.generate_md5_hash:TRUE',
      '--enable-protocol',
      'communityid',
      '-T',
      'fields',
      '-e',
      'frame.time_epoch',
      '-e',
      'frame.md5_hash',
      '-e',
      'communityid',
    ];
    const findings = JSON.parse(files['report.json']).analyses[0].findings;
    for (const kind of ['syn-flood', 'arp-poisoning', 'dns-tunnel']) {
      const finding = findings.find((each) => each.kind === kind);
      writeFileSync(scratchFile('slice.pcapng'), files[`packets/${finding.reference}-${kind}.pcapng`]);
      const sliced = tshark(scratchFile('slice.pcapng'), ...fields);
      expect(sliced).toBe(tshark(scratchFile('sample.pcap'), '-Y', finding.filter, ...fields));
      if (kind !== 'arp-poisoning') expect(sliced).toContain(finding.communityId);
    }
  });

  test('carries no packets when pseudonymised', async () => {
    await save(subject, { format: 'bundle', pseudonymise: true }, 'shared.zip');
    const shared = unzip('shared.zip');
    expect(Object.keys(shared)).toEqual([
      'report.pdf',
      'report.html',
      'report.md',
      'report.json',
      'manifest.json',
      'SHA256SUMS',
    ]);
    expect(Object.values(shared).join()).not.toMatch(/10\.20\.0|sample\.pcap/);
  });

  test('of a packet list has the reports, and says why it has no packets', async () => {
    const probes = Array.from(
      { length: 100 },
      (_, port) => `${port / 10},10.0.0.5,10.0.0.9,TCP,60,40000 > ${port + 1} [SYN] Seq=0 Len=0`,
    );
    writeFileSync(scratchFile('list.csv'), ['Time,Source,Destination,Protocol,Length,Info', ...probes].join('\n'));
    const listed = await subjectOfCaptures([scratchFile('list.csv')], {});
    expect(analysisOf(listed).findings).toHaveLength(1);
    await save(listed, { format: 'bundle' }, 'list.zip');
    expect(String(unzip('list.zip')['report.md'])).not.toContain('1970-01-01 00');
    expect(JSON.parse(unzip('list.zip')['manifest.json']).remarks).toEqual([
      expect.stringContaining('no packets of list.csv'),
    ]);
  });

  test.skipIf(process.platform === 'win32')('of a named pipe says why it has no packets', async () => {
    execFileSync('mkfifo', [scratchFile('pipe')]);
    spawn('cp', [scratchFile('sample.pcap'), scratchFile('pipe')]);
    const piped = await subjectOfCaptures([scratchFile('pipe')], {});
    const warnings = await save(piped, { format: 'bundle', sections: [] }, 'piped.zip');
    expect(warnings).toEqual([expect.stringContaining('no packets of pipe')]);
  });

  test('is refused, and leaves nothing, once the capture has changed', async () => {
    const other = await analysed({ attacks: ['syn-scan'] }, 'changing.pcap');
    appendFileSync(scratchFile('changing.pcap'), 'x');
    await expect(save(other, { format: 'bundle' }, 'stale.zip')).rejects.toThrow('changing.pcap');
    expect(readdirSync(scratchFile('.')).filter((name) => /stale|partial/.test(name))).toEqual([]);
  });
});

test.each([
  [6, '128.232.110.120', '66.35.250.204', 34855, 80, '1:LQU9qZlK+B5F3KDmev6m5PMibrg='],
  [6, '66.35.250.204', '128.232.110.120', 80, 34855, '1:LQU9qZlK+B5F3KDmev6m5PMibrg='],
  [1, '192.168.0.89', '192.168.0.1', 8, 0, '1:X0snYXpgwiv9TZtqg64sgzUn6Dk='],
])(
  "Community IDs are the specification's: %s %s %s",
  (protocol, source, destination, sourcePort, destinationPort, id) => {
    expect(communityId({ protocol, source, destination, sourcePort, destinationPort })).toBe(id);
  },
);

test('a file is replaced only when asked, and the capture never', async () => {
  writeFileSync(scratchFile('ticket.md'), 'mine');
  await expect(save(subject, { format: 'markdown' }, 'ticket.md')).rejects.toThrow('exists');
  await expect(saveFile({ path: scratchFile('ticket.md'), overwrite: false }, [Buffer.from('late')])).rejects.toThrow(
    'EEXIST',
  );
  expect(readFileSync(scratchFile('ticket.md'), 'utf8')).toBe('mine');
  await save(subject, { format: 'markdown' }, 'ticket.md', true);
  expect(readFileSync(scratchFile('ticket.md'), 'utf8')).toMatch(/^# /);
  await expect(save(subject, { format: 'markdown' }, 'sample.pcap', true)).rejects.toThrow('the capture itself');
});

test('a cancelled export leaves no file', async () => {
  const outlet = { path: scratchFile('cancelled.md'), overwrite: false };
  await expect(
    exportReport(subject, { format: 'markdown' }, outlet, { signal: AbortSignal.abort() }),
  ).rejects.toThrow();
  expect(existsSync(outlet.path)).toBe(false);
});

test('a case is reported with the latest analysis of each capture, and logs the export', async () => {
  const scan = await analysed({ attacks: ['syn-scan'] }, 'scan.pcap');
  let caseId;
  for (const { results } of [scan, subject, scan])
    ({ caseId } = await withStore((store) => saveAnalysis(store, 'Two captures', results[0])));
  await save(await subjectOfCase('Two captures'), { format: 'json' }, 'case.json');
  const bytes = readFileSync(scratchFile('case.json'));
  expect(JSON.parse(bytes).analyses.map(({ capture }) => capture.files[0].name)).toEqual(['sample.pcap', 'scan.pcap']);
  const log = await withStore((store) => readLog(store, caseId));
  expect(log.find(({ action }) => action === 'export').text).toContain(hash('sha256', bytes));
});

test('a finding that two analyses of one file both hold is reported once', async () => {
  await analysed({ attacks: ['syn-scan'] }, 'a.pcap');
  await analysed({ site: 'office', attacks: ['dns-tunnel'] }, 'b.pcap');
  const both = await subjectOfCaptures([scratchFile('a.pcap'), scratchFile('b.pcap')], {});
  const alone = await subjectOfCaptures([scratchFile('a.pcap')], {});
  for (const { results } of [both, alone]) await withStore((store) => saveAnalysis(store, 'Overlap', results[0]));
  const idsIn = ({ analyses }) => analyses.map(({ findings }) => findings.map(({ id }) => id));
  const [all, [shared]] = [both, alone].map((each) => analysisOf(each).findings.map(({ id }) => id));
  expect(all).toContain(shared);
  expect(idsIn(reportOn(await subjectOfCase('Overlap')))).toEqual([all]);

  // The same attack in another file is another event.
  const capture = { ...analysisOf(alone).capture, files: [{ ...analysisOf(alone).capture.files[0], sha256: 'other' }] };
  const results = [...both.results, ...changed(alone, { capture }).results];
  expect(idsIn(reportOn({ ...both, results })).flat()).toHaveLength(all.length + 1);
});

test('so is one whose parties differ, with the note and the verdict on either', async () => {
  await analysed({ attacks: ['ping-sweep'] }, 'sweep.pcap');
  const both = await subjectOfCaptures([scratchFile('sweep.pcap')], {});
  const [whole] = analysisOf(both).findings;
  const part = { ...whole, id: 'part', targets: whole.targets.slice(1), end: whole.end - 1 };
  const elsewhere = { ...part, id: 'elsewhere', targets: [whole.sources[0]] };
  const results = [...changed(both, { findings: [part, elsewhere] }).results, ...both.results];
  const signed = { author: 'Analyst', time: 0 };
  const reportWith = (record, options) => reportOn(inCase({ ...both, results }, record), options);
  const idsIn = (report) =>
    findingsOf(report)
      .map(({ id }) => id)
      .sort();

  const report = reportWith({
    notes: [{ subject: { kind: 'finding', id: 'part' }, text: 'Seen before', ...signed }],
    verdicts: [{ findingId: 'part', verdict: 'confirmed', ...signed }],
  });
  expect(idsIn(report)).toEqual([whole.id, 'elsewhere'].sort());
  expect(report.notes).toMatchObject([{ subject: { id: whole.id }, text: 'Seen before' }]);
  expect(findingsOf(report).find(({ id }) => id === whole.id).verdict.verdict).toBe('confirmed');
  expect(idsIn(reportWith({}, { findings: ['part'] }))).toEqual([whole.id]);
  const dismissed = reportWith({ verdicts: [{ findingId: whole.id, verdict: 'expected', ...signed }] });
  expect(idsIn(dismissed)).toEqual(['elsewhere', 'part']);
});
