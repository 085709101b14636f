import { copyFile, mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiVersion } from '@tiphys/core';
import { bundleOf } from '@tiphys/scripts';

export function argoObject(kind: string, name: string, spec: object, metadata: object = {}): object {
  return { apiVersion, kind, metadata: { name, ...metadata }, spec };
}

/** A build of the UI for a server that runs from source, which no later build changes. */
export async function webFolder(): Promise<AsyncDisposable & { path: string }> {
  const folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-web-'));
  const web = await bundleOf('web');
  for (const name of web.files) await copyFile(join(web.folder, name), join(folder.path, name));
  return folder;
}
