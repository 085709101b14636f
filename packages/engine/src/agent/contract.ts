import type { ArtifactLocation, KeySelector, NodeResult, Template, WorkflowIdentity, WorkflowSpec } from '@tiphys/core';

/** One attempt of an HTTP, plugin or resource template. Every tag but `{{pod.name}}` is already substituted. */
export interface TaskRequest {
  workflow: WorkflowIdentity;
  /** The workflow's pod settings and `executorPlugins`; `templates` is absent. */
  spec: WorkflowSpec;
  /** The key of every plugin template that the workflow can reach. */
  pluginKeys: readonly string[];
  template: Template;
  /** The secret parameters that it uses, by the marker that stands for each in `template`. */
  secrets?: Record<string, KeySelector>;
  /** Stands wherever the template said `{{pod.name}}`. Which agent runs a task is decided later than its tags. */
  podNamePlaceholder: string;
  nodeId: string;
  nodeName: string;
  /** Tells this task and its result from those of an earlier run of the same node. */
  attempt: string;
  /** The repository, with this step's folder as its key. `archiveLogs` is the final decision for this step. */
  archiveLocation?: ArtifactLocation;
}

/** What is known of one task: it is in a TaskSet, or has been found impossible to run. */
export interface TaskEntry {
  attempt: string;
  nodeName?: string;
  result?: NodeResult;
}
