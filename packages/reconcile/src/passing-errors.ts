import { DatabaseError } from '@tiphys/core';
import { isAlreadyExists, isConflict, isOverQuota, isTransient, isUnauthorized } from '@tiphys/kube';
import { RegistryBusyError } from './pods/index.ts';

/** Whether the same call may well succeed later. */
export function mayPass(error: unknown): boolean {
  if (error instanceof RegistryBusyError || error instanceof DatabaseError) return true;
  return (
    isTransient(error) || isConflict(error) || isAlreadyExists(error) || isUnauthorized(error) || isOverQuota(error)
  );
}
