import { call } from '../ipc.ts';
import { attempt, toast } from './toasts.ts';

/** `what` names the text in the confirmation: "Filter copied". */
export async function copyText(text: string, what: string): Promise<void> {
  await attempt(async () => {
    await call('app.copyText', text);
    toast(`${what} copied`);
  });
}
