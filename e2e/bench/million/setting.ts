import { setTimeout as sleep } from 'node:timers/promises';
import { labels, type WorkflowSpec } from '@tiphys/core';
import { metadataOf, resources } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';
import type { Api } from '../../support/server.ts';
import type { Track } from '../race/track.ts';
import { simulatedPrefix, type Front } from './front.ts';
import type { HostController } from './host-controller.ts';

export const hugeBatch = `${simulatedPrefix}huge`;
export const hugeName = `${hugeBatch}-0`;

/** How a workflow comes by its steps. */
export interface Shape {
  title: string;
  spec(size: number): WorkflowSpec;
  /** The name of the node of the step that starts after so many others, less the workflow's name. */
  nodeAt(index: number): string;
}

export interface Setting {
  shape: Shape;
  size: number;
  track: Track;
  front: Front;
  controller: HostController;
  api: Api;
}

/** Polls, which also finds out that the controller has ended. */
export async function until(
  { controller }: Setting,
  holds: () => boolean | Promise<boolean>,
  everyMs = 100,
): Promise<void> {
  while (!(await holds())) await controller.usage().then(() => sleep(everyMs));
}

export function untilArchived(setting: Setting, name: string): Promise<void> {
  const ref = { namespace: setting.track.namespace, name };
  const isArchived = async (): Promise<boolean> =>
    (await client.get(metadataOf(resources.workflows), ref)).metadata.labels?.[labels.archivingStatus] === 'Archived';
  return until(setting, isArchived, 500);
}
