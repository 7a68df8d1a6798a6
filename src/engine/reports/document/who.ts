import type { Host } from '../../../shared/analysis.ts';
import { formatList } from '../../../shared/format.ts';
import type { Party, ReportFinding, ReportHost } from '../schema.ts';
import { inSentence } from '../strings.ts';
import { PRIORITY } from './priorities.ts';
import { code, rows, strong, type Block, type Line } from './tree.ts';

const PART_LABELS: Record<Party['part'], string> = {
  sender: 'Sender',
  forged: 'Forged sources',
  crowd: 'Sources',
  reflector: 'Reflectors, not attackers',
  endpoint: 'Outside endpoint',
  target: 'Target',
  gateway: 'Gateway, not the sender',
  client: 'Possibly affected user',
};
const LISTED_PER_PART = 8;
const IDENTITY_SENTENCES = 3;

/** A tunnel's queries go to a resolver, which is not what is attacked. */
const labelOf = (part: Party['part'], { kind }: ReportFinding): string =>
  part === 'target' && kind === 'dns-tunnel' ? 'DNS server asked' : PART_LABELS[part];

export function whoTable(finding: ReportFinding, hosts: ReadonlyMap<string, ReportHost>): Block {
  const items = [...Map.groupBy(finding.parties, (party) => party.part)].flatMap(([part, parties]) => {
    const role = [strong(labelOf(part, finding))];
    const all = parties.flatMap(({ host }) => hosts.get(host) ?? []);
    const known = new Set(
      all.filter((host) => host.macs.length || host.criticality || howWeKnow(host, part)).slice(0, LISTED_PER_PART),
    );
    const cells = [...known].map((host) => [role, describeHost(host), describeCard(host), howWeKnow(host, part)]);
    // Hosts of which only the address is known share a row.
    const rest = all.flatMap((host) => (known.has(host) ? [] : host.label));
    if (rest.length) cells.push([role, formatList(rest, LISTED_PER_PART), '', '']);
    return rows(cells, PRIORITY.who + (part === 'gateway' || part === 'client' ? 16 : 0), 6);
  });
  return {
    kind: 'table',
    head: ['Role', 'Host', 'MAC (vendor)', 'How we know'],
    widths: [0.14, 0.22, 0.23, 0.41],
    items,
  };
}

function describeHost({ label, names, addresses, members, criticality }: ReportHost): string {
  const others = members ? [] : addresses.filter((address) => address !== label.split('@')[0]);
  return [
    names.length ? `${label} (${names[0].name})` : label,
    others.length && `also ${formatList(others, 2)}`,
    criticality && criticality !== 'normal' && `criticality: ${criticality}`,
  ]
    .filter(Boolean)
    .join('; ');
}

function describeCard({ macs, vendor }: Host): Line {
  return macs.length ? [code(macs[0]), vendor ? ` (${vendor})` : ''] : [];
}

function howWeKnow({ identity, roles, names }: Host, part: Party['part']): string {
  const sentence = (text: string): string => text.replace(/\.?$/, '.');
  return [
    ...identity.slice(0, IDENTITY_SENTENCES),
    ...(identity.length
      ? []
      : names.slice(0, 1).map(({ source, frame }) => `Name from ${source}${frame ? ` in frame ${frame}` : ''}`)),
    ...roles.slice(0, 1).map(({ role, evidence }) => `Likely ${role}: ${inSentence(evidence)}`),
    ...(part === 'client' ? ['Was using the target during the attack'] : []),
  ]
    .map(sentence)
    .join(' ');
}
