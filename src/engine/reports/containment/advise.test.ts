import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { SAMPLE } from '../../../../bench/generator/stories.ts';
import { analysed, analysisOf, changed, findingOf, isInstalled, reportOn, scratchFile } from '../testing/subjects.ts';
import { containmentOf } from './advise.ts';
import { nftablesRules } from './nftables.ts';
import { openflowRules } from './openflow.ts';
import { ruleFile } from './rule-file.ts';
import { suricataRules } from './suricata.ts';

let inside, outside;
beforeAll(async () => {
  inside = await analysed(SAMPLE);
  outside = await analysed({ site: 'office', attacks: ['distributed-syn-flood', 'dns-reflection'] });
});

const advise = (subject, kind) => containmentOf(subject.results[0], findingOf(subject, kind).id);
const hostOf = (subject, id) => analysisOf(subject).hosts.find((host) => host.id === id);
const withSources = (subject, kind, sources) =>
  changed(subject, { findings: [{ ...findingOf(subject, kind), sources }] });

test('a forged flood is stopped at the card that sent it, narrowly or altogether', () => {
  const { sources, targets, service } = findingOf(inside, 'syn-flood');
  const sender = sources.map((id) => hostOf(inside, id)).find(({ kind }) => kind === 'device');
  const [narrow, isolate] = advise(inside, 'syn-flood').measures;
  expect(narrow.rules.openflow.split('\n')[0]).toBe(
    `priority=40000,dl_src=${sender.macs[0]},tcp,nw_dst=${hostOf(inside, targets[0]).label},tp_dst=${service.port},tcp_flags=+syn-ack,actions=drop`,
  );
  expect(narrow.rules.suricata).toMatch(/^alert tcp any/m);
  expect(narrow.cuts.flows).toBe(0);
  expect(isolate.rules.openflow).toBe(`priority=40000,dl_src=${sender.macs[0]},actions=drop`);
  expect(isolate.cuts.flows).toBeGreaterThan(0);
  expect(isolate.cuts.packets).toBeLessThan(
    sender.sent.packets + sender.received.packets - findingOf(inside, 'dns-tunnel').packets,
  );
  expect(isolate.account).toMatch(/would also cut \d+ ordinary conversations? .*, with /);
});

test('ARP poisoning blocks the card, not the addresses that it claimed', () => {
  const { targets } = findingOf(inside, 'arp-poisoning');
  const rules = JSON.stringify(advise(inside, 'arp-poisoning').measures.map((measure) => measure.rules));
  expect(rules).toContain('dl_src=');
  for (const { label, macs } of targets.map((id) => hostOf(inside, id)))
    expect(rules).not.toMatch(new RegExp(`${label}\\b|${macs[0]}`));
});

test('a tunnel blocks its domain, not the resolver', () => {
  const [{ rules }] = advise(inside, 'dns-tunnel').measures;
  expect(rules.suricata).toMatch(
    `drop dns any any -> any any (msg:"GCT dns tunnel"; dns.query; dotprefix; content:".${findingOf(inside, 'dns-tunnel').domain}"`,
  );
});

test('floods from many sources are thinned without naming one', () => {
  const [limit] = advise(outside, 'syn-flood').measures;
  const [reflection] = advise(outside, 'reflection').measures;
  expect(limit.rules.nftables).toContain('limit rate over');
  expect(reflection.rules.nftables).toContain('udp sport 53');
  expect(JSON.stringify([limit.rules, reflection.rules])).not.toMatch(/saddr|nw_src|dl_src/);
});

test("a flood's real clients count as ordinary, even where its filter selects them", () => {
  const flood = findingOf(inside, 'syn-flood');
  const crowd = flood.sources.map((id) => hostOf(inside, id)).find(({ members }) => members);
  const hosts = analysisOf(inside).hosts.map((host) =>
    host === crowd ? { ...host, members: { ...host.members, sender: null } } : host,
  );
  const selector = [{ kind: 'ip', destinations: [hostOf(inside, flood.targets[0]).label] }];
  const findings = [{ ...flood, sources: [crowd.id], selector, service: { protocol: 'tcp', port: null, name: null } }];
  const [{ cuts, account }] = advise(changed(inside, { hosts, findings }), 'syn-flood').measures;
  expect(cuts.flows).toSatisfy((flows) => flows > 0 && flows < crowd.members.count / 10);
  expect(account).toContain('SMB');
});

test('the gateway is never blocked', () => {
  const { measures, remarks } = advise(
    withSources(inside, 'arp-poisoning', analysisOf(inside).network.gateways),
    'arp-poisoning',
  );
  expect(measures).toEqual([]);
  expect(remarks[0]).toContain('is the gateway');
});

test.each([
  ['master', 'SCADA master'],
  ['outstation', 'PLC'],
])('cutting off a %s comes with a warning', (end, words) => {
  const { measures } = advise(
    withSources(inside, 'arp-poisoning', [analysisOf(inside).controlLinks[0][end]]),
    'arp-poisoning',
  );
  expect(measures[0].warnings[0]).toContain(words);
});

describe('the real parsers', () => {
  const both = ['192.0.2.1', '192.0.2.2', '2001:db8::1'];
  const senders = [
    { macs: ['02:00:00:00:00:01', '02:00:00:00:00:02'], sources: both },
    { macs: ['02:00:00:00:00:01'], forges: true },
    { sources: both },
    {},
  ];
  const services = [
    {},
    { protocol: 'icmp' },
    { protocol: 'udp' },
    { protocol: 'udp', sourcePort: 53 },
    { protocol: 'tcp', destinationPort: 80, synOnly: true },
  ];
  const blocks = [
    ...senders.flatMap((sender) =>
      services.flatMap((service) => [
        { ...sender, ...service },
        { ...sender, ...service, destinations: ['198.51.100.1', '2001:db8::2'] },
      ]),
    ),
    { destinations: both, protocol: 'tcp', synOnly: true, rate: 100 },
    { domain: 'a";|b\\ ü.example' },
  ].filter((block) => block.macs || block.sources || block.destinations || block.domain);

  const suricata = ['-T', '-c', scratchFile('suricata.yaml'), '-l', scratchFile('.'), '-S'];
  beforeAll(() => writeFileSync(suricata[2], '%YAML 1.1\n---\nmpm-algo: ac\nstats:\n  enabled: no\n'));

  for (const [language, write, program, options] of [
    ['openflow', openflowRules, 'ovs-ofctl', ['parse-flows']],
    ['nftables', nftablesRules, 'nft', ['-c', '-f']],
    ['suricata', suricataRules, 'suricata', suricata],
  ]) {
    // Even to check a file, nft needs the right to administer the network.
    const usable =
      isInstalled(program) && (program !== 'nft' || spawnSync('nft', ['-c', 'add table inet gct']).status === 0);
    const check = (rules) => {
      writeFileSync(scratchFile('rules'), `${rules}\n`);
      const { status, stdout, stderr } = spawnSync(program, [...options, scratchFile('rules')], { encoding: 'utf8' });
      return status === 0 ? 'accepted' : stdout + stderr;
    };

    test.skipIf(!usable)(`${program} accepts every shape of rule, and refuses a broken one`, () => {
      const shapes = new Set(blocks.map((block) => write(block, 'test').join('\n')));
      expect(check([...shapes].join('\n'))).toBe('accepted');
      for (const subject of [inside, outside])
        expect(check(ruleFile(reportOn(subject), language, subject === inside))).toBe('accepted');
      expect(check('drop tcp nonsense -> (')).not.toBe('accepted');
    });
  }
});
