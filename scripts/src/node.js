/** Node has mkdtempDisposable from 24.4 on. */
export const hasCurrentNode = process.versions.node.localeCompare('24.4', 'en', { numeric: true }) >= 0;
