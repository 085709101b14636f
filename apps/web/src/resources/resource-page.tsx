import type { CronWorkflow, KubernetesObject } from '@tiphys/core';
import { Pause, Play, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useAction } from '../api/action.ts';
import { call, hasStatus } from '../api/client.ts';
import { isGone, polled, useLive } from '../api/live.ts';
import { useRights } from '../api/rights.ts';
import { hasDraft } from '../editor/draft.ts';
import { PlanView } from '../graph/plan-view.tsx';
import { listPath, useQuery } from '../shell/paths.ts';
import { useNamespace, useSession, usualNamespace } from '../shell/session.ts';
import { ActionButton } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { PageHeader, tabAmong, Tabs, type Fact } from '../ui/layout.tsx';
import { fetched } from '../ui/lazy.tsx';
import { About } from '../ui/markdown.tsx';
import { ErrorBoundary, ErrorNote, Loaded } from '../ui/states.tsx';
import { EmbedButton } from '../widgets/embed.tsx';
import { isSchedule, type Stored, type StoredKind } from './kinds.ts';
import { Runs, WhereRun } from './runs.tsx';
import { scheduleFacts, ScheduleState } from './schedule.tsx';
import { SubmitDialog } from './submit-dialog.tsx';

const ResourceEditor = fetched(async () => (await import('./resource-editor.tsx')).ResourceEditor);
const Report = fetched(async () => (await import('../reports/report.tsx')).Report);
const Calendar = fetched(async () => (await import('./calendar.tsx')).Calendar);

const templateTabs = { runs: 'Runs', graph: 'Graph', report: 'Report', yaml: 'YAML' };
const { runs, ...laterTabs } = templateTabs;
const scheduleTabs = { runs, calendar: 'Calendar', ...laterTabs };

export function ResourcePage({ kind, ...ref }: { kind: StoredKind; namespace?: string; name: string }): ReactNode {
  const session = useSession();
  const namespace = useNamespace(ref.namespace ?? usualNamespace(session));
  const live = useLive(
    JSON.stringify([kind.name, ref]),
    polled((signal) => Promise.all([kind.get(ref, signal), kind.getAsStored(ref, signal)])),
  );
  const props = { kind, namespace, exists: !isGone(live), reload: live.reload };
  return <Loaded live={live}>{([object, stored]) => <Resource {...props} object={object} stored={stored} />}</Loaded>;
}

interface ResourceProps {
  kind: StoredKind;
  object: Stored;
  /** The same, with the values that do not fit their types. */
  stored: KubernetesObject;
  exists: boolean;
  /** Where its workflows are started. */
  namespace: string;
  reload: () => void;
}

function Resource({ kind, object, stored, exists, namespace, reload }: ResourceProps): ReactNode {
  const [query, changeQuery] = useQuery();
  const [dialog, setDialog] = useState(query.get('sidePanel') === 'submit' ? 'submit' : undefined);
  const action = useAction();
  const { name = '' } = object.metadata;
  const ref = { namespace: object.metadata.namespace, name };
  const may = useRights(kind.plural, ref);
  const maySubmit = useRights('workflows', { namespace })('create');
  const tabs: Record<string, string> = isSchedule(object) ? scheduleTabs : templateTabs;
  const tab = tabAmong(tabs, query.get('tab') ?? (hasDraft() ? 'yaml' : null));
  // Once opened, the editor stays, with its text, behind the other tabs.
  const [hasEditor, setHasEditor] = useState(false);
  if (tab === 'yaml' && !hasEditor) setHasEditor(true);
  const cron = isSchedule(object) ? object : undefined;
  const isSuspended = cron?.spec.suspend;
  const toggle = (): Promise<void> =>
    call(isSuspended ? 'ResumeCronWorkflow' : 'SuspendCronWorkflow', ref).then(reload);
  const selector = `${kind.label}=${name}`;
  const close = (): void => setDialog(undefined);

  return (
    <>
      <PageHeader
        title={name}
        parent={{ label: ref.namespace ?? kind.title, href: listPath(kind.section, ref.namespace) }}
        badges={exists ? cron && <ScheduleState cron={cron} /> : <span className="tag">deleted</span>}
      >
        {exists && maySubmit && (
          <button className="primary" onClick={() => setDialog('submit')}>
            <Play /> {cron ? 'Run now' : 'Submit'}
          </button>
        )}
        {exists && cron && may('patch') && (
          <ActionButton isBusy={action.isBusy} onClick={() => action.run(toggle)}>
            {isSuspended ? <Play /> : <Pause />} {isSuspended ? 'Resume' : 'Suspend'}
          </ActionButton>
        )}
        {exists && may('delete') && (
          <button onClick={() => setDialog('delete')}>
            <Trash2 /> Delete
          </button>
        )}
        {namespace && <EmbedButton namespace={namespace} subject={{ label: selector }} />}
      </PageHeader>
      <About of={object.metadata} />
      {cron && <ScheduleByline cron={cron} />}
      <ErrorNote error={action.error ?? cron?.status?.conditions?.find(({ status }) => status === 'True')?.message} />
      <Tabs labels={tabs} current={tab} onChange={(next) => changeQuery({ tab: next })} />
      <ErrorBoundary key={tab}>
        {tab === 'runs' && (
          <WhereRun object={object}>{(where) => <Runs kind={kind} object={object} namespace={where} />}</WhereRun>
        )}
        {tab === 'calendar' && cron && (
          <Calendar cron={cron} mayStart={exists && may('patch') === true} reload={reload} />
        )}
        {tab === 'graph' && <PlanView object={stored} namespace={namespace} />}
        {tab === 'report' && (
          <WhereRun object={object}>{(where) => <Report namespace={where} selector={selector} />}</WhereRun>
        )}
      </ErrorBoundary>
      {hasEditor && may('update') !== undefined && (
        <div className="pane" hidden={tab !== 'yaml'}>
          <ResourceEditor
            kind={kind}
            stored={stored}
            namespace={namespace}
            mayUpdate={exists && may('update') === true}
            onSaved={reload}
          />
        </div>
      )}

      {dialog === 'submit' && maySubmit && (
        <SubmitDialog kind={kind} object={object} namespace={namespace} onClose={close} />
      )}
      {dialog === 'delete' && <DeleteDialog kind={kind} object={object} onClose={close} />}
    </>
  );
}

function DeleteDialog({ kind, object, onClose }: { kind: StoredKind; object: Stored; onClose: () => void }): ReactNode {
  const [{ namespace, name, uid }] = useState(object.metadata);
  const [, navigate] = useLocation();
  async function remove(): Promise<void> {
    await kind.delete({ namespace, name, deleteOptions: { preconditions: { uid } } }).catch((error: unknown) => {
      throw hasStatus(error, 409)
        ? new Error(`Another ${kind.noun} has taken its name meanwhile. That one stays.`)
        : error;
    });
    navigate(listPath(kind.section, namespace));
  }
  return (
    <Dialog title={`Delete ${name}?`} verb="Delete" isDestructive onConfirm={remove} onClose={onClose}>
      <p>
        {isSchedule(object)
          ? 'The workflows that it has started are deleted with it.'
          : 'Workflows that have started keep their copy. New ones that refer to it will fail.'}
      </p>
    </Dialog>
  );
}

function ScheduleByline({ cron }: { cron: CronWorkflow }): ReactNode {
  const facts: Fact[] = [
    ...scheduleFacts(cron),
    ['Concurrency', cron.spec.concurrencyPolicy ?? 'Allow'],
    ['Succeeded', cron.status?.succeeded ?? 0],
    ['Failed', cron.status?.failed ?? 0],
  ];
  return (
    <div className="byline">
      {facts.map(([label, value]) => (
        <span key={label}>
          {label} <b>{value}</b>
        </span>
      ))}
    </div>
  );
}
