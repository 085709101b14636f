import type { Artifact, ArtifactLocation, WorkflowIdentity } from '@tiphys/core';
import type { CallOptions, Clock, KubeClient, Logger, Resource } from '@tiphys/kube';
import type { MergeSchema } from './merge-schema.ts';

/** What the cluster serves. */
export interface Catalog {
  byKind(apiVersion: string, kind: string, options: CallOptions): Promise<Resource | undefined>;
  /** By any name that kubectl takes. */
  byName(name: string, options: CallOptions): Promise<Resource | undefined>;
  /** How a strategic merge patch treats the kind's lists, or undefined if the kind takes no such patch. */
  mergeSchema(resource: Resource, options: CallOptions): Promise<MergeSchema | undefined>;
}

export interface StepFiles {
  readManifest(artifact: Artifact, signal: AbortSignal): Promise<string>;
  /** Saves the text in a step's folder, and returns the artifact `main-logs`. */
  saveLog(folder: ArtifactLocation, name: string, text: string, signal: AbortSignal): Promise<Artifact>;
}

/** Gives each output of the filter on a line: strings bare, other values as JSON. */
export type Jq = (filter: string, json: string, signal: AbortSignal) => Promise<string>;

export interface ResourceRunnerOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  workflow: WorkflowIdentity;
  catalog: Catalog;
  files: StepFiles;
  jq: Jq;
}
