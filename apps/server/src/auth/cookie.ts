// A browser's credential, in the cookie `authorization`. Browsers drop a cookie above 4 KB without a word, so a longer
// one goes on in `authorization-1` and so forth.
import { parseCookie, stringifySetCookie, type SetCookie } from 'cookie';

const partLength = 3800;
/** Together they stay under the 32 KB of headers that common proxies take. */
const mostParts = 7;
const names = Array.from({ length: mostParts }, (_, index) =>
  index === 0 ? 'authorization' : `authorization-${index}`,
);

export const longestCredential = partLength * mostParts;

export function credentialIn(cookieHeader = ''): string {
  const cookies = parseCookie(cookieHeader);
  const parts = names.map((name) => cookies[name] ?? '');
  const last = parts.findIndex((part) => part.length !== partLength);
  return parts.slice(0, last === -1 ? undefined : last + 1).join('');
}

/** The Set-Cookie headers that replace what the request came with. An empty credential clears it. */
export function credentialCookies(
  credential: string,
  cookieHeader: string | undefined,
  settings: Pick<SetCookie, 'path' | 'secure' | 'maxAge'>,
): string[] {
  const held = parseCookie(cookieHeader ?? '');
  return names.flatMap((name, index) => {
    const value = credential.slice(index * partLength, (index + 1) * partLength);
    if (index > 0 && !value && held[name] === undefined) return [];
    return stringifySetCookie({
      name,
      value,
      ...settings,
      ...(!value && { maxAge: 0 }),
      httpOnly: true,
      sameSite: 'lax',
    });
  });
}
