import type { ControllerConfig, NodeStatus, Workflow } from '@tiphys/core';
import type { SelectedChunks } from './selected-chunks.ts';
import type { TodaysTemplates } from './todays-templates.ts';

/** What a request needs to know besides the workflow. */
export interface Sources {
  config: ControllerConfig;
  /** Spec fields that a submitter may set in spite of `workflowRestrictions`. */
  openFields?: readonly string[];
  /** From `readTemplates`. Without them a retry cannot refresh, nor tell of a change. */
  templates?: TodaysTemplates;
  /** From `readSelectedChunks`. Without them a retry cannot name a step that has succeeded, if the workflow has chunks. */
  chunks?: SelectedChunks;
}

/** What a request does. */
export interface Applied {
  /** The workflow as it is to be stored. */
  workflow: Workflow;
  /** The steps that it is about, as they were: those that it retries, skips, stops or resumes. */
  chosen: NodeStatus[];
  /** The nodes that are thrown away or start afresh, as they were. */
  superseded: NodeStatus[];
  /** What its maker should know. */
  note?: string;
}
