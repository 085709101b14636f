// Artifacts that no node names: those of a run that a manual retry has replaced, and those that a step was still saving.
import {
  isFinished,
  isRecord,
  joinKey,
  keyOf,
  logFileName,
  repositoryStore,
  runNumber,
  storeOf,
  withKey,
  workflowFolderFormat,
} from '@tiphys/core';
import type { Artifact, ArtifactLocation, Workflow } from '@tiphys/core';
import { policyOf, specOf, type Garbage, type Policy } from './garbage.ts';

/** A run's number is in an annotation, which anybody may have written. */
const mostRuns = 100;
/** Any other may be a tag that stood for `Never`. */
const strategies = ['OnWorkflowCompletion', 'OnWorkflowDeletion'];

/**
 * What to delete from every pod's folder under the default key, by the artifacts' names. The workflow's UID is in that
 * key, so nothing there is another workflow's.
 */
export function sweepsOf(workflow: Workflow): Garbage[] {
  const { metadata, status } = workflow;
  const folder = runNumber(workflow) > 0 || !isFinished(status?.phase) ? ownFolder(workflow) : undefined;
  if (!folder || !metadata.uid) return [];

  const repository = status?.artifactRepositoryRef?.artifactRepository;
  const records = [...recordsIn([specOf(workflow), status?.storedTemplates, repository])];
  const outputs = records.flatMap(({ outputs: declared }) =>
    isRecord(declared) && Array.isArray(declared.artifacts) ? (declared.artifacts as Artifact[]) : [],
  );
  const logs = records.some(({ archiveLogs }) => archiveLogs === true) ? [{ name: '*.log' }] : [];
  const named = Map.groupBy(
    [...outputs.filter((each) => each.path && keyOf(each) === undefined), ...logs],
    ({ name }) => name,
  );

  const chosen = [...named].flatMap(([name, artifacts]): { name: string; policy: Policy }[] => {
    // A folder does not say which template it was for, so of several policies the one that keeps longest counts.
    const policies = artifacts.map((artifact) => policyOf(workflow, artifact));
    const policy = policies.find(({ strategy }) => strategy === 'OnWorkflowDeletion') ?? policies[0];
    return policy && policies.every(({ strategy = '' }) => strategies.includes(strategy)) ? [{ name, policy }] : [];
  });
  return [...Map.groupBy(chosen, ({ policy }) => JSON.stringify(policy)).values()].map((group) => ({
    location: folder,
    policy: group[0]?.policy ?? {},
    names: group.map(({ name }) => name),
  }));
}

/** Undefined unless the repository has the default key, in a store that can list and delete. */
function ownFolder({ metadata, status }: Workflow): ArtifactLocation | undefined {
  const repository = status?.artifactRepositoryRef?.artifactRepository ?? {};
  const { s3, gcs, azure, plugin } = repository;
  const hasFormat = s3?.keyFormat || gcs?.keyFormat || azure?.blobNameFormat || plugin?.keyFormat;
  if (hasFormat || !(s3 ?? gcs ?? azure ?? plugin) || s3?.keyPrefix?.includes('{{')) return undefined;
  const folder = workflowFolderFormat.replaceAll(
    /\{\{workflow\.(\w+)\}\}/g,
    (_, field: 'namespace' | 'name' | 'uid') => metadata[field] ?? '',
  );
  const location = repositoryStore(repository, folder);
  // As in a status, the key alone is completed from the repository.
  return plugin ? location : withKey({ [storeOf(location) ?? 's3']: {} }, keyOf(location) ?? '');
}

function* recordsIn(value: unknown): Generator<Record<string, unknown>> {
  if (Array.isArray(value)) for (const item of value) yield* recordsIn(item);
  if (!isRecord(value)) return;
  yield value;
  yield* recordsIn(Object.values(value));
}

/** Under a repository's own key format a rerun overwrites its artifacts, but each run's log has a name of its own. */
export function earlierLogsOf({ location, policy }: Garbage): Garbage[] {
  const [, folder = '', container = '', run = '0'] =
    /^(.*?)([^/.]+)\.retry-(\d+)\.log$/.exec(keyOf(location) ?? '') ?? [];
  if (folder.includes(`/run_${run}/`)) return [];
  return Array.from({ length: Math.min(Number(run), mostRuns) }, (_, earlier) => ({
    location: withKey(location, joinKey(folder, logFileName(container, String(earlier)))),
    policy,
  }));
}
