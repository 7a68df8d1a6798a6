import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { hashFile } from './hash-file.ts';

// The hashes are needed last, so reading and the compiler go first. Only on Linux is a priority the thread's own.
if (process.platform === 'linux') setPriority(Math.min(getPriority() + 10, constants.priority.PRIORITY_LOW));
parentPort!.postMessage((workerData as string[]).map(hashFile));
