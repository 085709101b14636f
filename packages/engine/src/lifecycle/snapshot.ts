import { type Waits, annotations, finalizers, isFinished, type Workflow, type WorkflowStatus } from '@tiphys/core';
import { usesArtifactGC } from '../artifact-gc/garbage.ts';
import { runOf } from '../runtime/run-number.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { withCondition, withStatus } from '../runtime/with-status.ts';
import type { WithLibrary } from '../scope/library.ts';
import type { WorkflowLocks } from '../sharing/workflow-locks.ts';
import type { Trace } from '../telemetry/trace.ts';

/** The parts of a run that have something to store. */
interface Stored extends WithLibrary, Pick<Runtime, 'edits'> {
  readonly locks: Pick<WorkflowLocks, 'status'>;
  readonly trace: Pick<Trace, 'annotations'> | undefined;
  readonly waits: Pick<Waits, 'annotations'>;
}

/** The workflow as it should be stored now. */
export function snapshotOf(run: Stored): Workflow {
  const { workflow, edits } = run;
  const { nodes, podRunning, ...totals } = run.nodes.snapshot();
  for (const node of run.nodes.reusable.all) if (!run.nodes.isInChunk(node.id)) nodes[node.id] ??= node;
  const endedSuspended = run.isCompleted && run.spec.suspend && { [annotations.endedSuspended]: runOf(workflow) };
  const held = finalizersOf(run);
  const hasNodes = run.nodes.byId.size > 0;
  return withStatus(
    {
      ...workflow,
      metadata: {
        ...workflow.metadata,
        finalizers: held,
        labels: { ...workflow.metadata.labels, ...edits?.metadata?.labels },
        annotations: {
          ...workflow.metadata.annotations,
          ...edits?.metadata?.annotations,
          ...run.trace?.annotations,
          ...run.waits.annotations,
          ...run.repair.annotationFor(run.nodes.byId.values()),
          ...endedSuspended,
        },
      },
      spec: edits?.spec ?? workflow.spec,
    },
    {
      ...run.status,
      ...totals,
      nodes: hasNodes || run.nodes.reusable.all.length > 0 ? nodes : undefined,
      synchronization: run.locks.status,
      artifactGCStatus: run.status.artifactGCStatus ?? firstGCStatus(run, held),
      conditions: hasNodes ? withCondition(run.status.conditions, 'PodRunning', podRunning) : run.status.conditions,
    },
  );
}

/** Artifact GC removes its finalizer when it is done, so a manual retry must put it back. */
function finalizersOf({ workflow, spec, library, isCompleted }: Stored): string[] | undefined {
  const held = workflow.metadata.finalizers;
  if (isCompleted || held?.includes(finalizers.artifactGC) || !usesArtifactGC(spec, library.all())) return held;
  return [...(held ?? []), finalizers.artifactGC];
}

/** Clients take it for granted once a workflow has started. One that had completed before it was loaded is left as it is. */
function firstGCStatus({ status, workflow }: Stored, held: string[] | undefined): WorkflowStatus['artifactGCStatus'] {
  if (!status.startedAt || isFinished(workflow.status?.phase)) return undefined;
  return held?.includes(finalizers.artifactGC) ? {} : { notSpecified: true };
}
