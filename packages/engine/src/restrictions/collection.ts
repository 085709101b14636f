import {
  keyOf,
  type ArtifactRepository,
  type ControllerConfig,
  type Template,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import { effectiveSpec } from '@tiphys/spec';
import type { Batch } from '../artifact-gc/collector-pod.ts';
import { StepError } from '../step-error.ts';
import { refusalOf } from './private-annotations.ts';
import { checkRecordedArtifacts } from './recorded-artifacts.ts';

export interface CollectionSources {
  config: ControllerConfig;
  openFields?: readonly string[];
  /** The spec of the workflow's template, unless that is gone. */
  referenced: WorkflowSpec | undefined;
  templates: readonly Template[];
  repository: ArtifactRepository;
}

/**
 * The workflow from which to build a batch's artifact GC pod: nothing of it comes from the submitter.
 * Throws `StepError`.
 */
export function restrictCollection(workflow: Workflow, { garbage }: Batch, sources: CollectionSources): Workflow {
  const { config, openFields = [], referenced, templates, repository } = sources;
  const opened = Object.entries(workflow.spec).filter(
    ([field]) => field !== 'artifactGC' && openFields.includes(field),
  );
  const spec = effectiveSpec(Object.fromEntries(opened), referenced, config.workflowDefaults?.spec);
  const artifacts = garbage.map(({ location, policy }) => ({
    ...location,
    name: keyOf(location) ?? '',
    artifactGC: policy,
  }));
  checkRecordedArtifacts(artifacts, { spec, templates, repository });
  if (refusalOf(workflow) !== undefined) {
    throw new StepError("the workflow's status was refused, so the artifacts that it names are not deleted.");
  }
  return { ...workflow, spec, status: { artifactRepositoryRef: { artifactRepository: repository } } };
}
