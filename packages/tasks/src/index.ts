export { AgentForbiddenError, runAgent, type AgentOptions } from './agent-loop.ts';
export { httpRunner } from './http/http-runner.ts';
export { NetworkError, sendHttp, type HttpRequest, type HttpResponse, type SendHttp } from './http/send.ts';
export { pluginRunner } from './plugin/plugin-runner.ts';
export { artifactFiles } from './resource/artifact-files.ts';
export { ClusterCatalog } from './resource/cluster-catalog.ts';
export type * from './resource/ports.ts';
export { resourceRunner } from './resource/resource-runner.ts';
export type * from './task.ts';
