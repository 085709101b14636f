import { Secret } from '@tiphys/core';
import { credentialIn } from './cookie.ts';

/** Reads one header of a request, by its lower-case name. */
export type HeaderOf = (name: string) => string | undefined;

/** The `authorization` header or, since a browser's EventSource cannot set headers, the cookie of that name. */
export function credentialOf(header: HeaderOf, changesState: boolean): Secret | undefined {
  const given = header('authorization') || (changesState && isFromAnotherSite(header) ? undefined : cookieOf(header));
  return given ? new Secret(given) : undefined;
}

/** A browser adds our cookie to a form that any page posts to us. */
function isFromAnotherSite(header: HeaderOf): boolean {
  return (header('sec-fetch-site') ?? 'same-origin') !== 'same-origin';
}

function cookieOf(header: HeaderOf): string | undefined {
  // Go quotes a cookie that holds a space. What no header can hold is no credential.
  return /^"?([ !#-~]+)"?$/.exec(credentialIn(header('cookie')))?.[1];
}
