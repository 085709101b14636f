// The agent's loop, and its HTTP, plugin and resource tasks. Tasks come from a WorkflowTaskSet, and results go to its status.
//
// A result names its attempt, so it cannot answer for a later one. A task that leaves the set is broken off.
export { AgentForbiddenError, runAgent, type AgentOptions } from './agent-loop.ts';
export { httpRunner } from './http/http-runner.ts';
export { NetworkError } from '@tiphys/net/http';
export { sendHttp, type HttpRequest, type HttpResponse, type SendHttp } from './http/send.ts';
export { pluginRunner } from './plugin/plugin-runner.ts';
export { artifactFiles } from './resource/artifact-files.ts';
export { ClusterCatalog } from './resource/cluster-catalog.ts';
export type * from './resource/ports.ts';
export { resourceRunner } from './resource/resource-runner.ts';
export { maskedResult, readSecretKey } from './secrets.ts';
export type * from './task.ts';
