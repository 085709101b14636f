import { annotations, labels, ownedByWorkflow, type Container, type Pod, type Template } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import { addSecrets, declaredPod, factsAnnotation, type StepPodRequest } from '@tiphys/engine/offline';
import { paths } from '@tiphys/step-protocol';

/** The container of a local pod in which nothing runs. Its status carries the report, as the executor's does. */
export const reporter = 'wait';
export const scriptVolume = 'argo-staging';

/** One attempt at a step: the pod as its author described it, and the request that says what goes in and out. */
export interface StepJob {
  request: StepPodRequest;
  pod: Pod;
  mains: Container[];
  sidecars: Container[];
  inits: Container[];
}

/** Throws `StepError`. */
export function jobOf(request: StepPodRequest): StepJob {
  const { template, workflow, spec: workflowSpec } = request;
  if (template.data) throw new StepError('a data template needs a cluster.');
  const { draft } = declaredPod({ ...request, template: withScriptAsFile(template) });
  const { mains, sidecars, inits, spec } = draft;
  spec.containers = [{ name: reporter }, ...mains, ...sidecars];
  spec.initContainers = inits;
  if (request.secrets) addSecrets(draft, request.secrets, []);
  const facts = {
    mains: mains.map(({ name }) => name),
    sidecars: sidecars.map(({ name }) => name),
    executors: [reporter],
    containerSet: template.containerSet && true,
    daemon: template.daemon,
  };
  const metadata = {
    name: request.podName,
    namespace: workflow.namespace,
    labels: { ...workflowSpec.podMetadata?.labels, ...template.metadata?.labels, [labels.workflow]: workflow.name },
    annotations: {
      ...workflowSpec.podMetadata?.annotations,
      ...template.metadata?.annotations,
      [annotations.nodeId]: request.nodeId,
      [annotations.nodeName]: request.nodeName,
      [annotations.attempt]: request.attempt,
      [factsAnnotation]: JSON.stringify(facts),
    },
    ownerReferences: [ownedByWorkflow(workflow)],
  };
  return { request, pod: { metadata, spec }, mains, sidecars, inits };
}

/** In a cluster the source would go in a ConfigMap. Here `pod-files.ts` writes it. */
function withScriptAsFile({ script, ...template }: Template): Template {
  if (!script) return template;
  const { source, ...container } = script;
  if (!source) return { ...template, container };
  const mount = { name: scriptVolume, mountPath: paths.script.replace(/\/[^/]*$/, '') };
  return {
    ...template,
    volumes: [...(template.volumes ?? []), { name: scriptVolume, emptyDir: {} }],
    container: {
      ...container,
      args: [...(container.args ?? []), paths.script],
      volumeMounts: [...(container.volumeMounts ?? []), mount],
    },
  };
}
