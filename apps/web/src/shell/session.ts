import type { GetUserInfoResponse, InfoResponse } from '@tiphys/api';
import { createContext, use, useEffect } from 'react';

export interface Session {
  user: GetUserInfoResponse;
  info: InfoResponse;
}

export const SessionContext = createContext<Session>({ user: {}, info: {} });

export function useSession(): Session {
  return use(SessionContext);
}

const key = 'tiphys.namespace';

/** The namespace that was last looked at, or the likeliest one. The empty text stands for all of them. */
export function usualNamespace({ info, user }: Session): string {
  return info.managedNamespace ?? localStorage.getItem(key) ?? user.serviceAccountNamespace ?? '';
}

/** The namespace of a page whose path has this one, which becomes the usual one. */
export function useNamespace(inPath: string | undefined): string {
  const { info } = useSession();
  const namespace = inPath ?? info.managedNamespace ?? '';
  useEffect(() => localStorage.setItem(key, namespace), [namespace]);
  return namespace;
}

export function forgetNamespace(): void {
  localStorage.removeItem(key);
}
