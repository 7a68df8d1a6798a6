import { expect, test } from 'vitest';
import { listCases, withStore } from '../../../engine/store/index.ts';
import { analysisJobs } from './analysis.ts';

test('a cancellation that arrives while the detectors are busy leaves no case', async () => {
  const cancellation = new AbortController();
  // Like a message from main, it is heard only once the process is idle.
  const onProgress = ({ stage }) => stage === 'Looking for attacks' && setImmediate(() => cancellation.abort());
  const job = analysisJobs['analysis.run']({ of: 'sample' }, { signal: cancellation.signal, onProgress });
  await expect(job).rejects.toMatchObject({ name: 'AbortError' });
  expect(await withStore(listCases)).toEqual([]);
});
