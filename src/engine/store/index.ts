// What jobs need of the store. It loads no schema library, so that `gct analyze --case` stays quick;
// editing, searching, verifying and archives are imported from their own files.
export { loadOverview, loadResult, readableOverviews, relocateCaptures, saveAnalysis } from './analyses.ts';
export { findCase, listCases, readCase } from './cases.ts';
export { withStore, type Store } from './database.ts';
export { logEvent, readLog } from './log.ts';
