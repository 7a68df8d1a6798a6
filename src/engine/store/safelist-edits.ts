// The safelist is a file, so that reading it needs no database. Changes are made under the database's write lock,
// which keeps two processes from losing each other's rules.
import { randomUUID } from 'node:crypto';
import { InputError } from '../../shared/errors.ts';
import { ruleDraftSchema } from '../../shared/safelist-schema.ts';
import { describeRule, type RuleDraft, type SafelistRule } from '../../shared/safelist.ts';
import { getCase } from './cases.ts';
import { writing, type Store } from './database.ts';
import { logEvent, WORKSPACE } from './log.ts';
import { readSafelist, writeSafelist } from './safelist-file.ts';
import { validated } from '../validate.ts';

/** The change is logged in the workspace, and in the case in which it was made, if any. */
export function addRule(store: Store, draft: RuleDraft, caseId?: string): SafelistRule {
  const checked = validated(ruleDraftSchema, draft, () => 'Not added');
  const rule = { id: randomUUID().slice(0, 8), ...checked, author: store.author, time: store.now() };
  return writing(store, () => {
    const rules = readSafelist();
    const same = rules.find((other) => describeRule(other) === describeRule(rule));
    if (same) throw new InputError(`The safelist already has this rule, with the reason "${same.reason}".`);
    logChange(store, caseId, `Safelisted: ${describeRule(rule)}. Reason: ${rule.reason}`);
    writeSafelist([...rules, rule]);
    return rule;
  });
}

export function removeRule(store: Store, ruleId: string, caseId?: string): SafelistRule {
  return writing(store, () => {
    const rules = readSafelist();
    const rule = rules.find(({ id }) => id === ruleId);
    if (!rule) throw new InputError(`The safelist has no rule "${ruleId}". "gct safelist list" shows the ids.`);
    logChange(store, caseId, `Took off the safelist: ${describeRule(rule)}. Its reason was: ${rule.reason}`);
    writeSafelist(rules.filter((other) => other !== rule));
    return rule;
  });
}

/** Puts back rules as they were, after a removal or from a backup. Returns how many were missing. */
export function restoreRules(store: Store, restored: SafelistRule[], caseId?: string): number {
  return writing(store, () => {
    const rules = readSafelist();
    const present = new Set(rules.flatMap((rule) => [rule.id, describeRule(rule)]));
    const missing = restored.filter((rule) => !present.has(rule.id) && !present.has(describeRule(rule)));
    for (const rule of missing)
      logChange(store, caseId, `Safelisted again: ${describeRule(rule)}. Reason: ${rule.reason}`);
    if (missing.length) writeSafelist([...rules, ...missing].sort((first, second) => first.time - second.time));
    return missing.length;
  });
}

function logChange(store: Store, caseId: string | undefined, text: string): void {
  logEvent(store, WORKSPACE, 'safelist', text);
  if (caseId) logEvent(store, getCase(store, caseId).id, 'safelist', text);
}
