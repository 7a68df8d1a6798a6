import { ref, type Ref } from 'vue';
import { messageOf } from './toasts.ts';

/** For a form that shows its own failure, next to what the user typed. */
export function useSubmission<Args extends unknown[]>(
  action: (...args: Args) => unknown,
): { submit: (...args: Args) => Promise<void>; error: Ref<string | null> } {
  const error = ref<string | null>(null);
  async function submit(...args: Args): Promise<void> {
    try {
      await action(...args);
      error.value = null;
    } catch (failure) {
      error.value = messageOf(failure);
    }
  }
  return { submit, error };
}
