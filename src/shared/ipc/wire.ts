import type { Failure } from '../errors.ts';
import type { Progress } from '../job.ts';
import type { FileHandle } from './files.ts';

/** Electron's own IPC channels, which carry all of the contract's. */
export const WIRE = { request: 'gct:request', cancel: 'gct:cancel', drop: 'gct:drop', notice: 'gct:notice' } as const;

export interface Request {
  id: string;
  name: string;
  input: unknown;
}

export type Outcome = { value: unknown } | { failure: Failure };

export type Notice =
  | { type: 'progress'; id: string; progress: Progress }
  | { type: 'job-event'; id: string; event: unknown }
  | { type: 'page-event'; name: string; payload: unknown };

/** All that the preload script gives the page, as `window.gct`. */
export interface Bridge {
  request: (request: Request) => Promise<Outcome>;
  cancel: (id: string) => void;
  drop: (files: File[]) => Promise<FileHandle[]>;
  listen: (listener: (notice: Notice) => void) => void;
}
