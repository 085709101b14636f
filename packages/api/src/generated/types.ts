// Generated from proto/ by `npm run generate`. Do not edit.
import type * as core from "@tiphys/core";

export interface Signatures {
  ListArchivedWorkflows: { request: ListArchivedWorkflowsRequest; response: WorkflowList };
  GetArchivedWorkflow: { request: GetArchivedWorkflowRequest; response: core.Workflow };
  DeleteArchivedWorkflow: { request: DeleteArchivedWorkflowRequest; response: ArchivedWorkflowDeletedResponse };
  ListArchivedWorkflowLabelKeys: { request: ListArchivedWorkflowLabelKeysRequest; response: LabelKeys };
  ListArchivedWorkflowLabelValues: { request: ListArchivedWorkflowLabelValuesRequest; response: LabelValues };
  RetryArchivedWorkflow: { request: RetryArchivedWorkflowRequest; response: core.Workflow };
  ResubmitArchivedWorkflow: { request: ResubmitArchivedWorkflowRequest; response: core.Workflow };
  CreateClusterWorkflowTemplate: { request: ClusterWorkflowTemplateCreateRequest; response: core.ClusterWorkflowTemplate };
  GetClusterWorkflowTemplate: { request: ClusterWorkflowTemplateGetRequest; response: core.ClusterWorkflowTemplate };
  ListClusterWorkflowTemplates: { request: ClusterWorkflowTemplateListRequest; response: ClusterWorkflowTemplateList };
  UpdateClusterWorkflowTemplate: { request: ClusterWorkflowTemplateUpdateRequest; response: core.ClusterWorkflowTemplate };
  DeleteClusterWorkflowTemplate: { request: ClusterWorkflowTemplateDeleteRequest; response: ClusterWorkflowTemplateDeleteResponse };
  LintClusterWorkflowTemplate: { request: ClusterWorkflowTemplateLintRequest; response: core.ClusterWorkflowTemplate };
  LintCronWorkflow: { request: LintCronWorkflowRequest; response: core.CronWorkflow };
  CreateCronWorkflow: { request: CreateCronWorkflowRequest; response: core.CronWorkflow };
  ListCronWorkflows: { request: ListCronWorkflowsRequest; response: CronWorkflowList };
  GetCronWorkflow: { request: GetCronWorkflowRequest; response: core.CronWorkflow };
  UpdateCronWorkflow: { request: UpdateCronWorkflowRequest; response: core.CronWorkflow };
  DeleteCronWorkflow: { request: DeleteCronWorkflowRequest; response: CronWorkflowDeletedResponse };
  ResumeCronWorkflow: { request: CronWorkflowResumeRequest; response: core.CronWorkflow };
  SuspendCronWorkflow: { request: CronWorkflowSuspendRequest; response: core.CronWorkflow };
  ReceiveEvent: { request: EventRequest; response: EventResponse };
  ListWorkflowEventBindings: { request: ListWorkflowEventBindingsRequest; response: WorkflowEventBindingList };
  GetInfo: { request: GetInfoRequest; response: InfoResponse };
  GetVersion: { request: GetVersionRequest; response: Version };
  GetUserInfo: { request: GetUserInfoRequest; response: GetUserInfoResponse };
  CollectEvent: { request: CollectEventRequest; response: CollectEventResponse };
  CreateSyncLimit: { request: CreateSyncLimitRequest; response: SyncLimitResponse };
  GetSyncLimit: { request: GetSyncLimitRequest; response: SyncLimitResponse };
  UpdateSyncLimit: { request: UpdateSyncLimitRequest; response: SyncLimitResponse };
  DeleteSyncLimit: { request: DeleteSyncLimitRequest; response: DeleteSyncLimitResponse };
  CreateWorkflowTemplate: { request: WorkflowTemplateCreateRequest; response: core.WorkflowTemplate };
  GetWorkflowTemplate: { request: WorkflowTemplateGetRequest; response: core.WorkflowTemplate };
  ListWorkflowTemplates: { request: WorkflowTemplateListRequest; response: WorkflowTemplateList };
  UpdateWorkflowTemplate: { request: WorkflowTemplateUpdateRequest; response: core.WorkflowTemplate };
  DeleteWorkflowTemplate: { request: WorkflowTemplateDeleteRequest; response: WorkflowTemplateDeleteResponse };
  LintWorkflowTemplate: { request: WorkflowTemplateLintRequest; response: core.WorkflowTemplate };
  CreateWorkflow: { request: WorkflowCreateRequest; response: core.Workflow };
  GetWorkflow: { request: WorkflowGetRequest; response: core.Workflow };
  ListWorkflows: { request: WorkflowListRequest; response: WorkflowList };
  WatchWorkflows: { request: WatchWorkflowsRequest; response: WorkflowWatchEvent };
  WatchEvents: { request: WatchEventsRequest; response: core.KubernetesEvent };
  DeleteWorkflow: { request: WorkflowDeleteRequest; response: WorkflowDeleteResponse };
  RetryWorkflow: { request: WorkflowRetryRequest; response: core.Workflow };
  ResubmitWorkflow: { request: WorkflowResubmitRequest; response: core.Workflow };
  ResumeWorkflow: { request: WorkflowResumeRequest; response: core.Workflow };
  SuspendWorkflow: { request: WorkflowSuspendRequest; response: core.Workflow };
  TerminateWorkflow: { request: WorkflowTerminateRequest; response: core.Workflow };
  StopWorkflow: { request: WorkflowStopRequest; response: core.Workflow };
  SetWorkflow: { request: WorkflowSetRequest; response: core.Workflow };
  LintWorkflow: { request: WorkflowLintRequest; response: core.Workflow };
  PodLogs: { request: WorkflowLogRequest; response: LogEntry };
  WorkflowLogs: { request: WorkflowLogRequest; response: LogEntry };
  SubmitWorkflow: { request: WorkflowSubmitRequest; response: core.Workflow };
}

export interface ListArchivedWorkflowsRequest {
  listOptions?: ListOptions;
  namePrefix?: string;
  namespace?: string;
  nameFilter?: string;
}

export interface WorkflowList {
  metadata?: ListMeta;
  items?: core.Workflow[];
}

export interface GetArchivedWorkflowRequest {
  uid?: string;
  namespace?: string;
  name?: string;
}

export interface DeleteArchivedWorkflowRequest {
  uid?: string;
  namespace?: string;
  name?: string;
}

export interface ArchivedWorkflowDeletedResponse {
}

export interface ListArchivedWorkflowLabelKeysRequest {
  namespace?: string;
}

export interface LabelKeys {
  items?: string[];
}

export interface ListArchivedWorkflowLabelValuesRequest {
  listOptions?: ListOptions;
  namespace?: string;
}

export interface LabelValues {
  items?: string[];
}

export interface RetryArchivedWorkflowRequest {
  uid?: string;
  name?: string;
  namespace?: string;
  restartSuccessful?: boolean;
  nodeFieldSelector?: string;
  parameters?: string[];
}

export interface ResubmitArchivedWorkflowRequest {
  uid?: string;
  name?: string;
  namespace?: string;
  memoized?: boolean;
  parameters?: string[];
}

export interface ClusterWorkflowTemplateCreateRequest {
  template?: core.ClusterWorkflowTemplate;
  createOptions?: CreateOptions;
}

export interface ClusterWorkflowTemplateGetRequest {
  name?: string;
  getOptions?: GetOptions;
}

export interface ClusterWorkflowTemplateListRequest {
  listOptions?: ListOptions;
}

export interface ClusterWorkflowTemplateList {
  metadata?: ListMeta;
  items?: core.ClusterWorkflowTemplate[];
}

export interface ClusterWorkflowTemplateUpdateRequest {
  name?: string;
  template?: core.ClusterWorkflowTemplate;
}

export interface ClusterWorkflowTemplateDeleteRequest {
  name?: string;
  deleteOptions?: DeleteOptions;
}

export interface ClusterWorkflowTemplateDeleteResponse {
}

export interface ClusterWorkflowTemplateLintRequest {
  template?: core.ClusterWorkflowTemplate;
  createOptions?: CreateOptions;
}

export interface LintCronWorkflowRequest {
  namespace?: string;
  cronWorkflow?: core.CronWorkflow;
}

export interface CreateCronWorkflowRequest {
  namespace?: string;
  cronWorkflow?: core.CronWorkflow;
  createOptions?: CreateOptions;
}

export interface ListCronWorkflowsRequest {
  namespace?: string;
  listOptions?: ListOptions;
}

export interface CronWorkflowList {
  metadata?: ListMeta;
  items?: core.CronWorkflow[];
}

export interface GetCronWorkflowRequest {
  name?: string;
  namespace?: string;
  getOptions?: GetOptions;
}

export interface UpdateCronWorkflowRequest {
  name?: string;
  namespace?: string;
  cronWorkflow?: core.CronWorkflow;
}

export interface DeleteCronWorkflowRequest {
  name?: string;
  namespace?: string;
  deleteOptions?: DeleteOptions;
}

export interface CronWorkflowDeletedResponse {
}

export interface CronWorkflowResumeRequest {
  name?: string;
  namespace?: string;
}

export interface CronWorkflowSuspendRequest {
  name?: string;
  namespace?: string;
}

export interface EventRequest {
  namespace?: string;
  discriminator?: string;
  payload?: core.JsonValue;
}

export interface EventResponse {
}

export interface ListWorkflowEventBindingsRequest {
  namespace?: string;
  listOptions?: ListOptions;
}

export interface WorkflowEventBindingList {
  metadata?: ListMeta;
  items?: core.WorkflowEventBinding[];
}

export interface GetInfoRequest {
}

export interface InfoResponse {
  managedNamespace?: string;
  links?: Link[];
  modals?: Record<string, boolean>;
  navColor?: string;
  columns?: Column[];
}

export interface GetVersionRequest {
}

export interface Version {
  version?: string;
  buildDate?: string;
  gitCommit?: string;
  gitTag?: string;
  gitTreeState?: string;
  goVersion?: string;
  compiler?: string;
  platform?: string;
}

export interface GetUserInfoRequest {
}

export interface GetUserInfoResponse {
  issuer?: string;
  subject?: string;
  groups?: string[];
  email?: string;
  emailVerified?: boolean;
  serviceAccountName?: string;
  serviceAccountNamespace?: string;
  name?: string;
}

export interface CollectEventRequest {
  name?: string;
}

export interface CollectEventResponse {
}

export interface CreateSyncLimitRequest {
  type?: 0 /* CONFIGMAP */ | 1 /* DATABASE */;
  namespace?: string;
  cmName?: string;
  key?: string;
  limit?: number;
}

export interface SyncLimitResponse {
  type?: 0 /* CONFIGMAP */ | 1 /* DATABASE */;
  namespace?: string;
  cmName?: string;
  key?: string;
  limit?: number;
}

export interface GetSyncLimitRequest {
  type?: 0 /* CONFIGMAP */ | 1 /* DATABASE */;
  namespace?: string;
  cmName?: string;
  key?: string;
}

export interface UpdateSyncLimitRequest {
  type?: 0 /* CONFIGMAP */ | 1 /* DATABASE */;
  namespace?: string;
  cmName?: string;
  key?: string;
  limit?: number;
}

export interface DeleteSyncLimitRequest {
  type?: 0 /* CONFIGMAP */ | 1 /* DATABASE */;
  namespace?: string;
  cmName?: string;
  key?: string;
}

export interface DeleteSyncLimitResponse {
}

export interface WorkflowTemplateCreateRequest {
  namespace?: string;
  template?: core.WorkflowTemplate;
  createOptions?: CreateOptions;
}

export interface WorkflowTemplateGetRequest {
  name?: string;
  namespace?: string;
  getOptions?: GetOptions;
}

export interface WorkflowTemplateListRequest {
  namespace?: string;
  namePattern?: string;
  listOptions?: ListOptions;
}

export interface WorkflowTemplateList {
  metadata?: ListMeta;
  items?: core.WorkflowTemplate[];
}

export interface WorkflowTemplateUpdateRequest {
  name?: string;
  namespace?: string;
  template?: core.WorkflowTemplate;
}

export interface WorkflowTemplateDeleteRequest {
  name?: string;
  namespace?: string;
  deleteOptions?: DeleteOptions;
}

export interface WorkflowTemplateDeleteResponse {
}

export interface WorkflowTemplateLintRequest {
  namespace?: string;
  template?: core.WorkflowTemplate;
  createOptions?: CreateOptions;
}

export interface WorkflowCreateRequest {
  namespace?: string;
  workflow?: core.Workflow;
  instanceID?: string;
  serverDryRun?: boolean;
  createOptions?: CreateOptions;
}

export interface WorkflowGetRequest {
  name?: string;
  namespace?: string;
  getOptions?: GetOptions;
  fields?: string;
  uid?: string;
}

export interface WorkflowListRequest {
  namespace?: string;
  listOptions?: ListOptions;
  fields?: string;
  nameFilter?: string;
  createdAfter?: string;
  finishedBefore?: string;
}

export interface WatchWorkflowsRequest {
  namespace?: string;
  listOptions?: ListOptions;
  fields?: string;
}

export interface WorkflowWatchEvent {
  type?: string;
  object?: core.Workflow;
}

export interface WatchEventsRequest {
  namespace?: string;
  listOptions?: ListOptions;
}

export interface WorkflowDeleteRequest {
  name?: string;
  namespace?: string;
  deleteOptions?: DeleteOptions;
  force?: boolean;
}

export interface WorkflowDeleteResponse {
}

export interface WorkflowRetryRequest {
  name?: string;
  namespace?: string;
  restartSuccessful?: boolean;
  nodeFieldSelector?: string;
  parameters?: string[];
}

export interface WorkflowResubmitRequest {
  name?: string;
  namespace?: string;
  memoized?: boolean;
  parameters?: string[];
}

export interface WorkflowResumeRequest {
  name?: string;
  namespace?: string;
  nodeFieldSelector?: string;
}

export interface WorkflowSuspendRequest {
  name?: string;
  namespace?: string;
}

export interface WorkflowTerminateRequest {
  name?: string;
  namespace?: string;
}

export interface WorkflowStopRequest {
  name?: string;
  namespace?: string;
  nodeFieldSelector?: string;
  message?: string;
}

export interface WorkflowSetRequest {
  name?: string;
  namespace?: string;
  nodeFieldSelector?: string;
  message?: string;
  phase?: string;
  outputParameters?: string;
}

export interface WorkflowLintRequest {
  namespace?: string;
  workflow?: core.Workflow;
}

export interface WorkflowLogRequest {
  name?: string;
  namespace?: string;
  podName?: string;
  logOptions?: PodLogOptions;
  grep?: string;
  selector?: string;
}

export interface LogEntry {
  content?: string;
  podName?: string;
}

export interface WorkflowSubmitRequest {
  namespace?: string;
  resourceKind?: string;
  resourceName?: string;
  submitOptions?: SubmitOpts;
}

export interface ListOptions {
  labelSelector?: string;
  fieldSelector?: string;
  watch?: boolean;
  allowWatchBookmarks?: boolean;
  resourceVersion?: string;
  resourceVersionMatch?: string;
  timeoutSeconds?: number;
  limit?: number;
  continue?: string;
  sendInitialEvents?: boolean;
}

export interface ListMeta {
  selfLink?: string;
  resourceVersion?: string;
  continue?: string;
  remainingItemCount?: number;
}

export interface CreateOptions {
  dryRun?: string[];
  fieldManager?: string;
  fieldValidation?: string;
}

export interface GetOptions {
  resourceVersion?: string;
}

export interface DeleteOptions {
  gracePeriodSeconds?: number;
  preconditions?: Preconditions;
  orphanDependents?: boolean;
  propagationPolicy?: string;
  dryRun?: string[];
  ignoreStoreReadErrorWithClusterBreakingPotential?: boolean;
}

export interface Link {
  name?: string;
  scope?: string;
  url?: string;
  target?: string;
}

export interface Column {
  name?: string;
  type?: string;
  key?: string;
}

export interface PodLogOptions {
  container?: string;
  follow?: boolean;
  previous?: boolean;
  sinceSeconds?: number;
  sinceTime?: string;
  timestamps?: boolean;
  tailLines?: number;
  limitBytes?: number;
  insecureSkipTLSVerifyBackend?: boolean;
  stream?: string;
}

export interface SubmitOpts {
  name?: string;
  generateName?: string;
  entryPoint?: string;
  parameters?: string[];
  serviceAccount?: string;
  dryRun?: boolean;
  serverDryRun?: boolean;
  labels?: string;
  ownerReference?: core.OwnerReference;
  annotations?: string;
  podPriorityClassName?: string;
  priority?: number;
  artifacts?: string[];
}

export interface Preconditions {
  uid?: string;
  resourceVersion?: string;
}
