import { expect, test } from 'vitest';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { scratchFiles } from '../../../bench/generator/testing.ts';
import { applyPreferences } from '../../shared/safelist.ts';
import { DEFAULT_SETTINGS } from '../../shared/settings.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { scopeOf } from '../queries/scope.ts';
import { chooseFindings } from '../reports/choose-findings.ts';
import { containmentOf } from '../reports/containment/advise.ts';

const path = scratchFiles()('office.pcap');

test('a higher sensitivity gives each newly flagged host a finding, in the same analysis', async () => {
  writeScenario(path, { site: 'office', seconds: 200 });
  const result = await analyzeCapture([path]);
  const preferences = (sensitivity) => ({ settings: { ...DEFAULT_SETTINGS, sensitivity }, safelist: [] });
  const unusual = (findings) => findings.filter(({ kind }) => kind === 'unusual-host');
  expect(unusual(result.analysis.findings)).toEqual([]);
  expect(unusual(applyPreferences(result.analysis, preferences(1)).analysis.findings)).toEqual([]);

  const { hosts, findings, model } = applyPreferences(result.analysis, preferences(3)).analysis;
  const risen = unusual(findings);
  expect(risen.length).toBeGreaterThan(0);
  expect(risen.flatMap(({ sources }) => sources).sort()).toEqual(
    hosts
      .filter(({ flagged }) => flagged)
      .map(({ id }) => id)
      .sort(),
  );
  expect(unusual(scopeOf(result, { hiddenFindings: [], threshold: model.threshold }).findings)).toEqual(risen);
  expect(() => containmentOf(result, risen[0].id)).not.toThrow();

  const reported = (sensitivity) => JSON.stringify(chooseFindings([result], preferences(sensitivity), new Map()));
  expect(reported(3)).toContain(risen[0].id);
  expect(reported(1)).not.toContain(risen[0].id);
});
