import {
  isFailure,
  runNumber,
  templateOfNode,
  type NodeStatus,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import { useState } from 'react';
import { useAction, type Action } from '../api/action.ts';
import {
  assignmentsOf,
  parametersOf,
  specOf,
  valuesToSend,
  type FormParameter,
  type Typed,
} from '../forms/parameters.ts';
import { useUnsaved } from '../ui/unsaved.ts';
import { usePreview, type Preview } from './use-preview.ts';

export type RepairKind = 'retry' | 'skip' | 'stop';

interface Draft {
  kind: RepairKind;
  run: string;
  /** The one step that it is for. Without it, it is a retry of all that failed. */
  step?: NodeStatus;
  /** A step that is to run again though it did not fail. */
  alsoId?: string;
  refreshes?: boolean;
  message?: string;
}

/** A retry, or the skip or stop of a step, that is being prepared. The graph and the panel share it. */
export interface Repair {
  draft: Draft | undefined;
  /** Somebody else has retried the workflow since the panel opened. */
  isOvertaken: boolean;
  /** The workflow's parameters for a retry, and the step's outputs for a skip. */
  parameters: FormParameter[];
  typed: Typed;
  request: WorkflowRequest | undefined;
  preview: Preview;
  action: Action;
  open: (kind: RepairKind, step?: NodeStatus) => void;
  /** What was typed stays for the next time. It does nothing while the request is under way. */
  close: () => void;
  /** Closes it and forgets what was typed. */
  finish: () => void;
  change: (changes: Pick<Draft, 'refreshes' | 'message'>) => void;
  toggle: (id: string) => void;
  type: (typed: Typed) => void;
}

export function useRepair(workflow: Workflow): Repair {
  const run = `${workflow.metadata.uid}/${runNumber(workflow)}`;
  const [draft, setDraft] = useState<Draft>();
  // By the ID of the step that is skipped. The workflow's parameters have none.
  const [typedFor, setTypedFor] = useState<ReadonlyMap<string | undefined, Typed>>(new Map());
  const subject = draft?.kind === 'skip' ? draft.step?.id : undefined;
  const typed = typedFor.get(subject) ?? new Map<string, string>();
  const type = (next: Typed): void => setTypedFor(new Map(typedFor).set(subject, next));
  const action = useAction();
  useUnsaved(() => draft !== undefined && (typed.size > 0 || Boolean(draft.message)));
  const isOvertaken = draft !== undefined && draft.run !== run;
  const parameters = draft ? fieldsOf(workflow, draft) : [];
  const request = draft && requestOf(draft, parameters, typed);
  const isEmpty = draft?.kind === 'retry' && workflow.status?.phase === 'Succeeded' && !draft.alsoId;
  // The message changes nothing that a preview shows.
  const previewed = draft && requestOf({ ...draft, message: undefined }, parameters, typed);
  return {
    draft,
    isOvertaken: isOvertaken && !action.isBusy,
    parameters,
    typed,
    request,
    preview: usePreview(workflow, isOvertaken || isEmpty ? undefined : previewed, typed.size > 0),
    action,
    open(kind, step) {
      const isRestart = kind === 'retry' && step && (!isFailure(step.phase) || workflow.status?.phase === 'Succeeded');
      setDraft({ kind, run, ...(isRestart ? { alsoId: step.id } : { step }) });
    },
    close: () => action.isBusy || setDraft(undefined),
    finish() {
      setDraft(undefined);
      type(new Map());
    },
    change: (changes) => setDraft(draft && { ...draft, ...changes }),
    toggle(id) {
      if (draft?.kind === 'retry' && !draft.step) setDraft({ ...draft, alsoId: id === draft.alsoId ? undefined : id });
    },
    type,
  };
}

function fieldsOf(workflow: Workflow, { kind, step }: Draft): FormParameter[] {
  if (kind === 'retry') return parametersOf(specOf(workflow));
  if (kind === 'stop' || !step) return [];
  const { outputs, container, script, http } = templateOfNode(workflow, workflow.status?.nodes ?? {}, step) ?? {};
  const declared = (outputs?.parameters ?? []).map(({ name, description, value, valueFrom, ...rest }) => ({
    name,
    description,
    enum: rest.enum,
    holds: value ?? valueFrom?.default ?? rest.default,
  }));
  const hasResult = (container ?? script ?? http) && !declared.some(({ name }) => name === 'result');
  return hasResult ? [...declared, { name: 'result' }] : declared;
}

function requestOf(
  { kind, step, alsoId, refreshes, message }: Draft,
  parameters: FormParameter[],
  typed: Typed,
): WorkflowRequest {
  const nodeFieldSelector = step && `id=${step.id}`;
  if (kind === 'stop') return { kind, options: { nodeFieldSelector, message, running: true } };
  if (kind === 'skip')
    return {
      kind,
      options: { nodeFieldSelector, message, outputParameters: Object.fromEntries(valuesToSend(parameters, typed)) },
    };
  const also = alsoId && { restartSuccessful: true, nodeFieldSelector: `id=${alsoId}` };
  return {
    kind,
    options: { nodeFieldSelector, ...also, parameters: assignmentsOf(parameters, typed), refreshTemplates: refreshes },
  };
}
