/** The workspace packages that each package may import. docs/architecture.md explains the layers. */
const mayImport = {
  core: [],
  expr: [],
  'step-protocol': ['core'],
  spec: ['core', 'expr'],
  language: ['core', 'expr', 'spec'],
  engine: ['core', 'expr', 'spec', 'step-protocol'],
  plan: ['core', 'expr', 'spec', 'step-protocol', 'engine'],
  rbac: ['core', 'expr', 'spec', 'engine', 'plan'],
  local: ['core', 'expr', 'spec', 'step-protocol', 'engine', 'plan', 'kube', 'artifacts', 'tasks'],
  net: [],
  kube: ['core', 'net'],
  reconcile: ['engine', 'spec', 'step-protocol', 'kube', 'net', 'core'],
  tasks: ['core', 'expr', 'step-protocol', 'kube', 'net', 'artifacts'],
  artifacts: ['core', 'net'],
  archive: ['core', 'net'],
  api: ['core'],
  flags: ['core'],
  telemetry: ['kube', 'core'],
  images: [],
  cluster: ['images', 'net'],
  release: ['core', 'images'],
};
/** Inside the engine, imports go down only, however indirectly. */
const engineLayers = [
  {
    name: 'loaded-layer',
    folders: 'loaded|graph',
    above: 'runtime|scope|sharing|telemetry|rules|kinds|lifecycle|requests',
  },
  { name: 'runtime-layer', folders: 'runtime', above: 'scope|rules|kinds|restrictions|lifecycle|requests' },
  { name: 'rules-know-no-kind', folders: 'rules|scope|sharing|telemetry', above: 'kinds|lifecycle|requests' },
  { name: 'kinds-layer', folders: 'kinds', above: 'lifecycle|requests' },
];
const tests = String.raw`\.test\.tsx?$|/testing/`;

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([name, allowed]) => ({
      name: `${name}-layer`,
      severity: 'error',
      from: { path: `^packages/${name}/` },
      to: { path: '^packages/', pathNot: `^packages/(${[name, ...allowed].join('|')})/` },
    })),
    { name: 'no-package-imports-an-app', severity: 'error', from: { path: '^packages/' }, to: { path: '^apps/' } },
    {
      name: 'no-app-imports-another',
      severity: 'error',
      from: { path: '^apps/([^/]+)/' },
      to: { path: '^apps/', pathNot: '^apps/$1/' },
    },
    {
      name: 'simulator-is-for-tests',
      severity: 'error',
      from: { pathNot: `^packages/simulator/|${tests}` },
      to: { path: '^packages/simulator/' },
    },
    {
      name: 'oracle-is-independent',
      severity: 'error',
      from: { path: '^packages/simulator/src/oracle/' },
      to: { path: '^packages/', pathNot: '^packages/(core|simulator/src/oracle)/' },
    },
    {
      name: 'pure-packages-do-no-io',
      severity: 'error',
      from: { path: '^packages/(core|expr|spec|language|engine|plan|rbac)/src/', pathNot: tests },
      to: { dependencyTypes: ['core'], path: '^(node:)?(fs|net|tls|dns|https?|http2|child_process|os|timers|vm)' },
    },
    ...engineLayers.map(({ name, folders, above }) => ({
      name,
      severity: 'error',
      from: { path: `^packages/engine/src/(${folders})/`, pathNot: tests },
      to: { path: `^packages/engine/src/(${above})/`, reachable: true },
    })),
    {
      name: 'executor-knows-no-engine',
      severity: 'error',
      from: { path: '^apps/executor/src/', pathNot: tests },
      to: { path: '^packages/engine/', reachable: true },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-undeclared-import', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(apps|packages)/[^/]+/dist/|/generated/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'types', 'default'] },
  },
};
