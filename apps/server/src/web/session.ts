import { credentialCookies, longestCredential } from '../auth/cookie.ts';
import { ApiError, invalid, required } from '../errors.ts';
import type { Exchange, Route } from '../operation.ts';

/** Keeps a browser's token in the cookie `authorization`, where downloads send it and no script can read it. */
export function sessionRoutes(basePath: string): Route[] {
  function setCookie({ request, reply }: Exchange, value: string): object {
    // The page's origin, unlike our own port, tells whether the browser speaks TLS to a proxy.
    const secure = request.headers.origin?.startsWith('https:');
    if (value.length > longestCredential)
      throw invalid("This token does not fit in a browser's cookies. Use a shorter one.");
    reply.header('Set-Cookie', credentialCookies(value, request.headers.cookie, { path: basePath, secure }));
    return {};
  }

  return [
    {
      verb: 'POST',
      path: '/login',
      access: 'anyCaller',
      handle: (exchange) =>
        setCookie(exchange, required('The header Authorization', exchange.request.headers.authorization)),
    },
    {
      verb: 'POST',
      path: '/logout',
      access: 'public',
      handle(exchange: Exchange) {
        if ((exchange.request.headers['sec-fetch-site'] ?? 'same-origin') === 'same-origin') {
          return setCookie(exchange, '');
        }
        throw new ApiError('PermissionDenied', 'Another site cannot sign you out.');
      },
    },
  ];
}
