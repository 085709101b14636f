/**
 * Calls through `@kubernetes/client-node`, for all that is not on a hot path. It is an entry point of its own, and
 * imports the library by file, because a process pays in memory for what it loads.
 */
export { LibraryClient } from './client.ts';
export { connectLibrary, type Connected } from './connect.ts';
