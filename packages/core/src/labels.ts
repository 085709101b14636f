const prefix = 'workflows.argoproj.io';

export const labels = {
  phase: `${prefix}/phase`,
  completed: `${prefix}/completed`,
  /** `true` while a suspend step waits for somebody. */
  awaitingApproval: `${prefix}/awaiting-approval`,
  archivingStatus: `${prefix}/workflow-archiving-status`,
  instanceId: `${prefix}/controller-instanceid`,
  /** On a workflow, its pods and its TaskSets, while several controllers share the work. */
  bucket: `${prefix}/bucket`,

  workflowTemplate: `${prefix}/workflow-template`,
  clusterWorkflowTemplate: `${prefix}/cluster-workflow-template`,
  cronWorkflow: `${prefix}/cron-workflow`,
  eventBinding: `${prefix}/workflow-event-binding`,
  resubmittedFrom: `${prefix}/resubmitted-from-workflow`,
  /** On the archive's record of a run that a retry has followed: the workflow's UID. */
  earlierRunOf: `${prefix}/earlier-run-of`,

  creator: `${prefix}/creator`,
  actor: `${prefix}/actor`,
  action: `${prefix}/action`,

  workflow: `${prefix}/workflow`,
  onExit: `${prefix}/on-exit`,
  component: `${prefix}/component`,
  configMapType: `${prefix}/configmap-type`,
  outputsReported: `${prefix}/report-outputs-completed`,
  monitoredResource: `${prefix}/monitored-resource`,
  monitoredResourceNodeId: `${prefix}/monitored-resource-node-id`,
  parallelismLimit: `${prefix}/parallelism-limit`,
} as const;

export const annotations = {
  nodeId: `${prefix}/node-id`,
  nodeName: `${prefix}/node-name`,
  /** On a pod: which run of its node it belongs to. */
  attempt: `${prefix}/attempt`,
  /** On a workflow: `<uid>/<number of manual retries>`. */
  run: `${prefix}/run`,
  /** On a workflow that was repaired while it ran: which steps go on from earlier runs. See the engine's `repair.ts`. */
  repair: `${prefix}/repair`,
  /** On a workflow: the requests made of it, and the attempts that they superseded. See the engine's `history.ts`. */
  history: `${prefix}/history`,
  /** `hold`, or a duration: a workflow that would fail waits for a repair. */
  onFailure: `${prefix}/on-failure`,
  /** A node selector: the steps that wait to be resumed. */
  breakBefore: `${prefix}/break-before`,
  /** On a workflow under `templateReferencing: Secure`: `<uid>/<hash of its template's spec>`. */
  templateVersion: `${prefix}/template-version`,
  /** On a workflow: the value of `run` for a run that ended while it was suspended. */
  endedSuspended: `${prefix}/ended-suspended`,
  /** On a workflow: how long its steps waited for their containers to start. See `waits.ts`. */
  waits: `${prefix}/waits`,
  /** On a workflow that was retried from the archive: the UIDs that it had before, with commas between. */
  retriedFrom: `${prefix}/retried-from`,
  /** On a workflow: a copy of its fields that the stock CLI would drop. See the engine's `dropped-fields.ts`. */
  extensions: `${prefix}/extensions`,
  /** On a workflow: the notifications that are due, and the events that have had theirs. See the engine's `notices.ts`. */
  notices: `${prefix}/notices`,
  notified: `${prefix}/notified`,
  /** On a CronWorkflow: `FROM/TO` for each range of past slots to start, with commas between. */
  backfill: `${prefix}/backfill`,
  /** `true` or `false`, on a workflow or a template: whether its steps run in workers. */
  warm: `${prefix}/warm`,
  /** The most workers of one shape. */
  warmWorkers: `${prefix}/warm-workers`,
  /** On the pod of a step that asked for a worker: why it has none. */
  notWarm: `${prefix}/not-warm`,
  /** On a pod that is given a secret parameter. */
  hasSecrets: `${prefix}/has-secrets`,
  title: `${prefix}/title`,
  description: `${prefix}/description`,
  podNameFormat: `${prefix}/pod-name-format`,
  podGCStrategy: `${prefix}/pod-gc-strategy`,
  progress: `${prefix}/progress`,
  displayName: `${prefix}/display-name`,
  scheduledTime: `${prefix}/scheduled-time`,
  traceId: `${prefix}/trace-id`,
  defaultContainer: 'kubectl.kubernetes.io/default-container',
} as const;

export const finalizers = {
  /** Keeps a step pod until its result is stored. */
  podStatus: `${prefix}/status`,
  artifactGC: `${prefix}/artifact-gc`,
  /** Keeps a completed workflow until the archive has it. */
  archive: `${prefix}/archive`,
} as const;

/** Any other key in Argo's name space. */
export function argoKey(name: string): string {
  return `${prefix}/${name}`;
}

/** Selects the objects of one installation. Without an instance ID, those are the ones that have none. */
export function instanceSelector(instanceId: string | undefined): string {
  return instanceId ? `${labels.instanceId}=${instanceId}` : `!${labels.instanceId}`;
}
