// A pod is first built in its usual way. Where the cluster refuses something that Tiphys chose, it is built without.

export interface Adaptations {
  /** Admission gives the pod its user, as OpenShift's does, so Tiphys names none. */
  leavesUsers?: boolean;
  /** A quota allows no more ConfigMaps, so an init container writes the pod's files. */
  avoidsConfigMaps?: boolean;
}

const refusals: [keyof Adaptations, RegExp][] = [
  // OpenShift, Pod Security or Kyverno, and Gatekeeper.
  ['leavesUsers', /security context constraint|runAsUser|disallowed user/],
  ['avoidsConfigMaps', /^configmaps "[^"]*" is forbidden: exceeded quota/],
];

/** What to try after the API server has refused with this message. Undefined if nothing is left. */
export function adaptedTo(refusal: string, tried: Adaptations): Adaptations | undefined {
  const [next] = refusals.find(([adaptation, pattern]) => !tried[adaptation] && pattern.test(refusal)) ?? [];
  return next && { ...tried, [next]: true };
}
