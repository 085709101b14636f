export { argoFiles } from './argo-files.js';
export { withLock } from './lock.js';
export { nodeBundle } from './node-bundle.js';
export { cacheFolder, repositoryRoot } from './places.js';
export { attach, capture } from './processes.js';
export { step } from './progress.js';
export { program, tool } from './toolbox.js';
