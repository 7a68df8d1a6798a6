import { loadOverview, readCase, withStore } from '../../../engine/store/index.ts';
import type { analysisChannels } from '../../../shared/ipc/analysis.ts';
import type { Handlers } from '../types.ts';

export const analysisHandlers: Handlers<typeof analysisChannels, 'engine'> = {
  'analysis.open': ({ caseId, analysisId }) =>
    withStore((store) => {
      const record = readCase(store, caseId);
      const id = analysisId ?? record.analyses[0]?.id;
      return { record, analysisId: id, analysis: loadOverview(store, caseId, id) };
    }),
};
