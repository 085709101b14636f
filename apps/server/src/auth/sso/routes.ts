import { messageOf, parseDuration, type SsoConfig } from '@tiphys/core';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { FastifyRequest } from 'fastify';
import { ApiError } from '../../errors.ts';
import type { Exchange, Route } from '../../operation.ts';
import { credentialCookies, longestCredential } from '../cookie.ts';
import type { Attempt, Provider } from './provider.ts';
import type { Seal } from './seal.ts';
import { sessionPrefix } from './sessions.ts';

export interface SignOnOptions {
  config: () => SsoConfig;
  provider: () => Promise<Provider>;
  seal: Seal;
  secure: boolean;
  /** Begins and ends with a slash. */
  basePath: string;
}

const attemptCookie = 'sign-in';
const attemptLifeMs = 10 * 60_000;

/** The two halves of the authorization code flow. */
export function signOnRoutes({ config, provider, seal, secure, basePath }: SignOnOptions): Route[] {
  const callbackOf = ({ host }: FastifyRequest): URL =>
    new URL(config().redirectUrl || `${secure ? 'https' : 'http'}://${host}${basePath}oauth2/callback`);
  const settingsFor = (request: FastifyRequest, lifeMs: number): { path: string; maxAge: number; secure: boolean } => ({
    path: basePath,
    maxAge: Math.floor(lifeMs / 1000),
    secure: callbackOf(request).protocol === 'https:',
  });
  const cookieOfAttempt = (request: FastifyRequest, value: string, lifeMs: number): string =>
    stringifySetCookie({
      name: attemptCookie,
      value,
      ...settingsFor(request, lifeMs),
      httpOnly: true,
      sameSite: 'lax',
    });

  async function begin({ request, reply }: Exchange): Promise<unknown> {
    const { url, attempt } = await (await provider()).begin(callbackOf(request));
    const returnTo = localPath(queryOf(request).get('redirect'), callbackOf(request)) ?? basePath;
    const sealed = await seal.close('sign-in', { ...attempt, returnTo }, attemptLifeMs);
    return reply.header('Set-Cookie', cookieOfAttempt(request, sealed, attemptLifeMs)).redirect(url.href);
  }

  async function finish({ request, reply }: Exchange): Promise<unknown> {
    const attempt = await seal.open<Attempt & { returnTo: string }>(
      'sign-in',
      parseCookie(request.headers.cookie ?? '')[attemptCookie] ?? '',
    );
    if (!attempt)
      throw new ApiError(
        'Unauthenticated',
        'This sign-in has expired, or was begun in another browser. Sign in again.',
      );
    const answer = Object.assign(callbackOf(request), { search: queryOf(request).toString() });
    const claims = await (await provider()).finish(answer, attempt).catch((error: unknown) => {
      throw new ApiError(
        'Unauthenticated',
        `The provider did not sign you in: ${queryOf(request).get('error') ?? messageOf(error)}`,
      );
    });

    const lifeMs = parseDuration(config().sessionExpiry || '10h');
    const session = sessionPrefix + (await seal.close('session', { ...claims }, lifeMs));
    if (session.length > longestCredential) {
      throw new ApiError(
        'InvalidArgument',
        `Your ${claims.groups.length} groups do not fit in a browser's cookies. Ask for sso.filterGroupsRegex to be set.`,
      );
    }
    const cookies = credentialCookies(session, request.headers.cookie, settingsFor(request, lifeMs));
    return reply.header('Set-Cookie', [...cookies, cookieOfAttempt(request, '', 0)]).redirect(attempt.returnTo);
  }

  return [
    { verb: 'GET', path: '/oauth2/redirect', access: 'public', handle: begin },
    { verb: 'GET', path: '/oauth2/callback', access: 'public', handle: finish },
  ];
}

function queryOf({ url }: FastifyRequest): URLSearchParams {
  return new URLSearchParams(/\?.*/s.exec(url)?.[0]);
}

/** A sign-in link must not lead on to another site. */
function localPath(wanted: string | null, server: URL): string | undefined {
  const url = wanted ? URL.parse(wanted, server.href) : null;
  return url?.origin === server.origin ? url.pathname.replace(/^\/+/, '/') + url.search : undefined;
}
