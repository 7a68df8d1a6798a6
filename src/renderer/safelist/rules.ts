import type { Finding, Host } from '../../shared/analysis.ts';
import { describeRule, type RuleDraft, type SafelistRule } from '../../shared/safelist.ts';
import { call } from '../ipc.ts';
import { usePreferences } from '../stores/preferences.ts';
import { useWorkspace } from '../stores/workspace.ts';
import { toast } from '../ui/index.ts';

const inOpenCase = (): { caseId?: string } => ({ caseId: useWorkspace().caseId ?? undefined });

async function applying<Result>(change: Promise<Result>): Promise<Result> {
  const result = await change;
  await usePreferences().load();
  return result;
}

const remove = (rule: SafelistRule): Promise<SafelistRule> =>
  applying(call('safelist.remove', { ...inOpenCase(), ruleId: rule.id }));

export async function addRule(draft: RuleDraft): Promise<void> {
  const rule = await applying(call('safelist.add', { ...inOpenCase(), draft }));
  toast(`Safelisted: ${describeRule(rule)}`, { undo: () => remove(rule) });
}

export async function removeRule(rule: SafelistRule): Promise<void> {
  await remove(rule);
  toast('Rule removed', { undo: () => applying(call('safelist.restore', { ...inOpenCase(), rule })) });
}

function partyOf(host: Host | undefined): Partial<RuleDraft> {
  if (host?.members) return host.members.prefix && !host.members.forged ? { range: host.members.prefix } : {};
  return { device: host?.addresses[0] ?? host?.macs[0] };
}

/** The narrowest rule that hides this finding, or what this host does. */
export function suggestRule(hosts: Map<string, Host>, finding?: Finding, host?: Host): Partial<RuleDraft> {
  if (!finding) return partyOf(host);
  const sources = finding.sources.flatMap((id) => hosts.get(id) ?? []).filter(({ members }) => !members?.forged);
  const { type, domain, service } = finding;
  return {
    ...(sources.length === 1 ? partyOf(sources[0]) : {}),
    type,
    domain: domain ?? undefined,
    service: service?.port == null ? undefined : `${service.protocol}/${service.port}`,
  };
}
