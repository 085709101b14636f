import type { Artifact, ArtifactRepository, TemplateRef, WorkflowStatus } from '@tiphys/core';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { checkRecordedArtifacts } from './recorded-artifacts.ts';

/** The templates of other resources that a status claims to have stored. */
export function storedReferences({ storedTemplates = {} }: WorkflowStatus): TemplateRef[] {
  return Object.keys(storedTemplates).flatMap((key) => {
    const [kind, name, template] = key.split('/');
    return kind === 'local' || !name || !template ? [] : { name, template, clusterScope: kind === 'cluster' };
  });
}

/**
 * A workflow has no status subresource, so its submitter can write the status too. All in it that shapes a pod is
 * therefore read from its source again, whenever the workflow is loaded.
 */
export function* rereadStatus(run: Run): Process {
  const targets = storedReferences(run.status).map((templateRef) => ({ templateRef }));
  run.setStatus({ storedTemplates: undefined, persistentVolumeClaims: undefined });
  yield* run.library.storeReachable(targets, run.library.localScope);
}

export function checkRecordedOutputs(run: Run, repository: ArtifactRepository = {}): void {
  const { spec, status, nodes } = run;
  const recorded = [status, ...nodes.byId.values()].flatMap(({ outputs }): Artifact[] => outputs?.artifacts ?? []);
  checkRecordedArtifacts(recorded, { spec, templates: Object.values(status.storedTemplates ?? {}), repository });
}
