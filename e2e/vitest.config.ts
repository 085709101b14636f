import { defineConfig } from 'vitest/config';

const limits = { testTimeout: 420_000, hookTimeout: 240_000 };

/** Left to `npm test -- full`: each costs more than the time of `npm test` allows for what it adds to the rest. */
const slow = [
  // Many workflows, whose decisions the unit tests take again without pods.
  '{argo-examples,as-on-argo,cases,requests-cases,requests-repair,stock-clients}.test.ts',
  'manual/*.test.ts',
  'server/examples.test.ts',
  // Tens of thousands of steps.
  '{database,web}/chunks.test.ts',
  // Other programs to fetch and start.
  '{metaflow,native-lifecycle,cluster,tiphys-command}.test.ts',
  'server/{cli,hera,flags}.test.ts',
  'install/{helm,kustomize}.test.ts',
  'platforms/*.test.ts',
  // A browser fills a core. Its main paths stay in the quick run.
  'web/{acting,editing,extensions,firefox,repairs,results,serving,sessions}.test.ts',
  // Outages, grace periods and back-offs to wait for.
  '{agent-repeats,agent-rights,agent-node-type}.test.ts',
  'database/outage.test.ts',
  'extensions/{loops,notifications}.test.ts',
  'steps/{stores,faults,overlap,architecture,serverless}.test.ts',
  'replicas.test.ts',
  'survive/steps.test.ts',
  'warm/{as-in-pods,examples,logs,workers}.test.ts',
];

/** These restart or reconfigure what all suites share, so they run last and alone. */
const alone = { serial: '**/*.serial.test.ts', nodes: '**/*.kind.test.ts', argo: '**/*.argo.test.ts' };

/** Tests mostly wait for pods, and two cores start about three of those a second. */
const together = {
  ...limits,
  // Each worker loads the packages once, not once for each file.
  isolate: false,
  maxWorkers: 3,
  maxConcurrency: 5,
  sequence: { concurrent: true, groupOrder: 0 },
};

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: 'support/global-setup.ts',
    projects: [
      {
        test: {
          ...together,
          name: 'quick',
          include: ['**/*.test.ts'],
          exclude: [...slow, ...Object.values(alone), '{bench,compare,replay}/**', '**/node_modules/**'],
        },
      },
      { test: { ...together, name: 'slow', include: slow } },
      ...Object.entries(alone).map(([name, files], index) => ({
        test: { ...limits, name, include: [files], maxWorkers: 1, sequence: { groupOrder: index + 1 } },
      })),
    ],
  },
});
