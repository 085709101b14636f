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
