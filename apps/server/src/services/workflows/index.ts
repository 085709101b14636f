import type { Operations } from '../../operation.ts';
import { workflowLogs } from '../logs/index.ts';
import { createWorkflow, lintWorkflow, resubmitWorkflow } from './create.ts';
import { deleteWorkflow } from './delete.ts';
import { getWorkflow } from './get.ts';
import { listWorkflows } from './list.ts';
import { requestOperations } from './requests.ts';
import { submitWorkflow } from './submit.ts';
import { watchEvents, watchWorkflows } from './watch.ts';

export const workflowService: Operations = {
  CreateWorkflow: createWorkflow,
  LintWorkflow: lintWorkflow,
  SubmitWorkflow: submitWorkflow,
  ResubmitWorkflow: resubmitWorkflow,
  GetWorkflow: getWorkflow,
  ListWorkflows: listWorkflows,
  DeleteWorkflow: deleteWorkflow,
  WatchWorkflows: watchWorkflows,
  WatchEvents: watchEvents,
  WorkflowLogs: workflowLogs,
  PodLogs: workflowLogs,
  ...requestOperations,
};
