// The Kubernetes client, the list-and-watch cache, the work queue, and the sharing of work among replicas.
//
// Time and chance come from a `Clock`, and the cache and the replicas take any `KubeClient`, so the simulator runs them as they are.
// A cache may lag: whoever must know reads from the API server.
export { onActivity, type Activities, type CacheHealth, type WorkQueueStats } from './activity.ts';
export * from './client.ts';
export * from './clock.ts';
export * from './errors.ts';
export * from './http/connect.ts';
export * from './http/connection.ts';
export * from './http/discovery.ts';
export * from './http/http-client.ts';
export * from './http/kubeconfig.ts';
export * from './http/lines.ts';
export { apiPath, collectionPath, objectPath } from './http/paths.ts';
export type { RawRequest } from './http/transport.ts';
export * from './list-and-watch.ts';
export * from './live-config.ts';
export * from './logger.ts';
export * from './replicas.ts';
export * from './resources.ts';
export { rosterOf, withRoster } from './roster.ts';
export * from './send-request.ts';
export * from './versions.ts';
export * from './watch-cache.ts';
export * from './work-queue.ts';
export { readSecret } from './read-secret.ts';
export { getTemplate } from './get-template.ts';
