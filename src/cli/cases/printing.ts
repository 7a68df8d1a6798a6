import { captureNames, outcomeOf, worstSeverity } from '../../shared/case-wording.ts';
import type { CaseRecord, NoteSubject } from '../../shared/cases.ts';
import { formatBytes, formatZonedTime, hostTitle, plural } from '../../shared/format.ts';
import type { AnalysisView } from '../../shared/safelist.ts';
import { printColumns, printHeading } from '../subcommands.ts';
import { paint, print, terminalSafe } from '../terminal.ts';

export const shortId = (id: string): string => id.slice(0, 8);

export function printNote(text: string): void {
  for (const line of text.split(/\r?\n/)) print(line.split('\t').map(terminalSafe).join('\t'));
}

function titleOf({ kind, id }: NoteSubject, views: AnalysisView[]): string {
  if (kind === 'case') return 'the case';
  const host = views.flatMap(({ analysis }) => analysis.hosts).find((each) => each.id === id);
  if (kind === 'host') return host ? hostTitle(host) : id;
  return `"${views.flatMap(({ analysis }) => analysis.findings).find((each) => each.id === id)?.title ?? id}"`;
}

function printFindings({ analysis: { findings, health }, hidden }: AnalysisView, { verdicts }: CaseRecord): void {
  const given = new Map(verdicts.map(({ findingId, verdict }) => [findingId, verdict]));
  if (health.unanalysable) print(terminalSafe(health.unanalysable));
  if (hidden.length)
    print(`${plural(findings.length, 'finding')}, and ${hidden.length} hidden by the safelist or the sensitivity`);
  printColumns(findings.map(({ id, severity, title }) => [id, severity, given.get(id) ?? '-', title]));
}

/** `views` holds, by id, the analyses whose findings are listed. */
export function printCase(record: CaseRecord, views: Map<string, AnalysisView>, zone: string): void {
  const { id, title, status, severity, assignee, tags, ticket, tlp, createdAt, trashedAt } = record.case;
  print(paint('bold', terminalSafe(title)));
  const fields = {
    Id: id,
    Status: trashedAt === null ? status : `${status}, in the trash`,
    Severity: severity ?? worstSeverity(record.analyses) ?? '',
    Assignee: assignee,
    Ticket: ticket,
    Tags: tags.join(', '),
    Sharing: `TLP:${tlp.toUpperCase()}`,
    Created: formatZonedTime(createdAt, zone),
  };
  printColumns(Object.entries(fields).filter(([, value]) => value));

  for (const entry of record.analyses) {
    printHeading(`Analysis ${shortId(entry.id)} of ${captureNames(entry)}`);
    print(
      terminalSafe(
        `${formatZonedTime(entry.time, zone)}, model ${entry.model}, ${plural(entry.packets, 'packet')}, ${outcomeOf(entry)}`,
      ),
    );
    printColumns(entry.captures.map(({ path, size, sha256 }) => [path, formatBytes(size), `SHA-256 ${sha256}`]));
    const view = views.get(entry.id);
    if (view) printFindings(view, record);
  }

  for (const { subject, text, author, time } of record.notes) {
    printHeading(`Note on ${titleOf(subject, [...views.values()])} (${author}, ${formatZonedTime(time, zone)})`);
    printNote(text);
  }
  if (record.pins.length) printHeading('Pinned evidence');
  printColumns(record.pins.map((pin) => [pin.view, pin.title]));
}
