// STIX 2.1: https://docs.oasis-open.org/cti/stix/v2.1/os/stix-v2.1-os.html
import { v4 as randomUuid, v5 as uuidFromName } from 'uuid';
import type { Tlp } from '../../../shared/case-terms.ts';
import { technique } from '../../../shared/techniques.ts';
import type { Observable, Report, ReportFinding } from '../schema.ts';
import { isoTime, jsonText } from '../strings.ts';
import { techniqueIds } from './observables.ts';

type StixObject = { id: string } & Record<string, unknown>;

/** The specification's namespace for the ids of observables. */
const OBSERVABLE_NAMESPACE = '00abedb4-aa42-466c-9c01-fed23315a9b7';
const OBSERVABLE_TYPES = { ipv4: 'ipv4-addr', ipv6: 'ipv6-addr', mac: 'mac-addr', domain: 'domain-name' };
/** The specification's "None, Low, Med, High" scale. */
const CONFIDENCE = { low: 15, medium: 50, high: 85 };
const MAX_OBSERVED = 999_999_999;

/** STIX 2.1 predefines only TLP 1.0. It has no AMBER+STRICT, so that takes the next stricter marking. */
const RED = ['red', '5e57c739-391a-4eb3-b6be-7d15ca92d5ed'];
const MARKINGS: Record<Tlp, string[]> = {
  clear: ['white', '613f2e26-407d-48c7-9eca-b8e91df99dc9'],
  green: ['green', '34098fce-860f-48ae-8e50-ebd3cc5e41da'],
  amber: ['amber', 'f88d31f6-486f-44da-b317-01333bde0b82'],
  'amber+strict': RED,
  red: RED,
};

function markingOf(label: Tlp): StixObject {
  const [tlp, uuid] = MARKINGS[label];
  const identity = { type: 'marking-definition', spec_version: '2.1', id: `marking-definition--${uuid}` };
  return {
    ...identity,
    created: '2017-01-20T00:00:00.000Z',
    definition_type: 'tlp',
    name: `TLP:${tlp.toUpperCase()}`,
    definition: { tlp },
  };
}

/** Where source addresses were forged, only the sender's card is the source of the traffic. */
function endsOf({ observables, parties }: ReportFinding): (Observable | undefined)[] {
  const isForged = parties.some(({ part }) => part === 'forged');
  const addresses = observables.filter(({ form }) => form !== 'domain');
  return [
    addresses.find(({ part, form }) => part === 'sender' && (!isForged || form === 'mac')),
    addresses.find(({ part }) => part !== 'sender'),
  ];
}

export function toStix(report: Report): string {
  const objects = new Map<string, StixObject>();
  const add = (object: StixObject): string => (objects.set(object.id, object), object.id);
  const now = isoTime(report.generatedAt);
  const marking = report.case && { object_marking_refs: [add(markingOf(report.case.tlp))] };
  const make = (type: string, properties: object): string =>
    add({
      type,
      spec_version: '2.1',
      id: `${type}--${randomUuid()}`,
      created: now,
      modified: now,
      ...marking,
      ...properties,
    });
  const author = make('identity', {
    name: report.organisation || report.generator.product,
    identity_class: report.organisation ? 'organization' : 'system',
  });
  const authored = (type: string, properties: object): string => make(type, { created_by_ref: author, ...properties });
  const observable = (type: string, identifying: object, rest: object = {}): string =>
    add({
      type,
      spec_version: '2.1',
      id: `${type}--${uuidFromName(JSON.stringify(identifying), OBSERVABLE_NAMESPACE)}`,
      ...identifying,
      ...rest,
      ...marking,
    });

  const patterns = new Map(
    techniqueIds(report)
      .map(technique)
      .map(({ id, name, url }) => [
        id,
        authored('attack-pattern', {
          name,
          external_references: [{ source_name: 'mitre-attack', external_id: id, url }],
        }),
      ]),
  );
  const relate = (source: string, relationship: string, target: string): string =>
    authored('relationship', { relationship_type: relationship, source_ref: source, target_ref: target });
  const indicate = (finding: ReportFinding, { form, value }: Observable, observed: string): void => {
    const indicator = authored('indicator', {
      name: value,
      description: finding.title,
      indicator_types: ['malicious-activity'],
      pattern_type: 'stix',
      pattern: `[${OBSERVABLE_TYPES[form]}:value = '${value}']`,
      valid_from: isoTime(finding.start),
    });
    relate(indicator, 'based-on', observed);
    for (const id of finding.techniques) relate(indicator, 'indicates', patterns.get(id)!);
  };
  /** The objects of one observation must be related to each other. Here the traffic is what relates them. */
  const observe = (finding: ReportFinding): string[] => {
    const refer = (each?: Observable): string | undefined =>
      each && observable(OBSERVABLE_TYPES[each.form], { value: each.value });
    const seen = [...new Set(finding.observables.flatMap((each) => refer(each) ?? []))];
    const [source, destination] = endsOf(finding).map(refer);
    if (!source && !destination) return seen;
    const { service, kind, start, end } = finding;
    // In alphabetical order, since the id is made from canonical JSON.
    const identifying = {
      dst_port: kind === 'reflection' ? undefined : (service?.port ?? undefined),
      dst_ref: destination,
      end: isoTime(end),
      protocols: [service?.protocol ?? 'ip'],
      src_ref: source,
      start: isoTime(start),
    };
    const traffic = observable('network-traffic', identifying, { is_active: false });
    const others = seen.filter((id) => id !== source && id !== destination);
    return [traffic, ...seen, ...others.map((id) => relate(traffic, 'related-to', id))];
  };

  const observations = new Map<string, string>();
  for (const { capture, findings } of report.analyses) {
    const files = capture.files.map(({ name, sha256, size }) =>
      observable('file', { hashes: { 'SHA-256': sha256 }, name }, { size }),
    );
    for (const finding of findings) {
      const seen = observe(finding);
      const observed = authored('observed-data', {
        first_observed: isoTime(finding.start),
        last_observed: isoTime(finding.end),
        number_observed: Math.min(Math.max(1, finding.packets), MAX_OBSERVED),
        object_refs: seen.length ? seen : files.slice(0, 1),
      });
      observations.set(finding.id, observed);
      const roles = finding.observables.map(({ part, value }) => `${part} ${value}`).join(', ');
      authored('note', {
        abstract: finding.title,
        content: [
          finding.summary,
          ...finding.evidence,
          ...finding.impact,
          `Parties: ${roles || 'none'}.`,
          `Filter: ${finding.filter}`,
        ].join('\n'),
        labels: [finding.type, `severity:${finding.severity}`],
        confidence: CONFIDENCE[finding.confidence],
        object_refs: [observed, ...finding.techniques.map((id) => patterns.get(id))],
      });
      for (const each of finding.observables) if (each.indicator) indicate(finding, each, observed);
    }
  }
  const contents = [...objects.keys()].filter((id) => !id.startsWith('marking-definition'));
  const whole = authored('report', {
    name: report.title,
    description: report.summary.join(' '),
    report_types: ['observed-data'],
    published: now,
    object_refs: contents,
  });
  for (const { subject, text, author: writer } of report.notes) {
    const note = authored('note', {
      content: text,
      ...(writer && { authors: [writer] }),
      object_refs: [observations.get(subject.id) ?? whole],
    });
    contents.push(note);
  }
  return jsonText({ type: 'bundle', id: `bundle--${randomUuid()}`, objects: [...objects.values()] });
}
