import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { tiphysVersion } from '@tiphys/core';
import { repositoryRoot } from '@tiphys/scripts';

export interface Release {
  version: string;
  folder: string;
  /** The images are `REPOSITORY/APP:VERSION`, in the archives, the chart and the manifests. */
  repository: string;
  pushes: boolean;
}

export const usage = `Usage: npm run release -- [--push REGISTRY | --repository REGISTRY] [--output FOLDER]

  --push REGISTRY        publish the images as REGISTRY/APP:VERSION, such as registry.example.com/tiphys
  --repository REGISTRY  give the images those names, but publish nothing
  --output FOLDER        where the files go (default: dist)`;

/** Returns nothing for `--help`. */
export function readOptions(args: string[]): Release | undefined {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: { push: text, repository: text, output: text, help: { type: 'boolean' } },
  });
  const { push, repository, output, help } = values;
  if (help) return undefined;
  if (push !== undefined && repository !== undefined)
    throw new Error('--push names the repository too. Leave --repository out.');
  return {
    version: tiphysVersion,
    folder: output ? resolve(process.env.INIT_CWD ?? '', output) : join(repositoryRoot, 'dist'),
    repository: checked(push ?? repository ?? 'tiphys', push !== undefined),
    pushes: push !== undefined,
  };
}

function checked(given: string, needsHost: boolean): string {
  const repository = given.replace(/\/$/, '');
  const example = 'such as registry.example.com/tiphys';
  if (!/^[a-z0-9][a-z0-9.-]*(:\d+)?(\/[a-z0-9][a-z0-9._-]*)*$/.test(repository)) {
    throw new Error(`"${given}" is not a repository. Write it in lower case, with no scheme or tag, ${example}.`);
  }
  // A name with no host means Docker Hub, and nobody should publish there by a slip.
  if (needsHost && !/^([^/]*[.:]|localhost)/.test(repository))
    throw new Error(`"${given}" names no registry. Begin with its host, ${example}.`);
  return repository;
}
