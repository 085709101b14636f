import {
  isFinished,
  type Artifact,
  type ArtifactRepository,
  type TemplateRef,
  type WorkflowStatus,
} from '@tiphys/core';
import type { Process } from '../runtime/scheduler.ts';
import type { WithLibrary } from '../scope/library.ts';
import { checkRecordedArtifacts } from './recorded-artifacts.ts';

/** The templates of other resources that a status claims to have stored. */
export function storedReferences({ storedTemplates = {} }: WorkflowStatus): TemplateRef[] {
  return Object.keys(storedTemplates).flatMap((key) => {
    const [kind, name, template] = key.split('/');
    return kind === 'local' || !name || !template ? [] : { name, template, clusterScope: kind === 'cluster' };
  });
}

/**
 * The status of a workflow that was adopted or copied was not written under these restrictions. All in it that shapes a
 * pod is read from its source again, once. An input's `path`, for one, could replace the step's program.
 */
export function* rereadStatus(run: WithLibrary): Process {
  const targets = storedReferences(run.status).map((templateRef) => ({ templateRef }));
  run.setStatus({ storedTemplates: undefined, persistentVolumeClaims: undefined });
  for (const node of run.nodes.byId.values())
    if (!isFinished(node.phase)) run.nodes.update(node, { inputs: undefined });
  yield* run.library.storeReachable(targets, run.loaded.scope);
}

export function checkRecordedOutputs({ spec, status, nodes }: WithLibrary, repository: ArtifactRepository = {}): void {
  const recorded = [status, ...nodes.byId.values()].flatMap(({ outputs }): Artifact[] => outputs?.artifacts ?? []);
  checkRecordedArtifacts(recorded, { spec, templates: Object.values(status.storedTemplates ?? {}), repository });
}
