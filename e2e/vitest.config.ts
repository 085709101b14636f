import { defineConfig } from 'vitest/config';

const serial = '**/*.serial.test.ts';
const limits = { testTimeout: 420_000, hookTimeout: 240_000 };

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: 'support/global-setup.ts',
    projects: [
      {
        // Tests mostly wait for pods, and two cores start about three of those a second.
        test: {
          ...limits,
          name: 'e2e',
          include: ['**/*.test.ts'],
          exclude: [serial, 'bench/**', 'compare/**', '**/node_modules/**'],
          // Each worker loads the packages once, not once for each file.
          isolate: false,
          maxWorkers: 3,
          maxConcurrency: 5,
          sequence: { concurrent: true, groupOrder: 0 },
        },
      },
      {
        // These restart or reconfigure what all suites share, so they run last and alone.
        test: { ...limits, name: 'serial', include: [serial], maxWorkers: 1, sequence: { groupOrder: 1 } },
      },
    ],
  },
});
