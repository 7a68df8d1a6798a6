import { parentPort, workerData } from 'node:worker_threads';
import { hashFile } from './hash-file.ts';

parentPort!.postMessage((workerData as string[]).map(hashFile));
