import { finalizers, labels, messageOf } from '@tiphys/core';
import { isConflict, isInvalid, isNotFound, metadataOf, resources, type KubeClient } from '@tiphys/kube';

export interface ExactPod {
  namespace: string;
  name: string;
  uid: string;
}

/** Ignores the errors that mean that the object meant is no longer there, or is no longer as it was. */
export async function unlessGone(write: Promise<unknown>): Promise<void> {
  try {
    await write;
  } catch (error) {
    const hasOtherUid = isInvalid(error) && messageOf(error).includes('metadata.uid');
    if (!isNotFound(error) && !isConflict(error) && !hasOtherUid) throw error;
  }
}

/** One patch removes the finalizer and sets the label. Naming the UID makes it fail on a later pod of the same name. */
export function releasePod(client: KubeClient, pod: ExactPod, completed: boolean, signal: AbortSignal): Promise<void> {
  const metadata = {
    uid: pod.uid,
    // Tracking who owns each field is much of the API server's work for this, and the pod has ended.
    managedFields: [{}],
    labels: { [labels.completed]: String(completed) },
    '$deleteFromPrimitiveList/finalizers': [finalizers.podStatus],
  };
  return unlessGone(
    client.patch(metadataOf(resources.pods), pod, { type: 'strategic', body: { metadata } }, { signal }),
  );
}
