import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { crc32, deflateSync } from 'node:zlib';
import Ajv04 from 'ajv-draft-04';
import Ajv2020 from 'ajv/dist/2020.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { REPORT_FORMATS } from '../../shared/report.ts';
import { renderText } from './render.ts';
import { findingsOf, reportJsonSchema } from './schema.ts';
import {
  analysed,
  analysisOf,
  changed,
  confirmed,
  findingOf,
  inCase,
  isInstalled,
  NOW,
  pdfText,
  reportOn,
  scratchFile,
  written,
} from './testing/subjects.ts';

const PEOPLE = ['html', 'markdown', 'jira', 'adf', 'servicenow'];
const adfSchema = createRequire(import.meta.url)('../../../node_modules/@atlaskit/adf-schema/json-schema/v1/full.json');
const isAdf = new Ajv04({ strict: false }).compile(adfSchema);
const note = (text, kind = 'case', id = '') => ({ subject: { kind, id }, text, author: 'night-shift', time: NOW });

let subject, flood, ticket;
beforeAll(async () => {
  subject = await analysed(SAMPLE);
  flood = findingOf(subject, 'syn-flood');
  ticket = reportOn(subject, { findings: [flood.id] });
});

describe('a ticket for one finding', () => {
  test('says what happened, what to do, who, and how to reproduce it', async () => {
    const text = await written(ticket, 'markdown');
    const headings = [...text.matchAll(/^## (.*)/gm)].map(([, heading]) => heading);
    expect(text.split('\n')[0]).toMatch(/^# .*SYN flood/);
    expect(headings.slice(0, 7)).toEqual([
      'Summary',
      'Do now',
      'Do not',
      'Who',
      'Evidence',
      'Timeline (UTC)',
      'Impact',
    ]);
    expect(headings.slice(-2)).toEqual(['Limits of this capture', 'Reproduce']);
    for (const fact of [
      flood.filter,
      analysisOf(subject).capture.files[0].sha256,
      findingsOf(ticket)[0].communityId,
      'T1499.001',
    ]) {
      expect(text).toContain(fact);
    }
  });

  test('keeps its actions, filter and hash even in ServiceNow', async () => {
    const text = await written(ticket, 'servicenow');
    for (const fact of ['1. Isolate', 'Do not block', flood.filter, analysisOf(subject).capture.files[0].sha256])
      expect(text).toContain(fact);
  });

  test('has the number that it has among all findings, and can be chosen by it', () => {
    const [{ reference }] = findingsOf(ticket);
    expect(findingsOf(reportOn(subject)).find(({ id }) => id === flood.id).reference).toBe(reference);
    expect(reportOn(subject, { findings: [reference] })).toEqual(ticket);
    expect(reportOn(subject, { findings: [flood.id.slice(0, 6)] })).toEqual(ticket);
    expect(() => reportOn(subject, { findings: ['F999'] })).toThrow('no finding "F999"');
  });

  test("gives the issuer's local time, and what the settings say of a device", async () => {
    const devices = [{ address: flood.targets[0], name: 'Payroll', criticality: 'critical' }];
    const settings = { ...subject.preferences.settings, timeZone: 'Asia/Kolkata', devices };
    const own = reportOn({ ...subject, preferences: { settings, safelist: [] } }, { findings: [flood.id] });
    const text = await written(own, 'markdown');
    expect(text).toMatch(/When.* 09:08:\d\d to .* UTC.*\n.*Local time.* 14:38:\d\d to .* Asia\/Kolkata/);
    expect(text).toMatch(/Target.*Payroll.*criticality: critical/);
    expect(await written(ticket, 'markdown')).not.toMatch(/Local time|criticality/);
  });

  test("names no other site's gateway", () => {
    const hosts = analysisOf(subject).hosts.map((host) => ({ ...host, sites: ['office'] }));
    const partsAt = (site) =>
      findingsOf(reportOn(changed(subject, { hosts, findings: [{ ...flood, sites: [site] }] })))[0].parties.map(
        ({ part }) => part,
      );
    expect(partsAt('office')).toContain('gateway');
    expect(partsAt('plant')).not.toContain('gateway');
  });

  test("names no other subnet's gateway", () => {
    const { hosts, network } = analysisOf(subject);
    const [own] = network.gateways;
    const far = { ...hosts.find(({ id }) => id === own), id: '10.99.0.1', subnet: '10.99.0.0/24' };
    const routed = { hosts: [...hosts, far], network: { ...network, gateways: [far.id, own] }, findings: [flood] };
    const { parties } = findingsOf(reportOn(changed(subject, routed)))[0];
    expect(parties.filter(({ part }) => part === 'gateway')).toEqual([{ host: own, part: 'gateway' }]);
  });

  test('holds only the chosen sections', async () => {
    const text = await written(ticket, 'markdown', { sections: ['summary', 'reproduce'] });
    expect(text.match(/^## .*/gm)).toEqual(['## Summary', '## Reproduce']);
  });

  test('is defanged but for its filter and rules', async () => {
    const html = await written(ticket, 'html', { defang: true });
    expect(html).toContain('10.20.0[.]15');
    expect(html.replace(/<pre>.*?<\/pre>/gs, '')).not.toMatch(/10\.20\.0\.\d/);
    expect(await written(ticket, 'markdown', { defang: true })).toContain(flood.filter);
  });

  test('is one HTML file with three pictures that loads nothing', async () => {
    const html = await written(ticket, 'html');
    expect(html.match(/<svg /g)).toHaveLength(3);
    expect(html).not.toMatch(/NaN|undefined| href=| src=|<script/);
  });

  test('takes a logo, and names the cause when it cannot', async () => {
    const chunk = (type, data) => {
      const body = Buffer.concat([Buffer.from(type), data]);
      return Buffer.concat(
        [data.length, body, crc32(body)].map((part) =>
          Buffer.isBuffer(part) ? part : Buffer.from(part.toString(16).padStart(8, '0'), 'hex'),
        ),
      );
    };
    const logoFile = scratchFile('logo.png');
    const header = Buffer.from('00000001000000010802000000', 'hex');
    writeFileSync(
      logoFile,
      Buffer.concat([
        Buffer.from('89504e470d0a1a0a', 'hex'),
        chunk('IHDR', header),
        chunk('IDAT', deflateSync(Buffer.alloc(4))),
        chunk('IEND', Buffer.alloc(0)),
      ]),
    );
    expect(await written(ticket, 'html', { logoFile })).toContain('<img src="data:image/png;base64,');
    await pdfText(ticket, { logoFile });
    writeFileSync(logoFile, readFileSync(logoFile).subarray(0, 20));
    await expect(pdfText(ticket, { logoFile })).rejects.toThrow(/logo .*damaged/);
    writeFileSync(logoFile, '<svg/>');
    await expect(written(ticket, 'html', { logoFile })).rejects.toThrow('neither a PNG nor a JPEG');
  });
});

test.skipIf(!isInstalled('pdftotext'))('the PDF holds the text, and spells out what its font lacks', async () => {
  const text = await pdfText(reportOn(inCase(subject, { notes: [note('Камера κάμερα 摄像')] })));
  expect(text).toContain('Камера κάμερα \\u{6444}\\u{50cf}');
  expect(text).toContain('TLP:AMBER');
  expect(text).toContain(analysisOf(subject).capture.files[0].sha256);
});

test('the shortest ticket on several findings still has a first step for each', async () => {
  const report = reportOn(subject);
  const [steps] = /== Do first ==.*?\n\n/s.exec(await written(report, 'servicenow'));
  for (const { reference, advice } of findingsOf(report).filter(({ inDetail }) => inDetail)) {
    expect(steps.split('\n').find((line) => line.includes(reference))).toContain(advice.doNow[0]);
  }
});

test('the control system section counts reads and writes', async () => {
  expect(await written(reportOn(subject), 'markdown', { sections: ['scada'] })).toMatch(
    /## Control system\n\n\d+ masters and .* [1-9]\d* writes?/,
  );
});

test('control links stand beside their baseline', async () => {
  const [first, second] = analysisOf(subject).controlLinks;
  const controlLinks = [
    { ...first, baseline: { bytes: 60_000, seconds: 60, pollSeconds: 2 } },
    { ...second, baseline: 'new' },
  ];
  const text = await written(reportOn(changed(subject, { controlLinks })), 'markdown', { sections: ['scada'] });
  expect(text).toMatch(/polled every 5 s \| 1 kB\/s for 1 min, polled every 2 s \|.*not in the baseline/s);
});

test('false positives and safelisted findings are left out with their notes, and counted', async () => {
  const verdicts = [{ findingId: flood.id, verdict: 'false-positive', author: '', time: NOW }];
  const preferences = { ...subject.preferences, safelist: [{ type: 'mitm' }] };
  const report = reportOn({
    ...inCase(subject, { verdicts, notes: [note('load test', 'finding', flood.id)] }),
    preferences,
  });
  const text = await written(report, 'markdown');
  expect(text).toContain('Left out: 1 false positive and 1 safelisted finding.');
  expect(text).not.toMatch(/SYN flood|load test|ARP poisoning/);
});

test('verdicts and the structure of notes are kept', async () => {
  const notes = [note('**Owner** is facilities.\n\n- called\n- `no answer`', 'finding', flood.id)];
  const text = await written(
    reportOn(inCase(subject, { verdicts: confirmed(subject), notes }), { findings: [flood.id] }),
    'jira',
  );
  expect(text).toContain('*Confirmed* by night-shift');
  expect(text).toContain('*Owner* is facilities.\n\n* called\n* {{no answer}}');
});

test('a note that is nested without end is shown as it was typed', async () => {
  const text = `${'- '.repeat(5000)}x`;
  expect(await written(reportOn(inCase(subject, { notes: [note(text)] })), 'html')).toContain(`<p>${text}</p>`);
});

describe('with nothing to report', () => {
  test.each(PEOPLE)('%s says what that does not prove', async (format) => {
    const text = await written(reportOn(changed(subject, { findings: [] })), format);
    expect(text).toContain('No findings in');
    expect(text).toContain('would not show');
  });

  test('traffic that was not understood is never called clean', async () => {
    const health = { ...analysisOf(subject).health, unanalysable: 'The frames are encrypted.' };
    const report = reportOn(changed(subject, { findings: [], health }));
    for (const format of [...PEOPLE, 'json', 'stix', 'misp', 'thehive']) {
      const text = await written(report, format, { sections: [] });
      expect(text).toContain('No verdict');
      expect(text).not.toMatch(/no (findings|alerts)/i);
    }
    for (const format of ['csv', 'ocsf']) await expect(written(report, format)).rejects.toThrow('encrypted');
  });
});

describe('a case with 500 findings and a huge note', () => {
  let report;
  beforeAll(() => {
    const { findings } = analysisOf(subject);
    const many = Array.from({ length: 500 }, (_, at) => ({
      ...findings[at % findings.length],
      id: `finding-${at}`,
      severity: 'high',
    }));
    report = reportOn(inCase(changed(subject, { findings: many }), { notes: [note('ä'.repeat(150_000))] }));
  });

  test.each(['markdown', 'jira', 'adf', 'servicenow'])('fills %s, fits it and says what is missing', async (format) => {
    const { text, shortened } = await renderText(report, format, {});
    expect(shortened).toBe(true);
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(REPORT_FORMATS[format].limit);
    expect(Buffer.byteLength(text)).toBeGreaterThan(0.8 * REPORT_FORMATS[format].limit);
    expect(text).toMatch(/500 alerts.*Do now.*Shortened to fit.*Only in part/s);
    expect(text.split('\n')[0].length).toBeLessThanOrEqual({ servicenow: 160, jira: 254 }[format] ?? Infinity);
    if (format === 'adf') expect(isAdf(JSON.parse(text))).toBe(true);
  });
});

test("ADF is valid by Atlassian's schema", async () => {
  const notes = [note('# Title\n\n1. one\n2.\n\n```\n```\n\n> quote **bold**\n\n---')];
  for (const report of [ticket, reportOn(inCase(subject, { notes })), reportOn(changed(subject, { findings: [] }))]) {
    isAdf(JSON.parse(await written(report, 'adf')));
    expect(isAdf.errors).toBeNull();
  }
  expect(isAdf({ version: 1, type: 'doc', content: [{ type: 'bulletList', content: [] }] })).toBe(false);
});

test('JSON is valid by the published schema, which is up to date', async () => {
  const published = JSON.parse(readFileSync(new URL('../../../docs/report.schema.json', import.meta.url), 'utf8'));
  expect(published, 'Run: gct report --schema > docs/report.schema.json').toEqual(reportJsonSchema());
  const validate = new Ajv2020({ validateFormats: false }).compile(published);
  for (const options of [{}, { pseudonymKey: new Uint8Array(32) }]) {
    validate(
      JSON.parse(
        await written(reportOn(inCase(subject, { verdicts: confirmed(subject), notes: [note('x')] }), options), 'json'),
      ),
    );
    expect(validate.errors).toBeNull();
  }
});
