export { archiveFileName } from './archive/pack.ts';
export { ArtifactError, ArtifactNotFoundError, SeveralFilesError } from './errors.ts';
export { loadArtifact, type LoadOptions } from './load-artifact.ts';
export { openStore } from './open-store.ts';
export { readArtifact } from './read-artifact.ts';
export { saveArtifact } from './save-artifact.ts';
export { mountedSecrets, type SecretReader } from './secrets.ts';
export type { ArtifactStore, StoreOptions, Timeouts } from './store.ts';
