import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { SAMPLE } from '../../../../bench/generator/stories.ts';
import { findingsOf } from '../schema.ts';
import {
  analysed,
  analysisOf,
  changed,
  confirmed,
  findingOf,
  inCase,
  NOW,
  reportOn,
  written,
} from '../testing/subjects.ts';

const UUID = '[0-9a-f]{8}-[0-9a-f]{4}-[45][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}';
const json = async (report, format) => JSON.parse(await written(report, format));

let subject, open, settled;
beforeAll(async () => {
  subject = await analysed(SAMPLE);
  open = reportOn(subject);
  const notes = [{ subject: { kind: 'case', id: '' }, text: 'Owner called.', author: 'night-shift', time: NOW }];
  settled = reportOn(inCase(subject, { verdicts: confirmed(subject), notes }));
});

test('STIX objects have the properties that version 2.1 requires, and every reference resolves', async () => {
  const dated = ['created', 'modified'];
  const required = {
    identity: [...dated, 'name'],
    report: [...dated, 'name', 'published', 'object_refs'],
    'observed-data': [...dated, 'first_observed', 'last_observed', 'number_observed', 'object_refs'],
    'attack-pattern': [...dated, 'name'],
    note: [...dated, 'content', 'object_refs'],
    indicator: [...dated, 'pattern', 'pattern_type', 'valid_from'],
    relationship: [...dated, 'relationship_type', 'source_ref', 'target_ref'],
    'marking-definition': ['created', 'definition_type', 'definition'],
    'ipv4-addr': ['value'],
    'ipv6-addr': ['value'],
    'mac-addr': ['value'],
    'domain-name': ['value'],
    file: ['hashes'],
    'network-traffic': ['protocols'],
  };
  const bundle = await json(settled, 'stix');
  const ids = bundle.objects.map(({ id }) => id);
  expect(bundle).toMatchObject({ type: 'bundle', id: expect.stringMatching(`^bundle--${UUID}$`) });
  expect(new Set(ids).size).toBe(ids.length);
  for (const object of bundle.objects) {
    expect(object).toMatchObject({ spec_version: '2.1', id: expect.stringMatching(`^${object.type}--${UUID}$`) });
    expect(Object.keys(object)).toEqual(expect.arrayContaining(required[object.type]));
    for (const [key, value] of Object.entries(object)) {
      expect([null, [], '']).not.toContainEqual(value);
      if (/_refs?$/.test(key)) expect(ids).toEqual(expect.arrayContaining([value].flat()));
    }
  }
});

test('the objects of a STIX observation are related, and a forged flood comes from a card', async () => {
  const { objects } = await json(settled, 'stix');
  const byId = new Map(objects.map((object) => [object.id, object]));
  for (const { object_refs: refs } of objects.filter(({ type }) => type === 'observed-data')) {
    const [traffic, ...rest] = refs.map((id) => byId.get(id));
    const tied = [traffic.src_ref, traffic.dst_ref, ...rest.map(({ target_ref }) => target_ref)];
    expect(tied).toEqual(expect.arrayContaining(rest.flatMap(({ type, id }) => (type === 'relationship' ? [] : id))));
  }
  const flood = objects.find(({ dst_port }) => dst_port === findingOf(subject, 'syn-flood').service.port);
  expect(flood).toMatchObject({ src_ref: expect.stringMatching(/^mac-addr/), protocols: ['tcp'] });
});

test('OCSF events are Detection Findings with their required attributes', async () => {
  const events = await json(open, 'ocsf');
  expect(events).toHaveLength(findingsOf(open).length);
  expect(new Set(events.map((event) => event.finding_info.uid)).size).toBe(events.length);
  events.forEach((event, at) => {
    const finding = findingsOf(open)[at];
    expect(event).toMatchObject({
      class_uid: 2004,
      category_uid: 2,
      activity_id: 1,
      type_uid: 200401,
      severity_id: { info: 1, low: 2, medium: 3, high: 4, critical: 5 }[finding.severity],
      metadata: { version: '1.3.0', product: { name: 'GCT Workbench', vendor_name: 'GCT Workbench' } },
      finding_info: { title: finding.title },
    });
    expect(Number.isInteger(event.time) && Math.abs(event.time - finding.start * 1000) < 1).toBe(true);
  });
});

test('an OCSF observable stands in the attribute that it names', async () => {
  const addresses = (await json(open, 'ocsf')).flatMap(({ observables, evidences }) =>
    observables.filter(({ name }) => name.startsWith('evidences.')).map((each) => ({ ...each, evidences })),
  );
  expect(addresses.length).toBeGreaterThan(20);
  for (const { name, value, evidences } of addresses) {
    const [, end, field] = name.split('.');
    expect(evidences.map((evidence) => evidence[end]?.[field])).toContain(value);
  }
});

test('a MISP event is unpublished, stays in the organisation, and writes numbers as strings', async () => {
  const { Event: event } = await json(settled, 'misp');
  expect(event).toMatchObject({
    published: false,
    distribution: '0',
    threat_level_id: '1',
    analysis: '0',
    date: '2026-03-02',
    timestamp: `${NOW}`,
  });
  expect(event.uuid).toMatch(new RegExp(UUID));
  expect(event.Tag).toContainEqual({ name: 'tlp:amber' });
  expect(new Set(event.Attribute.map(({ uuid }) => uuid)).size).toBe(event.Attribute.length);
  for (const attribute of event.Attribute) {
    expect(Object.keys(attribute)).toEqual(
      expect.arrayContaining(['uuid', 'type', 'category', 'value', 'to_ids', 'distribution', 'timestamp']),
    );
  }
});

test('a TheHive alert has its required fields, and the same reference when exported again', async () => {
  const alert = await json(open, 'thehive');
  for (const [field, most] of Object.entries({
    type: 32,
    source: 32,
    sourceRef: 128,
    title: 512,
    description: 1_048_576,
  })) {
    expect(alert[field].length).toSatisfy((length) => length > 0 && length <= most);
  }
  expect(alert.severity).toBeGreaterThanOrEqual(3);
  expect(alert.observables.length).toBeGreaterThan(0);
  for (const { dataType } of alert.observables) expect(['ip', 'domain', 'other']).toContain(dataType);
  expect((await json(reportOn(subject, { now: NOW + 60 }), 'thehive')).sourceRef).toBe(alert.sourceRef);
});

test("TheHive's observables are as restricted as the case", async () => {
  const red = inCase(subject);
  red.record.case.tlp = 'red';
  const { tlp, observables } = await json(reportOn(red), 'thehive');
  expect(new Set([tlp, ...observables.map((each) => each.tlp)])).toEqual(new Set([4]));
});

test('an attack over IPv6 is reported with its IPv6 addresses, though the devices go by IPv4 ones', async () => {
  const scanned = await analysed({ attacks: ['ipv6-scan'] });
  const { id, firstFlow } = findingOf(scanned, 'port-scan');
  const report = reportOn(scanned, { findings: [id] });
  expect((await json(report, 'ocsf'))[0].evidences[0]).toMatchObject({
    src_endpoint: { ip: firstFlow.source },
    dst_endpoint: { ip: firstFlow.destination },
  });
  const traffic = (await json(report, 'stix')).objects.find(({ type }) => type === 'network-traffic');
  expect(`${traffic.src_ref} ${traffic.dst_ref}`).toMatch(/^ipv6-addr.* ipv6-addr/);
  expect(await written(report, 'servicenow')).toContain(`Over IPv6: first from ${firstFlow.source}`);
});

test('CSV has a row for each finding, with its filter intact', async () => {
  const rows = parse(await written(open, 'csv'), { columns: true });
  expect(rows.map(({ filter, packets }) => [filter, Number(packets)])).toEqual(
    findingsOf(open).map(({ filter, packets }) => [filter, packets]),
  );
});

describe.each([
  ['stix', ({ objects }) => objects.filter(({ type }) => type === 'indicator').map(({ name }) => name)],
  ['misp', ({ Event }) => Event.Attribute.filter((each) => each.to_ids).map(({ value }) => value)],
  ['thehive', ({ observables }) => observables.filter(({ ioc }) => ioc).map(({ data }) => data)],
])('indicators in %s', (format, indicatorsIn) => {
  const indicators = async (of, kind) =>
    indicatorsIn(
      await json(reportOn(inCase(of, { verdicts: confirmed(of) }), { findings: [findingOf(of, kind).id] }), format),
    );

  test('wait for a verdict', async () => expect(indicatorsIn(await json(open, format))).toEqual([]));

  test('are never a host that is a victim elsewhere in the report', async () => {
    const flood = findingOf(subject, 'syn-flood');
    const both = changed(subject, {
      findings: [flood, { ...flood, id: 'back', sources: flood.targets, targets: flood.sources }],
    });
    expect(indicatorsIn(await json(reportOn(inCase(both, { verdicts: confirmed(both) })), format))).toEqual([]);
  });

  test('are the real sender of a forged flood and the domain of a tunnel', async () => {
    const camera = analysisOf(subject).hosts.find(({ addresses }) => addresses.includes('10.20.0.15'));
    expect((await indicators(subject, 'syn-flood')).sort()).toEqual([...camera.addresses, ...camera.macs].sort());
    expect(await indicators(subject, 'dns-tunnel')).toEqual([findingOf(subject, 'dns-tunnel').domain]);
  });
});
