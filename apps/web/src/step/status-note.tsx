import { failureBehind, isFailure, own, type NodePhase, type Nodes, type NodeStatus } from '@tiphys/core';
import { CircleAlert, Hourglass, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { nameOf } from '../graph/structure.ts';
import { useQuery } from '../shell/paths.ts';
import type { Wait } from './waiting.ts';

interface StatusNoteProps {
  phase?: NodePhase | '';
  message?: string;
  wait?: Wait;
  nodes: Nodes | undefined;
}

/** The message of a step or a workflow and, if it waits, what for. */
export function StatusNote({ phase, message, wait, nodes }: StatusNoteProps): ReactNode {
  if (!message && !wait) return null;
  const [Icon, tone] = wait ? [Hourglass, 'wait'] : isFailure(phase) ? [CircleAlert, 'bad'] : [Info, ''];
  const cause = failureBehind(message, (id) => own(nodes, id));
  return (
    <div className={`note ${tone}`} role="status">
      <Icon />
      <div>
        {wait && (
          <p>
            <b>{wait.title}.</b> {wait.advice}
          </p>
        )}
        {message && <p>{cause ? <Failure node={cause} /> : message}</p>}
      </div>
    </div>
  );
}

function Failure({ node }: { node: NodeStatus }): ReactNode {
  const [query] = useQuery();
  query.set('nodeId', node.id);
  query.delete('tab');
  return (
    <>
      <Link href={`~${location.pathname}?${query.toString()}`} replace>
        {nameOf(node)}
      </Link>{' '}
      failed{node.message && `: ${node.message}`}
    </>
  );
}
