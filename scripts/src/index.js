/** What fetches, builds and runs the project's tools. It is JavaScript, since it starts on Node 20 with nothing installed. */
export { argoFiles } from './argo-files.js';
export { buildApps, bundleOf } from './build.js';
export { nodeBundle } from './bundle/node-options.js';
export { freePort } from './free-port.js';
export { withLock } from './lock.js';
export { cacheFolder, isCheckout, repositoryRoot } from './places.js';
export { attach, capture } from './processes.js';
export { step } from './progress.js';
export { fieldOf as debianField } from './sources/debian-index.js';
export { hostArchitecture, program, tool } from './toolbox.js';
export { kubernetesVersion } from './tools.js';
