import type { Finding, KillChain } from '../../shared/analysis.ts';
import { isAlert, type AttackType } from '../../shared/attack-types.ts';

type Stage = KillChain['steps'][number]['stage'];

const STAGES: Record<AttackType, Stage> = {
  scan: 'reconnaissance',
  'brute-force': 'access',
  mitm: 'access',
  'unusual-flow': 'access',
  botnet: 'control',
  exfiltration: 'exfiltration',
  'protocol-abuse': 'impact',
  dos: 'impact',
};

const stageOf = ({ kind, type }: Finding): Stage => (kind === 'control-enumeration' ? 'reconnaissance' : STAGES[type]);

/** For each host with alerts at more than one stage, those alerts in order of time. */
export function killChainsOf(findings: Finding[]): KillChain[] {
  const byHost = Map.groupBy(
    findings.filter(isAlert).flatMap((finding) => finding.sources.map((host) => ({ host, finding }))),
    ({ host }) => host,
  );
  return [...byHost]
    .map(([host, own]) => ({
      host,
      steps: own
        .sort((a, b) => a.finding.start - b.finding.start)
        .map(({ finding }) => ({ stage: stageOf(finding), finding: finding.id })),
    }))
    .filter(({ steps }) => new Set(steps.map(({ stage }) => stage)).size > 1)
    .sort((a, b) => b.steps.length - a.steps.length);
}
