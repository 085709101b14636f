import {
  isRecord,
  repositoryLocation,
  storedParts,
  storeKinds,
  type Artifact,
  type ArtifactRepository,
  type Template,
  type WorkflowSpec,
} from '@tiphys/core';
import { overlay } from '@tiphys/spec';
import { StepError } from '../step-error.ts';
import { collectionAllowance, locationAllowance } from './allow-list.ts';
import { closedFields } from './closed-fields.ts';
import { isPublic } from './submission.ts';

/** What the administrator wrote, as read from its own objects. */
export interface Sources {
  spec: WorkflowSpec;
  /** Those that `templateRef`s lead to. */
  templates: readonly Template[];
  repository: ArtifactRepository;
}

/**
 * Throws `StepError` if an artifact in a status names a server, credentials or an artifact GC identity that no source
 * declares. Whoever can create a workflow can write its status, and later pods act on these artifacts.
 */
export function checkRecordedArtifacts(recorded: Iterable<Artifact>, { spec, templates, repository }: Sources): void {
  const declared: Partial<Artifact>[] = [repositoryLocation(repository), ...artifactsIn([spec, templates])];
  const policies = declared.map(({ artifactGC = {} }) => overlay(spec.artifactGC ?? {}, artifactGC));
  for (const artifact of [...recorded].flatMap(storedParts)) {
    const location = Object.fromEntries(storeKinds.map((kind) => [kind, artifact[kind]]));
    const hasKnownLocation =
      isPublic(artifact) || declared.some((each) => closedFields(locationAllowance, location, each).length === 0);
    const hasKnownPolicy = policies.some(
      (each) => closedFields(collectionAllowance, artifact.artifactGC, each).length === 0,
    );
    if (hasKnownLocation && hasKnownPolicy) continue;
    throw new StepError(
      `the status gives the artifact "${artifact.name}" ${hasKnownLocation ? 'an artifactGC' : 'a location'} ` +
        'that its template does not declare, which the templateReferencing restriction forbids. Submit the workflow anew.',
    );
  }
}

function* artifactsIn(value: unknown): Generator<object> {
  if (Array.isArray(value)) for (const item of value) yield* artifactsIn(item);
  if (!isRecord(value)) return;
  for (const [field, inner] of Object.entries(value)) {
    if (field === 'artifacts' || field === 'archiveLocation') yield* [inner].flat().filter(isRecord);
    else yield* artifactsIn(inner);
  }
}
