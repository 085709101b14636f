import { globSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readManifests, type KubernetesObject } from '@tiphys/core';
import { argoFiles, repositoryRoot } from '@tiphys/scripts';
import type { Sandbox } from './sandbox.ts';

const { examples } = await argoFiles();

export function exampleFiles(): string[] {
  return globSync('**/*.{yaml,yml}', { cwd: examples }).sort();
}

export function examplePath(file: string): string {
  return join(examples, file);
}

export function readExample(file: string): string {
  return readFileSync(examplePath(file), 'utf8');
}

/** Gives the namespace just what `tiphys up` gives to `default`, so that Argo's examples run there too. */
export async function provideForExamples(sandbox: Sandbox): Promise<void> {
  const provided = await readFile(join(repositoryRoot, 'deploy/dev/examples.yaml'), 'utf8');
  const objects = readManifests(provided.replaceAll('namespace: default', `namespace: ${sandbox.name}`));
  await sandbox.apply(
    ...objects.map(({ value }) => value as unknown as KubernetesObject).filter(({ kind }) => kind !== 'ClusterRole'),
  );
}
