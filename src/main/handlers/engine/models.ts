import { deleteModel, exportModel, useModel } from '../../../engine/jobs/models.ts';
import { deleteEvaluation, listEvaluations, readEvaluation } from '../../../engine/lab/history.ts';
import type { modelChannels } from '../../../shared/ipc/models.ts';
import type { Handlers } from '../types.ts';

export const modelHandlers: Handlers<typeof modelChannels, 'engine'> = {
  'models.list': async () => (await import('../../../engine/jobs/model-library.ts')).describeLibrary(),
  'models.import': async (file) => (await import('../../../engine/jobs/model-library.ts')).importUnderFreeName(file),
  'models.use': useModel,
  'models.export': ({ name, file }) => exportModel(name, file),
  'models.delete': (name) => void deleteModel(name),
  'lab.list': listEvaluations,
  'lab.read': readEvaluation,
  'lab.delete': deleteEvaluation,
};
