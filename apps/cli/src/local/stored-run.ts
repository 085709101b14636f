import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { didYouMean, type Workflow } from '@tiphys/core';
import { Folders, replaceFile, type RuntimeName } from '@tiphys/local';

/** What the user asked for. A retry reads the files again, so no Secret is stored. */
export interface Invocation {
  files: string[];
  /** Among the workflows of the files. */
  index: number;
  runtime?: RuntimeName;
  namespace?: string;
  from?: string;
  entrypoint?: string;
  parameter?: string[];
  only?: string;
  input?: string[];
  mock?: string[];
  fail?: string[];
  output?: string[];
}

export interface StoredRun {
  invocation: Invocation;
  /** Of the process that runs it, until that is done. */
  pid?: number;
  workflow: Workflow;
}

export const folders = new Folders('.tiphys');

const fileOf = (name: string): string => join(folders.run(name), 'run.json');

export function storeRun(run: StoredRun): void {
  replaceFile(fileOf(run.workflow.metadata.name ?? ''), JSON.stringify({ version: 1, ...run }));
}

const parseRun = (name: string): StoredRun => JSON.parse(readFileSync(fileOf(name), 'utf8')) as StoredRun;

/** Throws if it is running. */
export function findRun(name: string): StoredRun | undefined {
  if (!existsSync(fileOf(name))) return undefined;
  const run = parseRun(name);
  if (run.pid && isAlive(run.pid))
    throw new Error(`${name} is running, in process ${run.pid}. Wait for it, or stop it.`);
  return run;
}

/** Unless it is named, the whole workflow that ran last. */
export function readRun(name: string | undefined): StoredRun {
  const names = (existsSync(folders.runs) ? readdirSync(folders.runs) : []).filter((each) => existsSync(fileOf(each)));
  const newestFirst = names.toSorted((a, b) => statSync(fileOf(b)).mtimeMs - statSync(fileOf(a)).mtimeMs);
  const latest = name ?? newestFirst.find((each) => parseRun(each).invocation.only === undefined);
  const run = findRun(latest ?? '');
  if (run) return run;
  const hint = (name && didYouMean(name, names)) || ' Retry in the folder in which `run --local` was started.';
  throw new Error(`there is no ${name ? `run "${name}"` : 'run'} in ${folders.runs}.${hint}`);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
