import { setFlagsFromString } from 'node:v8';

/**
 * Runs work that is made of many short loops without V8's slower compiler, TurboFan. Its code would come too late for
 * them, and meanwhile they would wait in the interpreter for the quick compiler's.
 */
export async function withQuickCompiler<Result>(work: () => Promise<Result>): Promise<Result> {
  // A filter that no function's name passes. Unlike --no-turbofan, it changes nothing for a compilation under way.
  setFlagsFromString('--turbo-filter=!');
  try {
    return await work();
  } finally {
    setFlagsFromString('--turbo-filter=*');
  }
}
