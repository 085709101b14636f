import { own, type Container } from '@tiphys/core';
import { StepError } from '../step-error.ts';
import type { EntrypointQuery, ImageEntrypoint, StepPodRequest } from './contract.ts';
import { literal, type Draft } from './draft.ts';

/** The images that must be looked up before `spellOutCommand` can be given these containers. */
export function unknownEntrypoints(
  { spec }: Draft,
  request: StepPodRequest,
  containers: Container[],
  architecture: string,
): EntrypointQuery[] {
  const images = containers.filter(({ command }) => !command?.length).map(imageOf);
  return [...new Set(images)]
    .filter((image) => !knownEntrypoint(request, image))
    .map((image) => ({
      image,
      namespace: request.workflow.namespace,
      serviceAccountName: spec.serviceAccountName ?? 'default',
      imagePullSecrets: spec.imagePullSecrets?.flatMap(({ name }) => name ?? []) ?? [],
      architecture,
    }));
}

/** Gives a container without a `command` the one that the runtime would have run. */
export function spellOutCommand(request: StepPodRequest, container: Container): void {
  if (container.command?.length) return;
  const image = imageOf(container);
  const { entrypoint = [], cmd = [] } = knownEntrypoint(request, image) ?? {};
  const args = container.args?.length ? container.args : cmd.map(literal);
  container.command = entrypoint.length > 0 ? entrypoint.map(literal) : args.slice(0, 1);
  container.args = entrypoint.length > 0 ? args : args.slice(1);
  if (container.command.length === 0) {
    throw new StepError(`container "${container.name}" has no command, and nor has its image "${image}". Give it one.`);
  }
}

function knownEntrypoint({ config, entrypoints }: StepPodRequest, image: string): ImageEntrypoint | undefined {
  return own(config.images, image) ?? entrypoints.get(image);
}

function imageOf({ name, image }: Container): string {
  if (!image) throw new StepError(`container "${name}" has no image.`);
  return image;
}
