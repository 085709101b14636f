import type { ReactNode } from 'react';
import { once, useLive } from '../api/live.ts';
import { NamespaceBox } from '../list/namespace-box.tsx';
import { storedKinds } from '../resources/kinds.ts';
import { useQuery } from '../shell/paths.ts';
import { useNamespace } from '../shell/session.ts';
import { FilterBox } from '../ui/controls.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { Report } from './report.tsx';

export function ReportsPage(props: { namespace?: string }): ReactNode {
  const namespace = useNamespace(props.namespace);
  const [query, changeQuery] = useQuery();
  const selector = query.get('labels') ?? '';
  // A kind that the user may not list is not offered.
  const { value: sources = [] } = useLive(
    namespace,
    once((signal) =>
      Promise.all(
        storedKinds.map(async (kind) => {
          const { items } = await kind.list(namespace, signal).catch(() => ({ items: [] }));
          return { kind, names: [...new Set(items?.map(({ metadata }) => metadata.name))] };
        }),
      ),
    ),
  );
  const isOffered = sources.some(({ kind, names }) => names.some((name) => selector === `${kind.label}=${name}`));
  return (
    <>
      <PageHeader title="Reports" />
      <search className="toolbar">
        <NamespaceBox section="reports" namespace={namespace} />
        <select
          aria-label="Runs of"
          value={isOffered ? selector : ''}
          onChange={({ target }) => changeQuery({ labels: target.value })}
        >
          <option value="">{selector && !isOffered ? 'By labels' : 'All workflows'}</option>
          {sources.map(({ kind, names }) => (
            <optgroup key={kind.name} label={kind.title}>
              {names.map((name) => (
                <option key={name} value={`${kind.label}=${name}`}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
        </select>
        <FilterBox
          label="Labels"
          placeholder="team=data"
          value={selector}
          onChange={(labels) => changeQuery({ labels })}
        />
      </search>
      <Report namespace={namespace} selector={selector} />
    </>
  );
}
