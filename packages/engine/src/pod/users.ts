// Argo runs every command with umask 0, so steps of different users can change each other's files on a volume.
// Tiphys does that only where it can matter, since it takes the launcher and leaves files open to all.
import type { Container, Template, WorkflowSpec } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { StepPodRequest } from './contract.ts';
import { stagingVolume, type Draft } from './draft.ts';
import { writtenVolumes } from './mounts.ts';
import { isForWindows } from './pod-settings.ts';

/** Whether the containers of these templates may run as different users. An image stands for the user that it names. */
export function mayHaveSeveralUsers(spec: WorkflowSpec, templates: readonly Template[]): boolean {
  const all = templates.flatMap(withInlined);
  if ([spec, ...all].some(({ podSpecPatch }) => podSpecPatch?.includes('runAsUser'))) return true;
  const users = all.flatMap((template) => {
    const ofPod = (template.securityContext ?? spec.securityContext)?.runAsUser;
    return containersOf(template).map(({ securityContext, image }) => securityContext?.runAsUser ?? ofPod ?? image);
  });
  return new Set(users).size > 1 || hasTags(users);
}

function withInlined(template: Template): Template[] {
  const members = [...(template.steps?.flat() ?? []), ...(template.dag?.tasks ?? [])];
  return [template, ...members.flatMap(({ inline }) => (inline ? withInlined(inline) : []))];
}

function containersOf({ container, script, containerSet, sidecars = [] }: Template): Partial<Container>[] {
  return [container ?? script ?? [], containerSet?.containers ?? [], sidecars].flat();
}

/** Whether another user may have to change what the container writes, in this pod or in a later one. */
export function sharesFiles(draft: Draft, request: StepPodRequest, container: Container): boolean {
  if (!request.hasSeveralUsers || isForWindows(draft.spec)) return false;
  const isAlone = draft.mains.length + draft.sidecars.length === 1;
  return writtenVolumes(draft, container).some(
    ({ name, emptyDir, ephemeral }) => name !== stagingVolume && !(isAlone && (emptyDir ?? ephemeral)),
  );
}
