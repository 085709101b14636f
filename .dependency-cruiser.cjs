/** The workspace packages that each package may import. docs/architecture.md explains the layers. */
const mayImport = {
  core: [],
  expr: [],
  engine: ['core', 'expr'],
  net: [],
  kube: ['core', 'net'],
  reconcile: ['engine', 'kube', 'net', 'core'],
  tasks: ['core', 'expr', 'kube', 'net', 'artifacts'],
  artifacts: ['core', 'net'],
  archive: ['core', 'net'],
  api: ['core'],
  flags: ['core'],
  telemetry: ['kube', 'core'],
  images: [],
  cluster: ['images', 'net'],
  release: ['core', 'images'],
};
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
      from: { path: '^packages/(core|expr|engine)/src/', pathNot: tests },
      to: { dependencyTypes: ['core'], path: '^(node:)?(fs|net|tls|dns|https?|http2|child_process|os|timers|vm)' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'no-undeclared-import', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(apps|packages)/[^/]+/dist/|/generated/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'types', 'default'] },
  },
};
