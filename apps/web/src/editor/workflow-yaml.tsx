import type { Workflow } from '@tiphys/core';
import { useMemo, type ReactNode } from 'react';
import { callAsStored } from '../api/client.ts';
import { once, useLast, useLive } from '../api/live.ts';
import { CodeEditor } from './code-editor.tsx';
import { toYaml } from './manifest.ts';

/** Writing out more, again at each change, would hold up the page. */
const mostNodesShown = 500;

export function WorkflowYaml({ workflow }: { workflow: Workflow }): ReactNode {
  const { namespace, name, uid, generation } = workflow.metadata;
  // What is watched lacks the values that do not fit their types, and only a spec is written by hand.
  const stored = useLive(
    `${uid} ${generation}`,
    once((signal) => callAsStored('GetWorkflow', { namespace, name, uid, fields: 'spec' }, signal)),
  );
  const spec = (useLast(stored.value) as Workflow | undefined)?.spec ?? workflow.spec;
  const text = useMemo(() => {
    const count = Object.keys(workflow.status?.nodes ?? {}).length;
    const isWhole = count <= mostNodesShown;
    const shown: Workflow = {
      ...workflow,
      spec,
      status: isWhole ? workflow.status : { ...workflow.status, nodes: undefined },
    };
    const note = `# The ${count} entries of status.nodes are left out. \`argo get -o yaml\` prints them.\n`;
    return (isWhole ? '' : note) + toYaml(shown);
  }, [workflow, spec]);
  return <CodeEditor text={text} />;
}
