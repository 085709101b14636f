// The kinds of template that run in a cluster. `rules/contract.ts` says what a kind may touch and must keep to.
import type { KindTable } from '../rules/contract.ts';
import { dag } from './dag.ts';
import { pod } from './pod.ts';
import { resource } from './resource.ts';
import { steps } from './steps.ts';
import { suspend } from './suspend.ts';
import { http, plugin } from './task.ts';

export const clusterKinds: KindTable = {
  container: pod,
  script: pod,
  containerSet: pod,
  data: pod,
  resource,
  http,
  plugin,
  suspend,
  steps,
  dag,
};
