import type { Container, ControllerConfig, PodSpec } from '@tiphys/core';
import type { Adaptations } from './adaptations.ts';
import type { Draft } from './draft.ts';

/** The user of the executor's image. */
const executorUser = 8737;
/** To read and write every user's files, and to give inputs to the step. The `baseline` level allows all three. */
const fileCapabilities = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER'];

/**
 * Chooses the user of the executor's containers in a pod where they read or write the step's own files. As in Argo that
 * is the pod's user, or else root. Where root would cost the pod the `restricted` level, or was refused, it is the main container's.
 * The configuration and the patches go before all this. Gives whether it is root, with root's rights to files.
 */
export function chooseExecutorUser(
  executors: readonly Container[],
  draft: Draft,
  { leavesUsers }: Adaptations,
): boolean {
  const { spec, mains, sidecars, inits } = draft;
  const ofPod = spec.securityContext ?? {};
  const mustNotBeRoot =
    leavesUsers || ofPod.runAsNonRoot || [...mains, ...sidecars, ...inits].every((own) => isRestricted(own, spec));
  const { runAsUser, runAsGroup } = mains.find(({ name }) => name === 'main')?.securityContext ?? {};
  const areRoot = executors.map((executor) => {
    const given = executor.securityContext ?? {};
    const named = given.runAsUser ?? ofPod.runAsUser;
    if (named) return false;
    if (named === undefined && (given.runAsNonRoot ?? mustNotBeRoot)) {
      if (runAsUser)
        executor.securityContext = { runAsUser, ...(runAsGroup !== undefined && { runAsGroup }), ...given };
      return false;
    }
    const capabilities = { add: fileCapabilities, ...given.capabilities };
    executor.securityContext = {
      ...given,
      runAsUser: 0,
      runAsGroup: given.runAsGroup ?? ofPod.runAsGroup ?? 0,
      capabilities,
    };
    return true;
  });
  return areRoot.every(Boolean);
}

/** What the `restricted` level asks of a container beyond `baseline`. */
function isRestricted({ securityContext: own = {} }: Container, { securityContext: ofPod = {} }: PodSpec): boolean {
  const filter = (own.seccompProfile ?? ofPod.seccompProfile)?.type;
  return (
    (own.runAsNonRoot ?? ofPod.runAsNonRoot) === true &&
    own.allowPrivilegeEscalation === false &&
    own.capabilities?.drop?.includes('ALL') === true &&
    (filter === 'RuntimeDefault' || filter === 'Localhost')
  );
}

/** A plugin and the executor hand files to each other, so they must be one user. */
export function runAsOneUser(
  { spec }: Draft,
  executor: Container,
  others: readonly Container[],
  { leavesUsers }: Adaptations,
): void {
  const userOf = ({ securityContext }: Container): number | undefined => securityContext?.runAsUser;
  const common = userOf(executor) ?? spec.securityContext?.runAsUser ?? (leavesUsers ? undefined : executorUser);
  if (common === undefined) return;
  for (const container of [executor, ...others])
    container.securityContext = { ...container.securityContext, runAsUser: userOf(container) ?? common };
}

/**
 * Gives our own containers resource requests, and what the `restricted` Pod Security level asks for, so that they are
 * never why a pod is refused. It comes after the patches, which may have set limits or made the pod root's.
 */
export function addExecutorDefaults(ours: readonly Container[], draft: Draft, config: ControllerConfig): void {
  const { spec, mains, sidecars, inits } = draft;
  const ofPod = spec.securityContext ?? {};
  const users = [...mains, ...sidecars, ...inits].filter((container) => !ours.includes(container));
  // A filter takes time to load, and does little for a pod whose other containers have none.
  const needsFilter = !ofPod.seccompProfile && users.every(({ securityContext }) => securityContext?.seccompProfile);
  for (const container of ours) {
    const given = container.securityContext;
    const isRoot = (given?.runAsUser ?? ofPod.runAsUser) === 0;
    container.securityContext = {
      ...(!isRoot && { runAsNonRoot: true }),
      ...(needsFilter && { seccompProfile: { type: 'RuntimeDefault' } }),
      ...given,
    };
    // A pod's own resources must cover its containers' requests.
    if (!spec.resources && !config.executor?.resources)
      container.resources ??= { requests: { cpu: '10m', memory: '64Mi' } };
  }
}
