import type { Container, ControllerConfig } from '@tiphys/core';
import type { Draft } from './draft.ts';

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
