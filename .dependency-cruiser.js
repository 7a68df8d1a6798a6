// The layers of docs/architecture.md.
const TESTS = '\\.test\\.ts$|/(testing|fixtures)[/.]';
const STAGES = ['capture', 'decode', 'traffic', 'graph', 'model', 'findings', 'store', 'reports'];

const forbid = (name, from, to) => ({
  name,
  severity: 'error',
  from: { ...from, pathNot: [TESTS, from.pathNot ?? []].flat() },
  to,
});
const library = (names) => `node_modules/(${names})/`;
const atRunTime = { dependencyTypesNot: ['type-only'] };

export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } }),
    forbid('imports-resolve', {}, { couldNotResolve: true }),
    forbid('product-stands-alone', { path: '^src/' }, { path: '^(bench|build|e2e)/' }),
    forbid('shared-imports-no-layer', { path: '^src/shared/' }, { path: '^src/(?!shared/)' }),
    forbid('no-node-in-page-code', { path: '^src/(shared|renderer)/' }, { dependencyTypes: ['core'] }),
    forbid('renderer-imports-only-shared', { path: '^src/renderer/' }, { path: '^src/(?!shared/|renderer/)' }),
    forbid('preload-imports-only-shared', { path: '^src/preload/' }, { path: '^src/(?!shared/)' }),
    forbid('engine-knows-no-front-end', { path: '^src/engine/' }, { path: '^src/(main|preload|renderer|cli)/' }),
    forbid('cli-knows-no-app', { path: '^src/cli/' }, { path: '^src/(main|preload|renderer)/' }),
    forbid('main-knows-no-other-front-end', { path: '^src/main/' }, { path: '^src/(preload|renderer|cli)/' }),
    forbid('electron-only-in-main', { path: '^src/(?!main/|preload/)' }, { path: library('electron') }),
    forbid('tfjs-only-in-model', { path: '^src/(?!engine/model/)' }, { path: library('@tensorflow') }),
    forbid('sql-only-in-store', { path: '^src/(?!engine/store/)' }, { path: library('better-sqlite3') }),
    forbid('no-network', { path: '^src/' }, { dependencyTypes: ['core'], path: '^(https?|http2|dgram|dns|tls)$' }),
    // Data flows one way: a stage never calls a later one, and only jobs and queries join them.
    ...STAGES.map((stage, index) =>
      forbid(
        `${stage}-calls-no-later-stage`,
        { path: `^src/engine/${stage}/` },
        { path: `^src/engine/(${[...STAGES.slice(index + 1), 'jobs'].join('|')})/`, ...atRunTime },
      ),
    ),
    forbid(
      'results-are-plain-data',
      { path: '^src/engine/results/' },
      { path: '^src/engine/(model|findings|store|reports|queries|jobs)/', ...atRunTime },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
