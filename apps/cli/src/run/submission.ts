import {
  apiVersion,
  decode,
  didYouMean,
  formatProblem,
  goProblems,
  isRecord,
  kinds,
  labels,
  readManifests,
  YamlError,
  type Manifest,
  type Position,
  type Workflow,
  type WorkflowTemplate,
} from '@tiphys/core';
import { membersOf } from '../lint/documents.ts';

const runnableKinds = ['Workflow', 'WorkflowTemplate', 'ClusterWorkflowTemplate'] as const;

export interface Submission {
  templates: { kind: 'WorkflowTemplate' | 'ClusterWorkflowTemplate'; template: WorkflowTemplate }[];
  workflows: Workflow[];
  warnings: string[];
}

export interface Namespaces {
  /** The one that the user gave, with which the file must agree. */
  chosen?: string;
  fallback: string;
}

/** Reads the whole file before anything is sent, so that a fault in its last document leaves the cluster as it was. */
export function readSubmission(file: string, text: string, namespaces: Namespaces): Submission {
  const manifests = manifestsOf(file, text);
  const warnings = manifests
    .flatMap(({ repeatedKeys }) => repeatedKeys)
    .map(({ key, position }) => placed(file, position, `the key "${key}" appears twice, and only the last counts.`));
  const submission: Submission = { templates: [], workflows: [], warnings };
  const faults: string[] = [];
  const report = (position: Position, message: string): number => faults.push(placed(file, position, message));

  for (const manifest of manifests.flatMap(membersOf)) {
    const header = isRecord(manifest.value) ? (manifest.value as Record<string, unknown>) : {};
    const kind = runnableKinds.find((known) => known === header.kind);
    if (!kind) {
      report(manifest.locate(['kind']), describeOtherKind(header.kind));
      continue;
    }
    const { value: object, problems } = decode<Workflow>(kinds[kind].schema, manifest.value);
    // What is sent is the decoded spec, in which a number or a boolean has got its quotes.
    problems.push(...goProblems(kinds[kind].schema, { spec: object.spec }));
    for (const problem of problems) report(manifest.locate(problem.path), formatProblem(problem));
    if (problems.length > 0) continue;
    if (object.apiVersion !== apiVersion) report(manifest.locate(['apiVersion']), `apiVersion must be ${apiVersion}`);

    const { name, generateName, namespace } = object.metadata;
    if (!name && !(kind === 'Workflow' && generateName)) {
      report(manifest.locate(['metadata']), `metadata: needs a name${kind === 'Workflow' ? ' or a generateName' : ''}`);
    }
    if (kinds[kind].namespaced) {
      object.metadata.namespace = namespace || namespaces.chosen || namespaces.fallback;
      if (namespaces.chosen && object.metadata.namespace !== namespaces.chosen) {
        const conflict = `the namespace is "${namespace}" here but "${namespaces.chosen}" in --namespace. Remove one.`;
        report(manifest.locate(['metadata', 'namespace']), conflict);
      }
    }
    if (kind === 'Workflow') submission.workflows.push(asNew(object));
    else submission.templates.push({ kind, template: asNew(object) });
  }

  if (faults.length > 0) throw new Error(`nothing was submitted.\n${faults.join('\n')}`);
  return submission;
}

/** Drops what `kubectl get -o yaml` adds to an object, with which it would be refused, or count as already run. */
function asNew({ apiVersion, kind, metadata, spec }: Workflow): Workflow {
  const { name, generateName, namespace, annotations, ownerReferences, finalizers } = metadata;
  const stateLabels: string[] = [labels.phase, labels.completed, labels.archivingStatus];
  const kept = Object.entries(metadata.labels ?? {}).filter(([key]) => !stateLabels.includes(key));
  const own = {
    name,
    generateName,
    namespace,
    labels: Object.fromEntries(kept),
    annotations,
    ownerReferences,
    finalizers,
  };
  return { apiVersion, kind, metadata: own, spec };
}

function placed(file: string, { line, column }: Position, message: string): string {
  return `${file}:${line}:${column}: ${message}`;
}

function manifestsOf(file: string, text: string): Manifest[] {
  try {
    return readManifests(text);
  } catch (cause) {
    if (!(cause instanceof YamlError)) throw cause;
    throw new Error(placed(file, cause.position, cause.reason), { cause });
  }
}

function describeOtherKind(kind: unknown): string {
  const allowed = `Each document must be one of ${runnableKinds.join(', ')}; apply others with kubectl.`;
  if (typeof kind !== 'string') return `this document has no kind. ${allowed}`;
  return `cannot run a ${kind}.${kind in kinds ? '' : didYouMean(kind, runnableKinds)} ${allowed}`;
}
