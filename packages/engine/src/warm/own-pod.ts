// The steps that a worker could not run as a pod does.
import type { Container, Volume } from '@tiphys/core';
import type { StepPodRequest } from '../pod/contract.ts';
import type { Draft } from '../pod/draft.ts';
import { executorAccount } from '../pod/executor-containers.ts';
import { isForWindows } from '../pod/pod-settings.ts';

type Reasons = [applies: unknown, reason: string][];

/** What is the same for a worker as for the pod that it stands for. */
const sharedFields = /^(metadata\.namespace|spec\..*|status\..*)$/;

/** Why the step needs a pod of its own, if its template alone shows that. */
export function reasonInTemplate({ template }: Pick<StepPodRequest, 'template'>): string | undefined {
  return firstOf([
    [template.containerSet, 'it is a container set'],
    [template.data, 'it is a data template'],
    [template.daemon, 'it is a daemon'],
    [template.sidecars?.length, 'it has sidecars'],
    [template.initContainers?.length, 'it has init containers'],
  ]);
}

/** The same, for what shows in its pod once the patches are applied. */
export function reasonInPod(
  { spec, sidecars, inits }: Draft,
  main: Container,
  request: StepPodRequest,
): string | undefined {
  const { script, activeDeadlineSeconds } = request.template;
  const mounts = main.volumeMounts ?? [];
  const volumes = mounts.flatMap(({ name }) => spec.volumes?.find((volume) => volume.name === name) ?? []);
  const fields = [...(main.env ?? []).map(({ valueFrom }) => valueFrom), ...volumes.flatMap(downwardItems)];
  const ownField = fields.map((each) => each?.fieldRef?.fieldPath).find((path) => path && !sharedFields.test(path));
  const scratch = volumes.filter(({ emptyDir }) => emptyDir);
  return firstOf([
    [sidecars.length, 'it has sidecars'],
    [inits.length, 'it has init containers'],
    [isForWindows(spec), 'it runs on Windows'],
    [main.lifecycle, 'it has lifecycle hooks'],
    [main.livenessProbe ?? main.startupProbe ?? main.readinessProbe, 'it has probes'],
    [main.stdin || main.tty, 'it has standard input or a terminal'],
    [spec.hostPID || spec.shareProcessNamespace, 'it shares its processes'],
    [ownField, `it reads its pod's ${ownField}`],
    [volumes.some(({ ephemeral }) => ephemeral), 'it has an ephemeral volume'],
    [mounts.some(({ subPathExpr }) => subPathExpr), 'it has a subPathExpr'],
    [new Set(scratch).size < scratch.length, 'it mounts one emptyDir twice'],
    [spec.restartPolicy !== 'Never', 'a patch sets its restartPolicy'],
    [(spec.activeDeadlineSeconds ?? 0) !== (Number(activeDeadlineSeconds) || 0), "a patch sets its pod's deadline"],
    [spec.automountServiceAccountToken === false && !executorAccount(request), 'its pod has no token'],
    [JSON.stringify([script?.source, main.command, main.args]).includes('/proc/1/'), 'it uses process 1'],
  ]);
}

function downwardItems({ downwardAPI, projected }: Volume): { fieldRef?: { fieldPath: string } }[] {
  return [downwardAPI, ...(projected?.sources ?? []).map((each) => each.downwardAPI)].flatMap(
    (each) => each?.items ?? [],
  );
}

function firstOf(reasons: Reasons): string | undefined {
  return reasons.find(([applies]) => applies)?.[1];
}
