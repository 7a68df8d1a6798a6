// Ends the process if the count of finished cases stands still: a loop that never returns cannot notice itself.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

const PATIENCE_MILLISECONDS = 60_000;
const { cases, folder } = workerData as { cases: Int32Array; folder: string };

while (Atomics.wait(cases, 0, Atomics.load(cases, 0), PATIENCE_MILLISECONDS) !== 'timed-out');
writeSync(
  2,
  `A case hangs after ${cases[0]} others. The same seed repeats it, and a file under test is in ${folder}\n`,
);
process.kill(process.pid, 'SIGKILL');
