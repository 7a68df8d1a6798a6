import { startFullBackend } from './backend.ts';

/** Tests of the native backend skip without its addon, unless GCT_REQUIRE_RUNTIMES makes that a failure. */
export const hasNative = (await startFullBackend('native')) === 'native';
if (!hasNative && process.env.GCT_REQUIRE_RUNTIMES) throw new Error('The native TensorFlow backend did not load');
