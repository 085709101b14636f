import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';

const folder = join(repositoryRoot, '../shared');

/** Whether Argo's examples and API tables lie beside the checkout. Suites that read them are left out otherwise. */
export const hasShared = existsSync(join(folder, 'argo'));

export function sharedPath(...parts: string[]): string {
  return join(folder, ...parts);
}

export function readShared(...parts: string[]): string {
  return readFileSync(sharedPath(...parts), 'utf8');
}

/** The rows of a tab-separated table, by the names in its first line. There are none where the folder is absent. */
export function readSharedTable(...parts: string[]): Record<string, string>[] {
  const lines = hasShared ? readShared(...parts).split('\n') : [];
  const [names = [], ...rows] = lines.filter(Boolean).map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index] ?? ''])));
}

/** The path of a workflow in e2e/cases. */
export function casePath(name: string): string {
  return join(repositoryRoot, 'e2e/cases', `${name}.yaml`);
}

export function readCase(name: string): string {
  return readFileSync(casePath(name), 'utf8');
}
