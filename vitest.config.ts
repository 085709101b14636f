import { defaultExclude, defineConfig } from 'vitest/config';

/** These run the launcher on the host, which is a Linux program, or take another user's ID. */
const needLinux = ['**/src/{launcher,run}.test.ts', '**/git-ssh.test.ts'];

export default defineConfig({
  test: {
    // turbo runs this in each package's folder, and `npm test -- unit PATH` at the root.
    include: ['**/src/**/*.test.{ts,tsx}', '**/{bench,compare,replay}/**/*.test.ts'],
    exclude: [...defaultExclude, ...(process.platform === 'linux' ? [] : needLinux)],
    // Loading the packages once for each worker, not for each file, halves the time.
    isolate: false,
    // Many tests wait for a server, so the default of one worker fewer than there are cores leaves a small machine idle.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
