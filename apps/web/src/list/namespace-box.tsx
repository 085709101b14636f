import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { listPath } from '../shell/paths.ts';
import { useSession } from '../shell/session.ts';
import { FilterBox } from '../ui/controls.tsx';

/** The API lists no namespaces, so one is typed. The other filters stay. */
export function NamespaceBox({ section, namespace }: { section: string; namespace: string }): ReactNode {
  const [, navigate] = useLocation();
  if (useSession().info.managedNamespace) return null;
  function change(typed: string): void {
    const query = new URLSearchParams(location.search);
    query.delete('offset');
    navigate(listPath(section, typed) + (query.size > 0 ? `?${query.toString()}` : ''));
  }
  return <FilterBox label="Namespace" placeholder="all" value={namespace} onChange={change} />;
}
