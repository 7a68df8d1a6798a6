import { tf } from './backend.ts';

/** The most that `work` holds in tensors at once, beyond what was held before. */
export async function peakTensorBytes(work: () => Promise<unknown>): Promise<number> {
  const { peakBytes } = await tf.profile(async () => void (await work()));
  return peakBytes - tf.memory().numBytes;
}
