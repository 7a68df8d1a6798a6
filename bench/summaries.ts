// For each capture: the size of its summary, and whether summaries of its four quarters give the findings of the whole.
//   node bench/summaries.ts FILE...
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { analyzeCapture } from '../src/engine/jobs/analyze.ts';
import { summarize } from '../src/engine/jobs/summarize.ts';
import { cutByTime, essentialsOf, summarizeEach } from '../src/engine/summaries/testing/pieces.ts';
import { plural } from '../src/shared/format.ts';

const paths = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'gct-summaries-'));
process.env.GCT_DATA_DIR = join(scratch, 'data');
let agreeing = 0;
try {
  for (const path of paths) {
    const { bytes, analysis } = await summarize([path], join(scratch, 'whole.gctsum'));
    const joined = await analyzeCapture(await summarizeEach(await cutByTime(path, join(scratch, 'quarter'), 4)));
    const [whole, quarters] = [analysis, joined.analysis].map(({ findings }) => essentialsOf(findings));
    const isSame = isDeepStrictEqual(whole, quarters);
    agreeing += Number(isSame);
    const share = ((100 * bytes) / statSync(path).size).toFixed(2);
    console.log(
      `${isSame ? 'same   ' : 'DIFFERS'} ${basename(path)}: ${plural(whole.length, 'finding')}, summary ${share}%`,
    );
    for (const [name, own, other] of [
      ['whole', whole, quarters],
      ['quarters', quarters, whole],
    ] as const) {
      const unmatched = own.filter((finding) => !other.some((each) => isDeepStrictEqual(each, finding)));
      for (const finding of unmatched) console.log(`  only in the ${name}: ${JSON.stringify(finding)}`);
    }
  }
  console.log(`${agreeing} of ${paths.length} agree.`);
} finally {
  rmSync(scratch, { recursive: true });
}
