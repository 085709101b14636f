import {
  labels,
  ownedByWorkflow,
  owningWorkflow,
  type PersistentVolumeClaim,
  type Volume,
  type WorkflowPhase,
} from '@tiphys/core';
import type { Guard } from '../runtime/guard.ts';
import type { Process } from '../runtime/scheduler.ts';
import { StepError } from '../step-error.ts';
import { mayHaveWorkers } from '../warm/settings.ts';
import type { Run } from './run.ts';

const claimRetryMs = 1000;
const exitHandlerPatienceMs = 30_000;

/** Creates the volume claims and the disruption budget that the workflow's pods need. */
export function* createWorkflowObjects(run: Run): Process {
  const { spec, identity, globals, outbox } = run;
  const guard = guardOf(run);
  const options = { guard, onRetry: (message: string) => run.setStatus({ message }) };

  if (spec.volumeClaimTemplates?.length && !run.status.persistentVolumeClaims) {
    const volumes: Volume[] = [];
    for (const template of globals.fill(spec.volumeClaimTemplates, 'volumeClaimTemplates')) {
      guard.check();
      const claim = claimOf(run, template);
      const name = claim.metadata.name ?? '';
      let existing = yield* createClaim(run, claim, options);
      while (!existing || isLeaving(run, existing)) {
        options.onRetry(`Waiting for the earlier claim ${name} to be deleted`);
        yield* guard.sleepUntil(run.now + claimRetryMs);
        existing = yield* createClaim(run, claim, options);
      }
      if (owningWorkflow(existing)?.name !== identity.name) {
        throw new StepError(
          `the claim ${name} exists and is not this workflow's. Delete it, or rename the claim template.`,
        );
      }
      volumes.push({ name: template.metadata.name ?? '', persistentVolumeClaim: { claimName: name } });
    }
    run.setStatus({ persistentVolumeClaims: volumes });
  }

  if (spec.podDisruptionBudget) {
    const written = globals.fill(spec.podDisruptionBudget, 'podDisruptionBudget');
    const selector = written.selector ?? { matchLabels: { [labels.workflow]: identity.name } };
    yield* outbox.ask(
      'createBudget',
      { budget: { metadata: ownedMetadata(run, identity.name), spec: { ...written, selector } } },
      options,
    );
  }
  run.setStatus({ message: undefined });
}

function* createClaim(
  { outbox }: Run,
  claim: PersistentVolumeClaim,
  options: { guard: Guard; onRetry: (message: string) => void },
): Process<PersistentVolumeClaim | undefined> {
  try {
    return yield* outbox.ask('createClaim', { claim }, options);
  } catch (error) {
    throw error instanceof StepError ? new StepError(`pvc create error: ${error.message}`, { cause: error }) : error;
  }
}

/** Done before the workflow is marked complete, so that a crash cannot leave it undone. */
export function* deleteWorkflowObjects(run: Run, phase: WorkflowPhase): Process {
  const { spec, globals, outbox } = run;
  const mayHaveKeptWorkers =
    run.number > 0 && run.cleanUp.podGC?.strategy === 'OnWorkflowSuccess' && mayHaveWorkers(run);
  if (phase === 'Succeeded' && mayHaveKeptWorkers) yield* outbox.ask('collectWorkers', {}, { persist: true });
  const keepsClaims = phase !== 'Succeeded' && spec.volumeClaimGC?.strategy !== 'OnWorkflowCompletion';
  // Not from the status: a claim may have been created and never recorded.
  const claims = keepsClaims ? [] : globals.fill(spec.volumeClaimTemplates ?? [], 'volumeClaimTemplates');
  // They still mount the claims. And a worker can run steps before the kubelet says that it has started, and serves its log.
  if (mayHaveWorkers(run)) yield* outbox.ask('restWorkers', { until: claims.length > 0 ? 'ended' : 'logsReadable' });
  if (claims.length === 0 && !spec.podDisruptionBudget) return;
  for (const template of claims) yield* outbox.ask('deleteClaim', { name: claimOf(run, template).metadata.name ?? '' });
  if (!keepsClaims) run.setStatus({ persistentVolumeClaims: undefined });
  if (spec.podDisruptionBudget) yield* outbox.ask('deleteBudget', { name: run.identity.name });
}

/**
 * Exit handlers outlive a stop and the deadline, and may mount the claims. They are not held up for long, since they may
 * be there to tell somebody that the claims could not be made.
 */
function guardOf(run: Run): Guard {
  const guard = run.guard(false);
  const mayRunExitHandler = Boolean(run.spec.onExit || run.spec.hooks?.exit) || run.nodes.byId.size > 0;
  if (!mayRunExitHandler || guard.deadline === undefined) return guard;
  const giveUpAt = Math.max(guard.deadline, run.now) + exitHandlerPatienceMs;
  return run.guard(true).until(giveUpAt, 'the volume claims could not be made');
}

/** The garbage collector is about to take the claim of a deleted workflow of the same name. */
function isLeaving({ identity }: Run, claim: PersistentVolumeClaim): boolean {
  const owner = owningWorkflow(claim);
  return Boolean(claim.metadata.deletionTimestamp) || (owner?.name === identity.name && owner.uid !== identity.uid);
}

function claimOf(run: Run, { metadata, spec }: PersistentVolumeClaim): PersistentVolumeClaim {
  const owned = ownedMetadata(run, `${run.identity.name}-${metadata.name}`);
  return {
    metadata: { ...owned, labels: { ...metadata.labels, ...owned.labels }, annotations: metadata.annotations },
    spec,
  };
}

function ownedMetadata({ identity }: Run, name: string): PersistentVolumeClaim['metadata'] {
  return {
    name,
    namespace: identity.namespace,
    labels: { [labels.workflow]: identity.name },
    ownerReferences: [ownedByWorkflow(identity)],
  };
}
