import { argoKey, type CronWorkflow } from '@tiphys/core';
import { Pause, Play, Trash2, Workflow } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../api/action.ts';
import { call } from '../api/client.ts';
import { polled, useLive } from '../api/live.ts';
import { filtersIn } from '../list/filters.ts';
import { WorkflowList } from '../list/workflow-list.tsx';
import { listPath, useQuery } from '../shell/paths.ts';
import { useNamespace, useSession, usualNamespace } from '../shell/session.ts';
import { Dialog } from '../ui/dialog.tsx';
import { PageHeader, tabAmong, Tabs, type Fact } from '../ui/layout.tsx';
import { Empty, ErrorNote, Loaded } from '../ui/states.tsx';
import { isSchedule, type Stored, type StoredKind } from './kinds.ts';
import { ResourceEditor } from './resource-editor.tsx';
import { scheduleFacts, ScheduleState } from './schedule.tsx';
import { SubmitDialog } from './submit-dialog.tsx';

const tabs = { runs: 'Runs', yaml: 'YAML' };

export function ResourcePage({ kind, ...ref }: { kind: StoredKind; namespace?: string; name: string }): ReactNode {
  const session = useSession();
  const namespace = useNamespace(ref.namespace ?? usualNamespace(session));
  const live = useLive(
    JSON.stringify([kind.name, ref]),
    polled((signal) => kind.get(ref, signal)),
  );
  return (
    <Loaded live={live}>
      {(object) => <Resource kind={kind} object={object} namespace={namespace} reload={live.reload} />}
    </Loaded>
  );
}

interface ResourceProps {
  kind: StoredKind;
  object: Stored;
  /** Where its workflows are looked for and started. */
  namespace: string;
  reload: () => void;
}

function Resource({ kind, object, namespace, reload }: ResourceProps): ReactNode {
  const [query, changeQuery] = useQuery();
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState(query.get('sidePanel') === 'submit' ? 'submit' : undefined);
  const action = useAction();
  const tab = tabAmong(tabs, query.get('tab'));
  const { name = '', annotations } = object.metadata;
  const ref = { namespace: object.metadata.namespace, name };
  const list = listPath(kind.section, ref.namespace);
  const cron = isSchedule(object) ? object : undefined;
  const isSuspended = cron?.spec.suspend;
  const toggle = (): Promise<void> =>
    call(isSuspended ? 'ResumeCronWorkflow' : 'SuspendCronWorkflow', ref).then(reload);
  const description = annotations?.[argoKey('description')];

  return (
    <>
      <PageHeader
        title={name}
        parent={{ label: ref.namespace ?? kind.title, href: list }}
        badges={cron && <ScheduleState cron={cron} />}
      >
        <button className="primary" onClick={() => setDialog('submit')}>
          <Play /> {cron ? 'Run now' : 'Submit'}
        </button>
        {cron && (
          <button onClick={() => action.run(toggle)}>
            {isSuspended ? <Play /> : <Pause />} {isSuspended ? 'Resume' : 'Suspend'}
          </button>
        )}
        <button onClick={() => setDialog('delete')}>
          <Trash2 /> Delete
        </button>
      </PageHeader>
      <div className="byline">
        {description && <span>{description}</span>}
        {cron &&
          factsOf(cron).map(([label, value]) => (
            <span key={label}>
              {label} <b>{value}</b>
            </span>
          ))}
      </div>
      <ErrorNote error={action.error ?? cron?.status?.conditions?.find(({ status }) => status === 'True')?.message} />
      <Tabs labels={tabs} current={tab} onChange={(next) => changeQuery({ tab: next })} />
      {tab === 'runs' ? (
        <WorkflowList
          namespace={namespace}
          filters={{ ...filtersIn(query), selector: `${kind.label}=${name}` }}
          ifEmpty={
            <Empty icon={Workflow} title="No runs yet">
              <p>Workflows that are started from this {kind.noun} will appear here.</p>
            </Empty>
          }
        />
      ) : (
        <ResourceEditor kind={kind} object={object} namespace={namespace} onSaved={reload} />
      )}

      {dialog === 'submit' && (
        <SubmitDialog kind={kind} object={object} namespace={namespace} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'delete' && (
        <Dialog
          title={`Delete ${name}?`}
          verb="Delete"
          isDestructive
          onConfirm={() => kind.delete(ref).then(() => navigate(list))}
          onClose={() => setDialog(undefined)}
        >
          <p>
            {cron
              ? 'The workflows that it has started are deleted with it.'
              : 'Workflows that have started keep their copy. New ones that refer to it will fail.'}
          </p>
        </Dialog>
      )}
    </>
  );
}

function factsOf(cron: CronWorkflow): Fact[] {
  return [
    ...scheduleFacts(cron),
    ['Concurrency', cron.spec.concurrencyPolicy ?? 'Allow'],
    ['Succeeded', cron.status?.succeeded ?? 0],
    ['Failed', cron.status?.failed ?? 0],
  ];
}
