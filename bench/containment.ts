// Checks the rules suggested for each capture with the real parsers, which apply nothing: node bench/containment.ts FILE...
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { subjectOfCaptures } from '../src/engine/jobs/export.ts';
import { buildReport } from '../src/engine/reports/build.ts';
import { ruleFile } from '../src/engine/reports/containment/rule-file.ts';
import type { RuleLanguage } from '../src/shared/report.ts';

const scratch = mkdtempSync(join(tmpdir(), 'gct-rules-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');
const [rules, configuration] = [join(scratch, 'rules'), join(scratch, 'suricata.yaml')];
const PARSERS: [RuleLanguage, string, string[]][] = [
  ['openflow', 'ovs-ofctl', ['parse-flows']],
  ['nftables', 'nft', ['-c', '-f']],
  ['suricata', 'suricata', ['-T', '-c', configuration, '-l', scratch, '-S']],
];

const counts = { accepted: 0, refused: 0, onlyComments: 0 };
try {
  writeFileSync(configuration, '%YAML 1.1\n---\nmpm-algo: ac\nstats:\n  enabled: no\n');
  for (const path of process.argv.slice(2)) {
    const report = buildReport(await subjectOfCaptures([path], {}), { now: Date.now() / 1000 });
    for (const [language, program, options] of PARSERS) {
      for (const isolate of [false, true]) {
        const text = ruleFile(report, language, isolate);
        writeFileSync(rules, text);
        const { status, stdout, stderr } = spawnSync(program, [...options, rules], { encoding: 'utf8' });
        counts[status !== 0 ? 'refused' : /^[^#\n]/m.test(text) ? 'accepted' : 'onlyComments']++;
        if (status !== 0) console.log(`${program} refuses the rules for ${basename(path)}:\n${stdout}${stderr}`);
      }
    }
  }
  console.log(counts);
} finally {
  rmSync(scratch, { recursive: true });
}
