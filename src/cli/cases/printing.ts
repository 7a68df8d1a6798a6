import { captureNames, outcomeOf } from '../../shared/case-wording.ts';
import type { CaseRecord, NoteSubject } from '../../shared/cases.ts';
import { formatBytes, formatZonedTime, hostTitle, plural } from '../../shared/format.ts';
import type { AnalysisView } from '../../shared/safelist.ts';
import { printColumns, printHeading } from '../subcommands.ts';
import { paint, print, terminalSafe } from '../terminal.ts';

export const shortId = (id: string): string => id.slice(0, 8);

export function printNote(text: string): void {
  for (const line of text.split(/\r?\n/)) print(line.split('\t').map(terminalSafe).join('\t'));
}

function titleOf({ kind, id }: NoteSubject, view: AnalysisView | undefined): string {
  if (kind === 'case') return 'the case';
  const host = view?.analysis.hosts.find((each) => each.id === id);
  if (kind === 'host') return host ? hostTitle(host) : id;
  return `"${view?.analysis.findings.find((finding) => finding.id === id)?.title ?? id}"`;
}

export function printCase(record: CaseRecord, view: AnalysisView | undefined, zone: string): void {
  const { id, title, status, severity, assignee, tags, ticket, tlp, createdAt, trashedAt } = record.case;
  print(paint('bold', terminalSafe(title)));
  const fields = {
    Id: id,
    Status: trashedAt === null ? status : `${status}, in the trash`,
    Severity: severity ?? record.analyses[0]?.severity ?? '',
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
  }

  if (view) {
    const verdicts = new Map(record.verdicts.map(({ findingId, verdict }) => [findingId, verdict]));
    const { findings, health } = view.analysis;
    printHeading(
      `${health.unanalysable && !findings.length ? 'Not judged' : plural(findings.length, 'finding')}${view.hidden.length ? `, and ${view.hidden.length} hidden by the safelist or the sensitivity` : ''}`,
    );
    if (health.unanalysable) print(terminalSafe(health.unanalysable));
    printColumns(
      findings.map((finding) => [finding.id, finding.severity, verdicts.get(finding.id) ?? '-', finding.title]),
    );
  }

  for (const { subject, text, author, time } of record.notes) {
    printHeading(`Note on ${titleOf(subject, view)} (${author}, ${formatZonedTime(time, zone)})`);
    printNote(text);
  }
  if (record.pins.length) printHeading('Pinned evidence');
  printColumns(record.pins.map((pin) => [pin.view, pin.title]));
}
