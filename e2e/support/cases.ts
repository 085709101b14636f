import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';

/** The path of a workflow in e2e/cases. */
export function casePath(name: string): string {
  return join(repositoryRoot, 'e2e/cases', `${name}.yaml`);
}

export function readCase(name: string): string {
  return readFileSync(casePath(name), 'utf8');
}
