import type { RequestPreview } from '@tiphys/api';
import { runNumber, type Workflow, type WorkflowRequest } from '@tiphys/core';
import { useMemo } from 'react';
import { post, route } from '../api/client.ts';
import { once, pause, useLive, type Live } from '../api/live.ts';
import { fatesOf, type Fates } from '../graph/fates.ts';

export type Preview = Live<RequestPreview | undefined> & { fates?: Fates };

/** The server asks the controller's own planner, so the preview cannot differ from the request. */
export function usePreview(workflow: Workflow, request: WorkflowRequest | undefined, isTyped = false): Preview {
  const { namespace, name, uid } = workflow.metadata;
  const preview = useLive(
    JSON.stringify([request, uid, runNumber(workflow)]),
    once(async (signal) => {
      if (!request) return undefined;
      if (isTyped) await pause(300, signal);
      const action = request.value?.toLowerCase() ?? request.kind;
      return post<RequestPreview>(
        route`api/v1/workflows/${namespace}/${name}/${action}-plan`,
        { ...request.options, uid },
        { signal },
      );
    }),
  );
  const { kind } = request ?? {};
  return {
    ...preview,
    fates: useMemo(() => kind && preview.value && fatesOf(kind, preview.value), [kind, preview.value]),
  };
}
