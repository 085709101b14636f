import { Plus, SearchX, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useRights } from '../api/rights.ts';
import { ConfiguredLinks } from '../shell/configured-links.tsx';
import { listPath, useQuery, type QueryChange } from '../shell/paths.ts';
import { useNamespace } from '../shell/session.ts';
import { FilterBox, SearchBox } from '../ui/controls.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { Empty } from '../ui/states.tsx';
import { ages, filtersIn, isFiltered, phases } from './filters.ts';
import { NamespaceBox } from './namespace-box.tsx';
import { WorkflowList } from './workflow-list.tsx';

export function WorkflowsPage(props: { namespace?: string }): ReactNode {
  const namespace = useNamespace(props.namespace);
  const [query, changeQuery] = useQuery();
  const filters = filtersIn(query);
  const filter = (change: QueryChange): void => changeQuery({ ...change, offset: undefined });
  const toggled = (phase: string): string[] =>
    filters.phases.includes(phase) ? filters.phases.filter((each) => each !== phase) : [...filters.phases, phase];
  const mayCreate = useRights('workflows', { namespace })('create');
  const submitPath = `/new${listPath('workflows', namespace)}`;

  const ifEmpty = isFiltered(filters) ? (
    <Empty icon={SearchX} title="No workflow matches">
      <Link href={listPath('workflows', namespace)}>Clear the filters</Link>
    </Empty>
  ) : (
    <Empty icon={Workflow} title={namespace ? `No workflows in ${namespace}` : 'No workflows yet'}>
      {mayCreate && (
        <p>
          <Link href={submitPath}>Write one in YAML</Link>, or start one from a{' '}
          <Link href={listPath('workflow-templates', namespace)}>template</Link>. It will appear here at once.
        </p>
      )}
    </Empty>
  );

  return (
    <>
      <PageHeader title="Workflows">
        <ConfiguredLinks scope="workflow-list" />
        {mayCreate && (
          <Link className="button primary" href={submitPath}>
            <Plus /> New workflow
          </Link>
        )}
      </PageHeader>
      <search className="toolbar">
        <NamespaceBox section="workflows" namespace={namespace} />
        <SearchBox
          label="Search by name or title"
          placeholder="Name or title"
          value={filters.name}
          onChange={(name) => filter({ name })}
        />
        <div className="segments" role="group" aria-label="Phases">
          {phases.map((phase) => (
            <button
              key={phase}
              aria-label={phase}
              aria-pressed={filters.phases.includes(phase)}
              onClick={() => filter({ phase: toggled(phase) })}
            >
              <PhaseIcon phase={phase} /> {phase}
            </button>
          ))}
        </div>
        <button
          aria-pressed={filters.awaitsApproval}
          onClick={() => filter({ approval: filters.awaitsApproval ? undefined : 'true' })}
        >
          <PhaseIcon phase="Suspended" /> Waiting for approval
        </button>
        <FilterBox
          label="Labels"
          placeholder="team=data"
          value={filters.selector}
          onChange={(label) => filter({ label })}
        />
        <select aria-label="Created" value={filters.age} onChange={({ target }) => filter({ age: target.value })}>
          <option value="">Any time</option>
          {Object.entries(ages).map(([age, { label }]) => (
            <option key={age} value={age}>
              {label}
            </option>
          ))}
        </select>
      </search>
      <WorkflowList namespace={namespace} filters={filters} ifEmpty={ifEmpty} />
    </>
  );
}
