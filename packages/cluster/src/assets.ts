import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';

/** One of the package's shell scripts. They are found from the root, since this code may be bundled. */
export function asset(name: string): Promise<string> {
  return readFile(join(repositoryRoot, 'packages/cluster/assets', name), 'utf8');
}
