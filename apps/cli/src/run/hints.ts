import { nodesOf, type Workflow } from '@tiphys/core';
import { printable } from '../view/text.ts';

const waitsForImage = /\b(ErrImagePull|ImagePullBackOff|ErrImageNeverPull)\b/;

/** Advice about a workflow that needs the user's help to go on, or that cannot be shown. */
export function hintsFor({ status }: Workflow, cluster: { isSealed: boolean }): string[] {
  const hints: string[] = [];
  if (status?.offloadNodeStatusVersion) {
    hints.push('The steps of this workflow are stored in the database, so only its outcome is shown here.');
  }
  const pending = Object.values(nodesOf(status)).filter((node) => node.phase === 'Pending');
  for (const { message = '' } of cluster.isSealed ? pending : []) {
    const image = waitsForImage.test(message) && /image "([^"]+)"/.exec(message)?.[1];
    if (!image) continue;
    const remedy = 'Save it as an archive (docker save, skopeo copy) and add it with `tiphys load ARCHIVE`.';
    hints.push(`A step waits for the image ${shortName(printable(image))}, which this cluster cannot pull. ${remedy}`);
  }
  return hints;
}

/** The kubelet names one image in both its short and its full form. */
function shortName(image: string): string {
  return image.replace(/^docker\.io\/(library\/)?/, '').replace(/:latest$/, '');
}
