import { ArtifactRefusedError } from './errors.ts';
import type { DriverContext } from './store.ts';

/** A driver calls this before it turns to the process's own cloud identity. */
export function requireOwnIdentity(context: DriverContext): void {
  if (context.guard?.identityRefusal) throw new ArtifactRefusedError(context.guard.identityRefusal);
  context.usesOwnIdentity = true;
}
