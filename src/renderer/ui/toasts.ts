import { shallowReactive } from 'vue';

export interface Toast {
  id: number;
  message: string;
  failed: boolean;
  undo?: () => unknown;
}

const MOST_KEPT = 20;
let lastId = 0;

export const toasts = shallowReactive<Toast[]>([]);

function show(content: Omit<Toast, 'id'>): void {
  const same = toasts.find(({ failed, message }) => failed && message === content.message);
  if (same) dismissToast(same);
  toasts.push({ id: ++lastId, ...content });
  if (toasts.length > MOST_KEPT) toasts.shift();
}

export function dismissToast(toast: Toast): void {
  if (toasts.includes(toast)) toasts.splice(toasts.indexOf(toast), 1);
}

/** Confirms an action for a few seconds. */
export function toast(message: string, options: Pick<Toast, 'undo'> = {}): void {
  show({ message, failed: false, ...options });
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs what the user asked for. A failure is shown until dismissed, and gives undefined. */
export async function attempt<Result>(action: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await action();
  } catch (error) {
    show({ message: messageOf(error), failed: true });
    return undefined;
  }
}

export async function undoToast(toast: Toast): Promise<void> {
  dismissToast(toast);
  if (toast.undo) await attempt(toast.undo);
}
