// Writes the fixture of the present case format from an analysis of generated traffic: node bench/store-fixture.ts
// It never replaces one. While a format is unreleased, remove its folder to make it again.
import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { analyzeCapture } from '../src/engine/jobs/analyze.ts';
import { dataPath } from '../src/engine/paths.ts';
import { addPin, editNote, setVerdict } from '../src/engine/store/annotations.ts';
import { backUp, exportCase } from '../src/engine/store/archive.ts';
import { setTrashed, updateCase } from '../src/engine/store/case-edits.ts';
import { createCase } from '../src/engine/store/cases.ts';
import { relocateCaptures, saveAnalysis, withStore } from '../src/engine/store/index.ts';
import { MIGRATIONS } from '../src/engine/store/migrations.ts';
import { pseudonymKey } from '../src/engine/store/pseudonym-key.ts';
import { addRule } from '../src/engine/store/safelist-edits.ts';
import { updateSettings } from '../src/engine/store/settings-file.ts';
import { writeScenario } from './generator/scenario.ts';

const fixture = join(import.meta.dirname, `../src/engine/store/fixtures/format-${MIGRATIONS.length}`);
if (existsSync(fixture)) throw new Error(`${fixture} exists.`);

const scratch = mkdtempSync(join(tmpdir(), 'gct-fixture-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');
try {
  writeScenario(join(scratch, 'home.pcap'), { site: 'home', seed: 1, attacks: ['ping-sweep'] });
  const result = await analyzeCapture([join(scratch, 'home.pcap')]);
  const [file] = result.analysis.capture.files;
  const [finding] = result.analysis.findings;
  file.path = '/captures/home.pcap';

  pseudonymKey();
  updateSettings({
    analyst: 'Analyst',
    timeZone: 'Asia/Tokyo',
    devices: [{ address: '10.0.0.13', name: 'Camera', criticality: 'high' }],
  });
  await withStore(async (store) => {
    const { caseId, analysisId } = await saveAnalysis(store, 'Home', result);
    updateCase(store, caseId, { status: 'contained', severity: 'high', tags: ['iot'], ticket: 'SEC-1', tlp: 'red' });
    setVerdict(store, caseId, finding.id, 'confirmed');
    editNote(store, caseId, { kind: 'case', id: '' }, () => 'The camera was **unplugged**.');
    editNote(store, caseId, { kind: 'finding', id: finding.id }, () => 'Seen before.');
    editNote(store, caseId, { kind: 'host', id: finding.sources[0] }, () => 'Owner unknown.');
    addPin(store, caseId, { analysisId, title: 'The sweep', view: 'graph', state: '{"filters":{"types":["scan"]}}' });
    relocateCaptures(store, caseId, [{ sha256: file.sha256, path: '/captures/moved/home.pcap' }]);
    addRule(store, { domain: 'example.com', reason: 'Updates' }, caseId);
    setTrashed(store, createCase(store, 'Old').id, true);

    // In this order, no file's log names the folder that the others were written to.
    cpSync(dataPath(), join(fixture, 'data'), { recursive: true });
    await backUp(store, { path: join(fixture, 'all.gctbackup') });
    await exportCase(store, caseId, { path: join(fixture, 'home.gctcase') });
  });
} finally {
  rmSync(scratch, { recursive: true });
}
