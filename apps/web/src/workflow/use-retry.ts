import type { RetryPreview } from '@tiphys/api';
import { isFinished, runNumber, type RequestOptions, type Workflow } from '@tiphys/core';
import { useMemo, useState } from 'react';
import { useAction, type Action } from '../api/action.ts';
import { post, route } from '../api/client.ts';
import { once, pause, useLive, type Live } from '../api/live.ts';
import { assignmentsOf, parametersOf, specOf, type FormParameter, type Typed } from '../forms/parameters.ts';
import { useUnsaved } from '../ui/unsaved.ts';

/** A retry that is being prepared. The graph and the panel share it. */
export interface Retry {
  isOpen: boolean;
  /** Somebody else has retried the workflow since the panel opened. */
  isOvertaken: boolean;
  /** A step that is to run again though it did not fail. */
  alsoId?: string;
  parameters: FormParameter[];
  typed: Typed;
  options: RequestOptions<'retry'>;
  preview: Live<RetryPreview | undefined>;
  rerun?: ReadonlySet<string>;
  action: Action;
  open: () => void;
  /** What was typed stays for the next time. It does nothing while the request is under way. */
  close: () => void;
  /** Closes it and forgets what was typed. */
  finish: () => void;
  toggle: (id: string) => void;
  type: (typed: Typed) => void;
}

export function useRetry(workflow: Workflow): Retry {
  const { namespace, name, uid } = workflow.metadata;
  const { phase } = workflow.status ?? {};
  const run = `${uid}/${runNumber(workflow)}`;
  const [draft, setDraft] = useState<{ run: string; alsoId?: string }>();
  const [typed, setTyped] = useState<Typed>(new Map());
  const action = useAction();
  useUnsaved(() => draft !== undefined && typed.size > 0);
  const isOvertaken = draft !== undefined && (draft.run !== run || !isFinished(phase));
  const { alsoId } = draft ?? {};
  const parameters = parametersOf(specOf(workflow));
  const also = alsoId && { restartSuccessful: true, nodeFieldSelector: `id=${alsoId}` };
  const options = { ...also, parameters: assignmentsOf(parameters, typed) };
  const hasPlan = draft !== undefined && !isOvertaken && (phase !== 'Succeeded' || alsoId !== undefined);

  // The server asks the controller's own planner, so the preview cannot differ from the retry.
  const preview = useLive(
    JSON.stringify([hasPlan, options, run]),
    once(async (signal) => {
      if (!hasPlan) return undefined;
      if (typed.size > 0) await pause(300, signal);
      return post<RetryPreview>(
        route`api/v1/workflows/${namespace}/${name}/retry-plan`,
        { ...options, uid },
        { signal },
      );
    }),
  );
  return {
    isOpen: draft !== undefined,
    isOvertaken: isOvertaken && !action.isBusy,
    alsoId,
    parameters,
    typed,
    options,
    preview,
    rerun: useMemo(
      () => preview.value && new Set(preview.value.nodes).difference(new Set(preview.value.dropped)),
      [preview.value],
    ),
    action,
    open: () => setDraft({ run }),
    close: () => action.isBusy || setDraft(undefined),
    finish() {
      setDraft(undefined);
      setTyped(new Map());
    },
    toggle: (id) => setDraft(draft && { ...draft, alsoId: id === alsoId ? undefined : id }),
    type: setTyped,
  };
}
