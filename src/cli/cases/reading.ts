import { isAbsolute } from 'node:path';
import { allCases } from '../../engine/store/cases.ts';
import { findCase, listCases, loadOverview, readCase, readLog, withStore } from '../../engine/store/index.ts';
import { WORKSPACE } from '../../engine/store/log.ts';
import { readPreferences } from '../../engine/store/preferences.ts';
import { searchCases } from '../../engine/store/search.ts';
import { verifyCase, verifyWorkspace } from '../../engine/store/verify.ts';
import { currentAnalyses, foldNoteSaves, outcomeOf } from '../../shared/case-wording.ts';
import type { Verification } from '../../shared/cases.ts';
import { InputError } from '../../shared/errors.ts';
import { formatTime, plural } from '../../shared/format.ts';
import { applyPreferences, type AnalysisView } from '../../shared/safelist.ts';
import { withProgress } from '../progress.ts';
import { answer, printColumns, type OutputOptions } from '../subcommands.ts';
import { exitCodes, printJson } from '../terminal.ts';
import { printCase, shortId } from './printing.ts';

type ListOptions = OutputOptions & { trash?: boolean };

const timeZone = async (): Promise<string> => (await readPreferences()).settings.timeZone;

export async function list(options: ListOptions): Promise<void> {
  const cases = await withStore((store) => listCases(store, { trashed: options.trash }));
  if (options.json || !cases.length) {
    return answer(
      options,
      cases,
      options.trash ? 'The trash is empty.' : 'No cases yet. Start one with: gct analyze FILE --case NAME',
    );
  }
  const zone = await timeZone();
  const rows = cases.map(({ id, status, severity, latest, worst, updatedAt, title }) => [
    shortId(id),
    status,
    severity ?? worst ?? '-',
    latest ? outcomeOf(latest) : '-',
    formatTime(updatedAt, zone),
    title,
  ]);
  printColumns([['ID', 'STATUS', 'SEVERITY', 'LATEST', `CHANGED (${zone})`, 'TITLE'], ...rows], { header: true });
}

export async function show(name: string, options: OutputOptions & { analysis?: string }): Promise<void> {
  const preferences = await readPreferences();
  const { record, views } = await withStore((store) => {
    const record = readCase(store, findCase(store, name).id);
    const { analysis: wanted } = options;
    const entries = wanted
      ? record.analyses.filter(({ id }) => id.startsWith(wanted))
      : currentAnalyses(record.analyses);
    if (wanted && !entries.length) throw new InputError(`"${record.case.title}" has no analysis ${wanted}.`);
    const viewOf = (id: string): AnalysisView => applyPreferences(loadOverview(store, record.case.id, id), preferences);
    return { record, views: new Map(entries.map(({ id }) => [id, viewOf(id)])) };
  });
  if (!options.json) return printCase(record, views, preferences.settings.timeZone);
  const latest = [...views.values()].at(-1);
  printJson({ ...record, analysis: latest?.analysis ?? null, hidden: latest?.hidden ?? [] });
}

export async function search(words: string[], options: ListOptions): Promise<void> {
  const query = words.map((word) => `"${word.replaceAll('"', ' ').trim()}"`).join(' ');
  const hits = await withStore((store) => searchCases(store, query, { trashed: options.trash }));
  const lines = hits.flatMap((hit) => [
    `${shortId(hit.case.id)}  ${hit.case.title}`,
    ...hit.matches.map(({ kind, excerpt }) => `  ${kind.padEnd(8)}${excerpt}`),
  ]);
  answer(options, hits, ...(lines.length ? lines : ['No case matches.']));
}

export async function log(name: string | undefined, options: OutputOptions): Promise<void> {
  const entries = await withStore((store) => readLog(store, name === undefined ? WORKSPACE : findCase(store, name).id));
  if (options.json || !entries.length) return answer(options, entries, 'Nothing is logged outside the cases.');
  const zone = await timeZone();
  const rows = foldNoteSaves(entries).map(({ sequence, saves, time, author, text }) => [
    saves > 1 ? `${sequence - saves + 1}-${sequence}` : `${sequence}`,
    formatTime(time, zone),
    author,
    text,
  ]);
  printColumns([['ENTRY', `TIME (${zone})`, 'WHO', 'WHAT'], ...rows], { header: true });
}

export async function verify(name: string | undefined, options: OutputOptions & { head?: string }): Promise<void> {
  if (name === undefined && options.head) throw new InputError("--head is the hash of one case's log. Name the case.");
  const outcomes = await withProgress((context) =>
    withStore(async (store) => {
      const checked: (Verification & { id: string; title: string })[] = [];
      for (const { id, title } of name === undefined ? allCases(store) : [findCase(store, name)]) {
        checked.push({ id, title, ...(await verifyCase(store, id, { ...context, head: options.head })) });
      }
      if (name === undefined)
        checked.push({ id: WORKSPACE, title: 'The log outside the cases', ...verifyWorkspace(store) });
      return checked;
    }),
  );
  const lines = outcomes.flatMap(({ title, sound, entries, head, problems, captures }) => [
    `${title}: ${sound ? `sound, ${plural(entries, 'log entry', 'log entries')}` : 'FAILED'}`,
    ...problems.map((problem) => `  ${problem}`),
    ...captures.map(
      ({ state, path, name }) =>
        `  capture ${state === 'missing' ? 'not found, so not checked' : state}: ${isAbsolute(path) ? path : name}`,
    ),
    ...(sound && head ? [`  last hash: ${head}`] : []),
  ]);
  answer(options, name === undefined ? outcomes : outcomes[0], ...lines);
  if (outcomes.some(({ sound }) => !sound)) process.exitCode = exitCodes.badInput;
}
