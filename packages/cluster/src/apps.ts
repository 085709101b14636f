import { mkdtempDisposable, readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attach, repositoryRoot } from '@tiphys/scripts';
import { bundle, type BundleFile } from './bundle.ts';

/** The apps that have an image. */
export const apps = ['controller', 'executor', 'agent', 'server'] as const;

export type App = (typeof apps)[number];

type File = readonly [path: string, content: Uint8Array, mode?: number];

/** Argo's manifests and chart start the controller by this name. */
const controllerCommand: File = [
  '/usr/local/bin/workflow-controller',
  Buffer.from("#!/usr/local/bin/node\nimport('/app/main.mjs');\n"),
  0o755,
];

/** What an app adds to the Node base image, in a fixed order. It starts at /app/main.mjs. */
export async function appFiles(app: App): Promise<File[]> {
  const parts = await Promise.all([
    code(app),
    ...(app === 'controller' ? [launchers(), [controllerCommand]] : []),
    app === 'server' ? web() : [],
  ]);
  return parts.flat().sort(([a], [b]) => (a < b ? -1 : 1));
}

/** The controller hands these to step pods, so it carries one for each CPU architecture. */
async function launchers(): Promise<File[]> {
  const script = join(repositoryRoot, 'apps/executor/launcher/build.ts');
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'tiphys-launchers-'));
  // Attached, since its first run fetches a compiler and takes a while.
  if ((await attach(process.execPath, [script, scratch.path])) !== 0) throw new Error('The launcher did not compile.');
  const names = ['launcher-amd64', 'launcher-arm64'];
  return await Promise.all(
    names.map(async (name) => [`/launcher/${name}`, await readFile(join(scratch.path, name))] as const),
  );
}

async function code(app: App): Promise<File[]> {
  const files = await bundle(repositoryRoot, `apps/${app}/src/main.ts`);
  return files.map(([name, content]) => [`/app/${name}`, content]);
}

/** The built web UI. */
export function webFiles(): Promise<BundleFile[]> {
  return bundle(repositoryRoot, 'apps/web/src/main.tsx');
}

async function web(): Promise<File[]> {
  return (await webFiles()).map(([name, content]) => [`/app/web/${name}`, content]);
}
