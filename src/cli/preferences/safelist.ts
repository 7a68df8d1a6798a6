import { findCase, loadOverview, withStore, type Store } from '../../engine/store/index.ts';
import { readPreferences } from '../../engine/store/preferences.ts';
import { addRule, removeRule } from '../../engine/store/safelist-edits.ts';
import { formatDate } from '../../shared/format.ts';
import { applyPreferences, describeRule, type RuleDraft } from '../../shared/safelist.ts';
import { answer, type OutputOptions } from '../subcommands.ts';

type CaseOptions = OutputOptions & { case?: string };

const caseIdOf = (store: Store, name?: string): string | undefined =>
  name === undefined ? undefined : findCase(store, name).id;

export async function list(options: CaseOptions): Promise<void> {
  const preferences = await readPreferences();
  const { case: name } = options;
  const analysis =
    name === undefined ? null : await withStore((store) => loadOverview(store, findCase(store, name).id));
  const hidden = analysis && applyPreferences(analysis, preferences).hidden;
  const rules = preferences.safelist.map((rule) => ({
    ...rule,
    hides: hidden?.filter((each) => each.rule === rule).map(({ finding: { id, title } }) => ({ id, title })),
  }));
  const lines = rules.flatMap((rule) => [
    `${rule.id}  ${describeRule(rule)}`,
    `  ${rule.reason} (${rule.author}, ${formatDate(rule.time, preferences.settings.timeZone)})`,
    ...(rule.hides ?? []).map(({ title }) => `  hides: ${title}`),
  ]);
  answer(options, rules, ...(lines.length ? lines : ['Nothing is safelisted.']));
}

export async function add({ json, case: name, ...draft }: CaseOptions & RuleDraft): Promise<void> {
  const rule = await withStore((store) => addRule(store, draft, caseIdOf(store, name)));
  answer({ json }, rule, `Safelisted: ${describeRule(rule)}. Undo with: gct safelist remove ${rule.id}`);
}

export async function remove(id: string, options: CaseOptions): Promise<void> {
  const rule = await withStore((store) => removeRule(store, id, caseIdOf(store, options.case)));
  answer(options, rule, `No longer safelisted: ${describeRule(rule)}.`);
}
