import { annotations, matchesSearch } from '@tiphys/core';
import { CalendarClock, FileCode, Plus, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { polled, useLive } from '../api/live.ts';
import { useRights } from '../api/rights.ts';
import { NamespaceBox } from '../list/namespace-box.tsx';
import { chooseNamespace } from '../list/workflow-list.tsx';
import { listPath, useQuery } from '../shell/paths.ts';
import { useNamespace, useSession, usualNamespace } from '../shell/session.ts';
import { SearchBox } from '../ui/controls.tsx';
import { PageHeader, type Fact } from '../ui/layout.tsx';
import { Markdown, Title } from '../ui/markdown.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';
import { isSchedule, pathOf, type Stored, type StoredKind } from './kinds.ts';
import { scheduleFacts, ScheduleState } from './schedule.tsx';

export function ResourcesPage({ kind, ...props }: { kind: StoredKind; namespace?: string }): ReactNode {
  const session = useSession();
  const namespace = useNamespace(kind.isNamespaced ? props.namespace : usualNamespace(session));
  const [query, changeQuery] = useQuery();
  const name = query.get('name') ?? '';
  const live = useLive(
    `${kind.name}/${namespace}`,
    polled((signal) => kind.list(namespace, signal)),
  );
  const mayCreate = useRights(kind.plural, { namespace })('create');
  const newPath = `/new${listPath(kind.section, namespace)}`;

  function content(list: { items?: Stored[] | null }): ReactNode {
    const items = list.items ?? [];
    const matching = items.filter(({ metadata }) =>
      matchesSearch(name.trim(), metadata.name, metadata.annotations?.[annotations.title]),
    );
    if (matching.length > 0)
      return <ResourceTable kind={kind} objects={matching} showsNamespace={kind.isNamespaced && !namespace} />;
    if (items.length > 0) return <Empty icon={SearchX} title={`No ${kind.noun} matches`} />;
    return (
      <Empty icon={kind.name === 'CronWorkflow' ? CalendarClock : FileCode} title={`No ${kind.noun}s yet`}>
        <p>
          {kind.purpose} {mayCreate && <Link href={newPath}>Write one</Link>}
        </p>
      </Empty>
    );
  }

  return (
    <>
      <PageHeader title={kind.title}>
        {mayCreate && (
          <Link className="button primary" href={newPath}>
            <Plus /> New {kind.noun}
          </Link>
        )}
      </PageHeader>
      <search className="toolbar">
        {kind.isNamespaced && <NamespaceBox section={kind.section} namespace={namespace} />}
        <SearchBox
          label="Search by name or title"
          placeholder="Name or title"
          value={name}
          onChange={(text) => changeQuery({ name: text })}
        />
      </search>
      <Loaded live={live} ifForbidden={kind.isNamespaced ? chooseNamespace : undefined}>
        {content}
      </Loaded>
    </>
  );
}

function columnsOf(object: Stored): Fact[] {
  if (isSchedule(object)) return [['State', <ScheduleState key="state" cron={object} />], ...scheduleFacts(object)];
  const { metadata, spec } = object;
  return [
    ['Entrypoint', spec.entrypoint],
    ['Parameters', spec.arguments?.parameters?.map(({ name }) => name).join(', ')],
    ['Created', <Moment key="created" at={metadata.creationTimestamp} />],
  ];
}

function ResourceTable(props: { kind: StoredKind; objects: Stored[]; showsNamespace: boolean }): ReactNode {
  const { kind, objects, showsNamespace } = props;
  const rows = objects.map((object) => ({ object, columns: columnsOf(object) }));
  return (
    <div className="scroll">
      <table className="table" aria-label={kind.title}>
        <thead>
          <tr>
            <th>Name</th>
            {showsNamespace && <th>Namespace</th>}
            {rows[0]?.columns.map(([label]) => (
              <th key={label}>{label}</th>
            ))}
            <th className="rest">Description</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ object, columns }) => (
            <tr key={object.metadata.uid}>
              <td>
                <Link href={pathOf(kind, object)} title={object.metadata.name}>
                  <Title of={object.metadata} />
                </Link>
              </td>
              {showsNamespace && <td>{object.metadata.namespace}</td>}
              {columns.map(([label, value]) => (
                <td key={label} data-label={label}>
                  {value}
                </td>
              ))}
              <td className="rest quiet">
                <Markdown text={object.metadata.annotations?.[annotations.description] ?? ''} as="line" />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
