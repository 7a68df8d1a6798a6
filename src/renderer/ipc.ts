// The page's end of the contract. It imports only the table's types, so the page carries no validator.
import { getCurrentScope, onScopeDispose, toRaw } from 'vue';
import { InputError } from '../shared/errors.ts';
import type { FileHandle } from '../shared/ipc/files.ts';
import type { ChannelName, Input, JobEvent, PageEvents, Result } from '../shared/ipc/index.ts';
import type { Bridge, Notice } from '../shared/ipc/wire.ts';
import type { JobContext } from '../shared/job.ts';

const bridge = (window as unknown as { gct: Bridge }).gct;

const listeners = new Set<(notice: Notice) => void>();
bridge.listen((notice) => listeners.forEach((listener) => listener(notice)));

/** Vue's proxies cannot be sent to another process. */
function plain(value: unknown): unknown {
  const raw = toRaw(value);
  if (Array.isArray(raw)) return raw.map(plain);
  if (raw === null || typeof raw !== 'object' || Object.getPrototypeOf(raw) !== Object.prototype) return raw;
  return Object.fromEntries(Object.entries(raw).map(([key, field]) => [key, plain(field)]));
}

async function request<Name extends ChannelName>(id: string, name: Name, input: unknown): Promise<Result<Name>> {
  const outcome = await bridge.request({ id, name, input: plain(input) });
  if ('value' in outcome) return outcome.value as Result<Name>;
  const { kind, message } = outcome.failure;
  if (kind === 'cancelled') throw new DOMException(message, 'AbortError');
  throw kind === 'input' ? new InputError(message) : new Error(message);
}

/** Rejects with an error whose message is fit to show. */
export function call<Name extends ChannelName<'main' | 'engine'>>(
  name: Name,
  ...[input]: undefined extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>]
): Promise<Result<Name>> {
  return request(crypto.randomUUID(), name, input);
}

/** Rejects as `call` does, or with an `AbortError` once the signal is aborted. */
export async function runJob<Name extends ChannelName<'job'>>(
  name: Name,
  input: Input<Name>,
  { signal, onProgress, onEvent }: JobContext & { onEvent?: (event: JobEvent<Name>) => void } = {},
): Promise<Result<Name>> {
  signal?.throwIfAborted();
  const id = crypto.randomUUID();
  const cancel = (): void => bridge.cancel(id);
  const listener = (notice: Notice): void => {
    if (notice.type === 'progress' && notice.id === id) onProgress?.(notice.progress);
    if (notice.type === 'job-event' && notice.id === id) onEvent?.(notice.event as JobEvent<Name>);
  };
  listeners.add(listener);
  signal?.addEventListener('abort', cancel);
  try {
    return await request(id, name, input);
  } finally {
    listeners.delete(listener);
    signal?.removeEventListener('abort', cancel);
  }
}

/** Listens until the component or store that called it ends. Files of a launch come once the page has loaded. */
export function on<Name extends keyof PageEvents>(name: Name, handle: (payload: PageEvents[Name]) => void): void {
  const listener = (notice: Notice): void => {
    if (notice.type === 'page-event' && notice.name === name) handle(notice.payload as PageEvents[Name]);
  };
  listeners.add(listener);
  if (getCurrentScope()) onScopeDispose(() => listeners.delete(listener));
}

export function droppedFiles(files: Iterable<File>): Promise<FileHandle[]> {
  return bridge.drop([...files]);
}
