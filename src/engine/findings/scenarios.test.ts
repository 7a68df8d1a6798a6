import { describe, expect, test } from 'vitest';
import { ATTACK_NAMES, ATTACKS } from '../../../bench/generator/attacks/index.ts';
import { labelledScenarios } from '../../../bench/generator/labelled-set.ts';
import { writeScenario } from '../../../bench/generator/scenario.ts';
import { SAMPLE } from '../../../bench/generator/stories.ts';
import { countFrames, hasTshark, scratchFiles } from '../../../bench/generator/testing.ts';
import { isAlert } from '../../shared/attack-types.ts';
import { analyzeCapture } from '../jobs/analyze.ts';
import { trainModel } from '../jobs/train-model.ts';
import { resolveModel } from '../model/library.ts';

const path = scratchFiles()('scenario.pcap');
const scenarios = labelledScenarios(1);
const attacks = scenarios.filter(([, { attacks }]) => attacks);

const isOneOf = (host, addresses) => [...host.addresses, ...host.macs].some((address) => addresses.includes(address));

async function analyze(scenario, options) {
  const label = writeScenario(path, scenario);
  const { analysis } = await analyzeCapture([path], options);
  const hosts = (ids) => ids.map((id) => analysis.hosts.find((host) => host.id === id));
  const findings = analysis.findings.map((each) => ({
    ...each,
    sources: hosts(each.sources),
    targets: hosts(each.targets),
  }));
  return { label, analysis, findings, alerts: findings.filter(isAlert) };
}

const isAttacker = (host, { attackers, sender, crowd }) =>
  isOneOf(host, [...attackers, sender]) || (crowd && host.kind === 'crowd');

function expectNamed(alerts, attack) {
  const types = [attack.type, ...(attack.alsoAccept ?? [])];
  const named = alerts.filter(
    ({ type, sources }) => types.includes(type) && sources.some((host) => isAttacker(host, attack)),
  );
  expect(
    named.length,
    `${attack.name} among [${alerts.map(({ kind, title }) => `${kind}: ${title}`)}]`,
  ).toBeGreaterThan(0);
  if (attack.sender)
    expect(named.flatMap(({ sources }) => sources.flatMap(({ macs }) => macs))).toContain(attack.sender);
  if (attack.victims.some((victim) => victim.includes('/'))) return;
  const targets = named.flatMap(({ targets }) => targets);
  expect(
    targets.some((host) => isOneOf(host, attack.victims)),
    `${attack.victims} among [${targets.map(({ label }) => label)}]`,
  ).toBe(true);
}

function expectNobodyElseAccused(alerts, label) {
  const accuses = ({ sources }) => sources.some((host) => !label.attacks.some((attack) => isAttacker(host, attack)));
  expect(alerts.filter(accuses).map(({ title }) => title)).toEqual([]);
}

test.each(scenarios.filter(([, { attacks }]) => !attacks))('%s raises no alert', async (_name, scenario) => {
  const { alerts } = await analyze(scenario);
  expect(alerts.map(({ title }) => title)).toEqual([]);
});

test.each(attacks)('%s is named, with its source and target', async (_name, scenario) => {
  const { label, findings, alerts } = await analyze(scenario);
  const [attack] = label.attacks;
  // What only the model finds is a lead, and never an alert.
  expectNamed(attack.kind === 'unusual-host' ? findings : alerts, attack);
  expectNobodyElseAccused(alerts, label);
});

test('a baseline of the site shows the attacks that one capture cannot', async () => {
  const site = { site: 'building', seconds: 600 };
  writeScenario(path, site);
  await trainModel({ name: 'building', captures: [path], epochs: 2 });
  for (const name of ATTACK_NAMES.filter((each) => ATTACKS[each].needsBaseline)) {
    const { label, findings } = await analyze({ ...site, attacks: [name] }, { modelPath: resolveModel('building') });
    expectNamed(
      findings.filter(({ kind, severity }) => kind !== 'unusual-host' && severity !== 'info'),
      { ...label.attacks[0], alsoAccept: ['unusual-flow'] },
    );
  }
});

test('the sample tells its whole story', async () => {
  const { label, analysis, alerts } = await analyze(SAMPLE);
  for (const attack of label.attacks) expectNamed(alerts, attack);
  expectNobodyElseAccused(alerts, label);
  expect(alerts).toHaveLength(label.attacks.length);
  const camera = analysis.hosts.find(({ names }) => names[0]?.name === 'lobby-camera');
  const stages = analysis.killChains.find(({ host }) => host === camera.id).steps.map(({ stage }) => stage);
  expect(stages).toEqual(['reconnaissance', 'access', 'exfiltration', 'impact']);
});

describe.skipIf(!hasTshark)('in Wireshark', () => {
  // Starting tshark is slow, so one attack stands for each kind.
  const oneOfEachKind = [...new Map(attacks.toReversed().map((entry) => [ATTACKS[entry[0]].kind, entry])).values()];

  test.each(oneOfEachKind)('each filter of %s selects as many frames as its finding says', async (_name, scenario) => {
    const { findings } = (await analyze({ ...scenario, seconds: undefined })).analysis;
    expect(findings).not.toEqual([]);
    expect(
      countFrames(
        path,
        findings.map(({ filter }) => filter),
      ),
    ).toEqual(findings.map(({ packets }) => packets));
  });
});
