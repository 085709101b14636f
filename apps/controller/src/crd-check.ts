import { resources, type KubeClient, type Logger } from '@tiphys/kube';

/**
 * Argo's CRDs have the names of ours, but drop the field that ties a result to its attempt, so that an agent's steps
 * would never end. A dry run finds that out without the right to read CRDs.
 */
export async function checkCrds(client: KubeClient, namespace: string, logger: Logger): Promise<void> {
  const probe = { metadata: { namespace, generateName: 'crd-check-' }, spec: { tasks: { probe: { attempt: '0' } } } };
  try {
    const { spec } = await client.create(resources.workflowTaskSets, probe, { dryRun: true });
    if (spec?.tasks?.probe?.attempt) return;
    logger.error(
      {},
      "The cluster has Argo's CRDs, which drop fields that Tiphys stores. Apply deploy/base/crds over them",
    );
  } catch (err) {
    logger.warn({ err }, "Could not check that the cluster has Tiphys's CRDs");
  }
}
