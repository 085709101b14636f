import { onActivity, type Activities } from '@tiphys/kube';
import type { Metrics } from './metrics.ts';

export const durationBuckets = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 60, 180];

const writeVerbs = new Map([
  ['POST', 'Create'],
  ['PUT', 'Update'],
  ['PATCH', 'Patch'],
]);

/** Counts and times the process's calls to Kubernetes. */
export function measureRequests(metrics: Metrics, signal: AbortSignal): void {
  const total = metrics.counter('k8s_request_total', 'Requests sent to the Kubernetes API.');
  const duration = metrics.histogram('k8s_request_duration', 'Seconds until Kubernetes answered.', durationBuckets);
  onActivity(
    'request',
    (request) => {
      const labels = { ...describeRequest(request), status_code: String(request.status) };
      total.add(labels);
      duration.add(labels, request.tookMs / 1000);
    },
    signal,
  );
}

type Request = Pick<Activities['request'], 'method' | 'path' | 'isWatch'>;

export function describeRequest({ method, path, isWatch }: Request): { kind: string; verb: string } {
  const [, root, ...rest] = path.split('/');
  const afterVersion = rest.slice(root === 'api' ? 1 : 2);
  const isNamespaced = afterVersion[0] === 'namespaces' && afterVersion.length > 2;
  const [kind = 'Unknown', name] = afterVersion.slice(isNamespaced ? 2 : 0);
  if (method === 'DELETE') return { kind, verb: name ? 'Delete' : 'DeleteCollection' };
  return { kind, verb: writeVerbs.get(method) ?? (isWatch ? 'Watch' : name ? 'Get' : 'List') };
}
