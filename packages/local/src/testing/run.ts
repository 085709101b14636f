import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdtempDisposable, readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode, nodesOf, readManifests, workflowSpecSchema, type Workflow } from '@tiphys/core';
import { checkBeforeRun, Folders, LocalRun, Mocks, type Runtime, type Sources } from '../index.ts';

export interface StepCase {
  name: string;
  spec: unknown;
  /** By a node's display name: what it must match. */
  nodes?: Record<string, unknown>;
  phase?: string;
  /** Lines that must have been printed, in this order. */
  log?: string[];
}

/** What steps must do under every runtime. */
export const stepCases = readManifests(readFileSync(new URL('steps.yaml', import.meta.url), 'utf8')).map(
  ({ value }) => value as unknown as StepCase,
);

const sources: Sources = {
  config: {},
  getTemplate: () => undefined,
  getConfigMap: (name) =>
    name === 'settings' ? { metadata: { name }, data: { colour: 'green', slots: '1' } } : undefined,
  getSecret: (name) =>
    name === 'login' ? { data: { token: btoa('hunter2-token'), key: btoa('line one\nline two') } } : undefined,
  hasClaim: () => false,
};

interface Ran {
  phase?: string;
  nodes: Record<string, unknown>;
  log: string[];
  /** Pods whose folders were not removed. */
  left: string[];
}

export async function runSpec(given: unknown, runtime: Runtime, mocks = new Mocks({})): Promise<Ran> {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys local-'));
  const spec = { entrypoint: 'main', ...decode(workflowSpecSchema, withImages(given)).value };
  const workflow: Workflow = { metadata: { name: 'case', namespace: 'default', uid: randomUUID() }, spec };
  const setting = { runtime, sources, mocks, folders: new Folders(folder.path) };
  checkBeforeRun(workflow, setting);
  const log: string[] = [];
  const { status } = await new LocalRun(workflow, { ...setting, onLine: ({ line }) => log.push(line) }).run();
  if (!status?.nodes) throw new Error(status?.message);
  return {
    phase: status?.phase,
    nodes: Object.fromEntries(Object.values(nodesOf(status)).map((node) => [node.displayName, node])),
    log,
    left: await readdir(setting.folders.pods('case')).catch(() => []),
  };
}

function withImages(spec: unknown): unknown {
  return JSON.parse(JSON.stringify(spec), (key, value: object) =>
    key === 'container' || key === 'script' ? { image: 'busybox', ...value } : value,
  );
}
