import type { Archive, ArchiveQuery } from '@tiphys/archive';
import { identityOf, labels, parseLabelSelector, type SelectorTerm, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import { ApiError, invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import type { WorkflowQuery } from '../workflows/query.ts';

// The server reads the database with its own credentials. So every way to a record is here, and each asks Kubernetes first.

export interface RecordRef {
  uid?: string;
  namespace?: string;
  name?: string;
}

/** Leaves out the runs that a retry has followed. */
const latestRunsOnly: SelectorTerm = { key: labels.earlierRunOf, operator: '!', values: [] };

export function hasArchive({ installation }: Call): boolean {
  return installation.config.persistence?.archive === true;
}

async function open(call: Call): Promise<Archive> {
  if (!hasArchive(call)) {
    throw new ApiError('Unimplemented', "There is no archive. Set persistence.archive in the controller's ConfigMap.");
  }
  return (await call.installation.databases.persistence()).archive;
}

/** The archive, for a caller who may list all that the query covers: its one namespace, or else the cluster. */
export async function archiveFor({ namespace }: ArchiveQuery, call: Call): Promise<Archive> {
  await call.require(may('list', resources.workflows, { namespace }));
  return open(call);
}

export function archiveQuery(
  { labelSelector = '', search: _search, offset: _offset, limit: _limit, ...filters }: WorkflowQuery,
  runs: 'all' | 'latest',
): ArchiveQuery {
  return { ...filters, labels: [...parseLabelSelector(labelSelector), ...(runs === 'latest' ? [latestRunsOnly] : [])] };
}

/** The record with a UID, or the latest with a name. The caller needs the right to it where it really lies. */
export async function findRecord(
  { uid, namespace, name }: RecordRef,
  call: Call,
  verb = 'get',
): Promise<Workflow | undefined> {
  if (!uid && !(namespace && name))
    throw invalid('An archived workflow is named by its uid, or by namespace and name.');
  if (namespace && name) await call.require(may(verb, resources.workflows, { namespace, name }));
  const names = name ? [{ filter: 'Exact' as const, text: name }] : [];
  const which = uid ? { uid } : { labels: [latestRunsOnly] };
  const record = await (await open(call)).find({ ...which, namespace: namespace || undefined, names });
  if (record) await call.require(may(verb, resources.workflows, record.metadata));
  return record;
}

export async function getRecord(ref: RecordRef, call: Call, verb = 'get'): Promise<Workflow> {
  const record = await findRecord(ref, call, verb);
  if (!record) throw new ApiError('NotFound', `Archived workflow "${ref.uid || ref.name}" not found.`);
  return record;
}

export async function deleteRecord(ref: RecordRef, call: Call): Promise<void> {
  const { uid } = identityOf(await getRecord(ref, call, 'delete'));
  await (await open(call)).delete(uid);
}

/** Puts back the offloaded nodes of a workflow that the caller has read from Kubernetes. */
export async function withOffloadedNodes(workflow: Workflow, { installation }: Call): Promise<Workflow> {
  const { offloadNodeStatusVersion: version, ...status } = workflow.status ?? {};
  if (!version || !installation.config.persistence) return workflow;
  const nodes = await (await installation.databases.persistence()).nodes.load({ ...identityOf(workflow), version });
  return nodes ? { ...workflow, status: { ...status, nodes } } : workflow;
}
