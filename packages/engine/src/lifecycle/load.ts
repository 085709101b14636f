import {
  annotations,
  decode,
  formatProblems,
  isLabelValue,
  labels,
  setAsideProblems,
  subscriptionsAmong,
  warmAnnotationsOf,
  workflowSpecSchema,
  type Metadata,
  type Problem,
  type WorkflowSpec,
  type WorkflowTemplate,
} from '@tiphys/core';
import { evaluate, hasTags, toText, withoutEscapes } from '@tiphys/expr';
import { effectiveSpec, hookTargets, scopeOf, validate } from '@tiphys/spec';
import { checkOrigin } from '../restrictions/origin.ts';
import { hasCheckedSources, isPrivate, refusalOf, sealKeys } from '../restrictions/private-annotations.ts';
import { checkRecordedOutputs, rereadStatus } from '../restrictions/reload.ts';
import { checkSubmission, isRestricted, submittedText } from '../restrictions/submission.ts';
import { checkTemplateAtLoad, templateVersion } from '../restrictions/template-version.ts';
import { Interrupted } from '../runtime/guard.ts';
import type { Process } from '../runtime/scheduler.ts';
import { StepError } from '../step-error.ts';
import { warmAllowedAnnotation } from '../warm/settings.ts';
import { chooseRepository } from './repository.ts';
import type { Run } from './run.ts';

/** Works out the spec that runs and the global variables. The first time, it also checks and fixes all they rest on. */
export function* loadWorkflow(run: Run): Process {
  const { value: own, problems, warnings } = decode(workflowSpecSchema, run.workflow.spec ?? {}, ['spec']);
  refuse(problems);
  if (!run.isCompleted) refuse(setAsideProblems(run.workflow.metadata));
  // Preparing stores these last, so they show that it was done.
  const { artifactRepositoryRef, storedWorkflowTemplateSpec } = run.status;
  const isPrepared = artifactRepositoryRef && (storedWorkflowTemplateSpec || !own.workflowTemplateRef);
  const restricted = isRestricted(run.config) && !run.isCompleted;
  const refusal = restricted ? refusalOf(run.workflow) : undefined;
  if (refusal !== undefined) throw new StepError(refusal);
  if (!run.isCompleted && (!isPrepared || (restricted && !hasCheckedSources(run.workflow)))) {
    yield* prepare(run, own);
    return warnOf(run, warnings);
  }
  if (restricted) checkEdits(run, own);
  adoptSpec(run, own);
  if (restricted) yield* checkTemplateAtLoad(run);
  yield* run.globals.load();
}

/** The status is sealed, but the spec stays open to its submitter, and is laid over the stored one. */
function checkEdits(run: Run, own: WorkflowSpec): void {
  const stored = run.status.storedWorkflowTemplateSpec ?? {};
  checkSubmission(own, stored, run.settings.openFields);
  checkOrigin(run, effectiveSpec(own, stored));
}

/** Tells of what runs, though perhaps not as its author meant. */
function warnOf(run: Run, unknownFields: readonly Problem[]): void {
  const tagged = submittedText(run).filter(({ value = '' }) => hasTags(value) && withoutEscapes(value) === value);
  const warnings = [
    ...unknownFields,
    ...tagged.map(({ name }): Problem => {
      const message = `the tag in the argument "${name}" stays text under workflowRestrictions. Move it to the template.`;
      return { kind: 'warning', path: [], message };
    }),
  ];
  if (warnings.length === 0) return;
  const others = run.status.conditions?.filter(({ type }) => type !== 'SpecWarning') ?? [];
  run.setStatus({
    conditions: [...others, { type: 'SpecWarning', status: 'True', message: formatProblems(warnings) }],
  });
}

/** An invalid workflow ends as Failed, as in Argo. */
function refuse(problems: readonly Problem[]): void {
  if (problems.length > 0) throw new Interrupted(`invalid spec: ${formatProblems(problems)}`);
}

/** Clients change `suspend` and `shutdown` in `spec`, and read them from the stored spec. */
function adoptSpec(run: Run, own: WorkflowSpec): void {
  const stored = run.status.storedWorkflowTemplateSpec;
  const { suspend, shutdown } = own;
  run.load(stored ? { ...effectiveSpec(own, stored), suspend, shutdown } : own);
  if (stored && (stored.suspend !== suspend || stored.shutdown !== shutdown)) {
    run.setStatus({ storedWorkflowTemplateSpec: { ...stored, suspend, shutdown } });
  }
}

function* prepare(run: Run, own: WorkflowSpec): Process {
  const { library, globals } = run;
  const defaults = run.config.workflowDefaults;
  const reference = own.workflowTemplateRef;
  const referenced = reference && (yield* library.read(scopeOf(reference)));
  if (reference && !referenced) {
    const kind = reference.clusterScope ? 'clusterworkflowtemplates' : 'workflowtemplates';
    throw new StepError(`${kind}.argoproj.io "${reference.name}" not found. Create it before the workflow.`);
  }
  const subscriptions = subscriptionsAmong(referenced?.metadata.annotations);
  if (subscriptions.length > 0) addMetadata(run, { annotations: Object.fromEntries(subscriptions) }, 'unless set');
  const restricted = isRestricted(run.config);
  if (restricted) checkSubmission(own, referenced?.spec ?? {}, run.settings.openFields);
  const version = restricted ? templateVersion(run, referenced?.spec) : {};
  const spec = effectiveSpec(own, referenced?.spec, defaults?.spec);
  // A template's `suspend` holds only until the first resume.
  run.load(run.status.storedWorkflowTemplateSpec ? { ...spec, suspend: own.suspend, shutdown: own.shutdown } : spec);
  if (restricted) checkOrigin(run, run.spec);
  refuse(yield* findProblems(run, own));
  if (restricted) yield* rereadStatus(run);

  const warm = warmAnnotationsOf(referenced?.metadata.annotations);
  if (Object.keys(warm).length > 0) addMetadata(run, { annotations: warm }, 'unless set');
  addMetadata(run, defaults?.metadata ?? {}, 'unless set');
  yield* globals.load();
  yield* library.storeReachable([{ template: run.spec.entrypoint }, ...hookTargets(run.spec)], run.loaded.scope);
  library.forgetResources();
  const artifactRepositoryRef = yield* chooseRepository(run);
  if (restricted) checkRecordedOutputs(run, artifactRepositoryRef.artifactRepository);
  applyWorkflowMetadata(run);

  if (restricted) {
    const checked = { [sealKeys.sourcesChecked]: `${run.identity.uid}/` };
    addMetadata(run, { annotations: { ...version, ...checked, ...allowWarmSteps(run, referenced) } }, 'always');
  }
  addMetadata(run, { labels: originLabel(own), annotations: { [annotations.podNameFormat]: 'v2' } }, 'unless set');
  if (reference && run.spec.suspend && !own.suspend) run.edits = { ...run.edits, spec: { ...own, suspend: true } };
  if (!reference && defaults?.spec) run.edits = { ...run.edits, spec: run.spec };
  run.setStatus({ artifactRepositoryRef, storedWorkflowTemplateSpec: reference && run.spec });
}

/** Under restrictions. Steps that share a worker share its files, and that is not the submitter's to choose. */
function allowWarmSteps(run: Run, referenced: WorkflowTemplate | undefined): Record<string, string> {
  const defaults = run.config.workflowDefaults;
  const trusted = warmAnnotationsOf(
    referenced?.spec.workflowMetadata?.annotations,
    defaults?.spec?.workflowMetadata?.annotations,
    referenced?.metadata.annotations,
    defaults?.metadata?.annotations,
  );
  if (trusted[annotations.warm] === 'true') return { [warmAllowedAnnotation]: `${run.identity.uid}/` };
  if (run.metadata('annotations')[annotations.warm] !== 'true') return {};
  throw new StepError(
    `the annotation ${annotations.warm} is not permitted under the templateReferencing restriction. Set it in the template, or in workflowDefaults.`,
  );
}

/** Validation cannot wait for a template, so it is repeated until it has asked for none that is unread. */
function* findProblems(run: Run, spec: WorkflowSpec): Process<Problem[]> {
  for (;;) {
    const unread = new Set<string>();
    const problems = validate(
      { ...run.workflow, kind: 'Workflow', spec },
      {
        workflowDefaults: run.config.workflowDefaults?.spec,
        getTemplate(reference) {
          const { known, resource } = run.library.peek(scopeOf(reference));
          if (known) return resource;
          unread.add(scopeOf(reference));
          // Were it missing, validation would look in the other scope too, which the controller may not be allowed to read.
          return { spec: {} };
        },
      },
    );
    if (unread.size === 0) return problems;
    for (const scope of unread) yield* run.library.read(scope);
  }
}

function originLabel({ workflowTemplateRef }: WorkflowSpec): Metadata['labels'] {
  const { name = '', clusterScope } = workflowTemplateRef ?? {};
  if (!name || !isLabelValue(name)) return undefined;
  return { [clusterScope ? labels.clusterWorkflowTemplate : labels.workflowTemplate]: name };
}

function applyWorkflowMetadata(run: Run): void {
  const { labelsFrom = {}, ...written } = run.spec.workflowMetadata ?? {};
  const filled = run.globals.fill(written, 'workflowMetadata');
  const reserved = Object.entries(filled.annotations ?? {}).find((entry) => isPrivate(run.identity.uid, entry));
  if (reserved && isRestricted(run.config)) {
    throw new StepError(`workflowMetadata may not set the annotation ${reserved[0]}, which is the controller's own.`);
  }
  addMetadata(run, filled, 'always');
  const computed = Object.entries(labelsFrom).map(([key, { expression }]): [string, string] => [
    key,
    toText(evaluate(expression, run.environment(run.globals, `labelsFrom/${key}`))),
  ]);
  addMetadata(run, { labels: Object.fromEntries(computed) }, 'always');
}

function addMetadata(run: Run, added: Metadata, when: 'always' | 'unless set'): void {
  const merge = (field: keyof Metadata): Record<string, string> => {
    const isNew = ([key]: [string, string]): boolean =>
      when === 'always' || run.workflow.metadata[field]?.[key] === undefined;
    return { ...run.edits?.metadata?.[field], ...Object.fromEntries(Object.entries(added[field] ?? {}).filter(isNew)) };
  };
  run.edits = { ...run.edits, metadata: { labels: merge('labels'), annotations: merge('annotations') } };
  run.globals.defineMetadata();
}
