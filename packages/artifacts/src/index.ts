// Loads, saves and deletes artifacts in every kind of store, for the executor, the agent and the server.
//
// - A failure is an ArtifactError that names the place and the cause. Transient ones have been retried by then.
// - Nothing that is unpacked can land outside its folder: see `archive/confined-folder.ts`.
// - A store's SDK is imported when it is first used, since every step's pod would pay for it.
export { browse, browsingLimits, TooLargeToBrowseError } from './archive/browse.ts';
export { archiveFileName } from './archive/pack.ts';
export { deleteArtifact } from './delete-artifact.ts';
export { ArtifactError, ArtifactNotFoundError, ArtifactRefusedError, SeveralFilesError } from './errors.ts';
export { setMode } from './files.ts';
export { loadArtifact, type LoadOptions } from './load-artifact.ts';
export { loadFolder } from './load-folder.ts';
export { openStore } from './open-store.ts';
export { readArtifact } from './read-artifact.ts';
export { modeToRecord, saveArtifact } from './save-artifact.ts';
export { mountedSecrets, type SecretReader } from './secrets.ts';
export type { ArtifactStore, Guard, StoreOptions } from './store.ts';
export type { Timeouts } from './retry-policy.ts';
export { writerOf } from './writer.ts';
