import { Workflow } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, hasStatus } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { filtersIn } from '../list/filters.ts';
import { WorkflowList } from '../list/workflow-list.tsx';
import { useQuery } from '../shell/paths.ts';
import { useSession, usualNamespace } from '../shell/session.ts';
import { FilterBox } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import type { Stored, StoredKind } from './kinds.ts';

interface WhereRunProps {
  object: Stored;
  children: (namespace: string) => ReactNode;
}

/** Gives the namespace in which to look for an object's runs. Those of a cluster template may be in any. */
export function WhereRun({ object: { metadata }, children }: WhereRunProps): ReactNode {
  const { managedNamespace } = useSession().info;
  const fixed = metadata.namespace ?? managedNamespace;
  return fixed ? children(fixed) : <Anywhere>{children}</Anywhere>;
}

function Anywhere({ children }: Pick<WhereRunProps, 'children'>): ReactNode {
  const session = useSession();
  const [typed, setTyped] = useState<string>();
  const widest = useLive(
    'widest',
    once(async (signal) => {
      try {
        await call('ListWorkflows', { listOptions: { fieldSelector: 'metadata.name=-', limit: 1 } }, signal);
        return '';
      } catch (error) {
        if (hasStatus(error, 403)) return usualNamespace(session) || (session.user.serviceAccountNamespace ?? '');
        throw error;
      }
    }),
  );
  return (
    <Loaded live={widest}>
      {(namespace) => (
        <>
          <div className="toolbar">
            <FilterBox label="Namespace" placeholder="all" value={typed ?? namespace} onChange={setTyped} />
          </div>
          {children(typed ?? namespace)}
        </>
      )}
    </Loaded>
  );
}

export function Runs({ kind, object, namespace }: { kind: StoredKind; object: Stored; namespace: string }): ReactNode {
  const [query] = useQuery();
  const where = namespace && !kind.isNamespaced ? ` in ${namespace}` : '';
  return (
    <WorkflowList
      namespace={namespace}
      filters={{ ...filtersIn(query), selector: `${kind.label}=${object.metadata.name}` }}
      ifEmpty={
        <Empty icon={Workflow} title={`No runs${where} yet`}>
          <p>Workflows that are started from this {kind.noun} will appear here.</p>
        </Empty>
      }
    />
  );
}
