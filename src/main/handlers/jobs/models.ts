import type { modelChannels } from '../../../shared/ipc/models.ts';
import type { Handlers } from '../types.ts';

export const modelJobs: Handlers<typeof modelChannels, 'job'> = {
  async 'models.train'(request, { signal, onProgress, emit }) {
    const { trainModel } = await import('../../../engine/jobs/train-model.ts');
    const { model, warnings } = await trainModel(request, { signal, onProgress, onEpoch: emit });
    return { hosts: model.card.hosts, threshold: model.threshold, warnings };
  },
  async 'models.picture'(request, context) {
    const { pictureCapture } = await import('../../../engine/jobs/picture-capture.ts');
    return pictureCapture(request, context);
  },
  async 'lab.evaluate'(request, { signal, onProgress }) {
    const { evaluate } = await import('../../../engine/jobs/evaluate.ts');
    return (await evaluate(request, { signal, onProgress })).evaluation.created;
  },
  async 'lab.export'(request, context) {
    const { exportDataSet } = await import('../../../engine/jobs/export-data-set.ts');
    return (await exportDataSet(request, context)).warnings;
  },
};
