import { join } from 'node:path';
import { capture } from '../processes.js';

/**
 * Builds programs into `folder/bin`, with the Go that is installed there.
 * @param {string} folder
 * @param {readonly string[]} programs
 */
export async function installGo(folder, programs) {
  const env = {
    GOROOT: join(folder, 'go'),
    GOBIN: join(folder, 'bin'),
    GOPATH: join(folder, 'gopath'),
    GOCACHE: join(folder, 'gocache'),
    CGO_ENABLED: '0',
  };
  for (const name of programs) await capture(join(folder, 'bin/go'), ['install', '-modcacherw', name], { env });
}
