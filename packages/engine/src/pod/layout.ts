// Where a step's inputs are loaded: beside its running containers, or before them in an init container.
import type { Artifact, Container } from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { StepPodRequest } from './contract.ts';
import { inputsVolume, type Draft } from './draft.ts';
import { isAtOrBelow, mirrorsMain, mountOf, writableMountOf } from './mounts.ts';

export interface Layout {
  /** An init container loads the inputs. */
  isStaged: boolean;
  /** Nothing but the commands looks at the inputs, so the launcher may still work on them before it starts its own. */
  canWait: boolean;
}

/** Throws StepError where the pod may have no init container, and its inputs would come too late without one. */
export function layoutOf(draft: Draft, request: StepPodRequest, inputs: readonly Artifact[]): Layout {
  const paths = inputs.map(({ path = '' }) => path);
  if (paths.length === 0) return { isStaged: false, canWait: true };
  const [tooEarly] = [...initReaders(draft, request, paths), ...earlyReaders(draft, request)];
  const canWait = tooEarly === undefined;
  if (!draft.virtual && request.config.initContainers !== 'Never')
    return { isStaged: !canWait || !isSameEitherWay(draft, request, paths), canWait };
  if (canWait) return { isStaged: false, canWait };
  const why = draft.virtual ? 'it tolerates virtual nodes' : 'the configuration says initContainers: Never';
  throw new StepError(
    `the input artifacts would arrive too late for ${tooEarly.reader}. The pod has no init container to load them, ` +
      `since ${why}. ${tooEarly.remedy}, or have an earlier step put the files on a volume.`,
  );
}

interface EarlyReader {
  reader: string;
  remedy: string;
}

function initReaders({ mains, inits }: Draft, { template }: StepPodRequest, paths: string[]): EarlyReader[] {
  const main = mains.find(({ name }) => name === 'main');
  const volumes = paths.map((path) => main && mountOf(main, path)?.name);
  return inits
    .filter((init) => mirrorsMain(init, template) || init.volumeMounts?.some(({ name }) => volumes.includes(name)))
    .map(({ name }) => ({ reader: `the init container "${name}"`, remedy: 'Move its work into the command' }));
}

/** Every command waits for the inputs, so what the kubelet does to any container meanwhile counts. */
function earlyReaders({ mains, sidecars, inits }: Draft, { template }: StepPodRequest): EarlyReader[] {
  const found = (is: unknown, reader: string, remedy: string): EarlyReader[] => (is ? [{ reader, remedy }] : []);
  const mountsInputs = ({ volumeMounts }: Container): unknown =>
    volumeMounts?.some(({ name }) => name === inputsVolume);
  const containers = [...mains, ...sidecars];
  return [
    ...found([...containers, ...inits].some(mountsInputs), `the volume ${inputsVolume}`, 'Use mirrorVolumeMounts'),
    ...containers.flatMap(({ name, startupProbe, livenessProbe, lifecycle }) => [
      ...found(startupProbe, `the startupProbe of "${name}"`, 'Remove it'),
      ...found(livenessProbe, `the livenessProbe of "${name}"`, 'Remove it'),
      ...found(lifecycle?.postStart, `the postStart hook of "${name}"`, 'Move its work into the command'),
    ]),
    ...found(
      template.daemon && !containers.some(({ readinessProbe }) => readinessProbe),
      'the steps after this daemon',
      'Give the daemon a readinessProbe',
    ),
  ];
}

/** The image is unknown, so this takes one container alone, with each input on a volume and nothing else in its way. */
function isSameEitherWay(draft: Draft, { template }: StepPodRequest, paths: string[]): boolean {
  const [main, ...others] = [...draft.mains, ...draft.sidecars];
  if (!main || others.length > 0 || template.daemon || main.readinessProbe) return false;
  const mounts = main.volumeMounts ?? [];
  return paths.every((path) => {
    const own = writableMountOf(draft, main, path);
    // The runtime makes a working directory and mount points, and the kubelet subPaths, before the input arrives.
    const isInTheWay = mounts.some(
      (other) => other !== own && (other.name === own?.name || isAtOrBelow(other.mountPath, path)),
    );
    return own && !isInTheWay && !(main.workingDir && isAtOrBelow(main.workingDir, path));
  });
}
