import { isRecord, type KeySelector, type Secret, type SsoConfig } from '@tiphys/core';
import { createAgents } from '@tiphys/net/agents';
import * as oidc from 'openid-client';
import { RE2JS } from 're2js';
import { fetchThrough } from './fetch.ts';

/** What a session knows of its user, under the names that rules use. */
export interface Claims {
  sub: string;
  groups: string[];
  name?: string;
  email?: string;
  email_verified?: boolean;
  preferred_username?: string;
}

/** The secrets of one sign-in, which tie the provider's answer to the browser that asked. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** The OpenID Connect provider, as one version of the configuration describes it. */
export class Provider {
  readonly #config: SsoConfig;
  readonly #client: oidc.Configuration;
  /** The same with its secret in the form. Providers take one way or the other, whatever their metadata lists. */
  readonly #postingClient: oidc.Configuration;

  private constructor(config: SsoConfig, client: oidc.Configuration, postingClient: oidc.Configuration) {
    this.#postingClient = postingClient;
    this.#config = config;
    this.#client = client;
  }

  static async discover(config: SsoConfig, readSecret: (key: KeySelector) => Promise<Secret>): Promise<Provider> {
    const { issuer, issuerAlias, rootCA, insecureSkipVerify } = config;
    const [id, secret] = await Promise.all([readSecret(config.clientId), readSecret(config.clientSecret)]);
    const fetch = fetchThrough(createAgents({ extraCa: rootCA, insecure: insecureSkipVerify }));
    const document = new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
    const execute = [
      oidc.enableNonRepudiationChecks,
      ...(document.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
    ];
    const client = await oidc.discovery(document, id.reveal(), undefined, secretInHeader(secret), {
      [oidc.customFetch]: fetch,
      execute,
    });
    const metadata = client.serverMetadata();
    if (metadata.issuer !== (issuerAlias || issuer))
      throw new Error(`the provider calls itself ${metadata.issuer}. Set sso.issuer or sso.issuerAlias to that.`);
    const postingClient = new oidc.Configuration(
      metadata,
      id.reveal(),
      undefined,
      oidc.ClientSecretPost(secret.reveal()),
    );
    postingClient[oidc.customFetch] = fetch;
    for (const apply of execute) apply(postingClient);
    return new Provider(config, client, postingClient);
  }

  async begin(callback: URL): Promise<{ url: URL; attempt: Attempt }> {
    const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
    const url = oidc.buildAuthorizationUrl(this.#client, {
      redirect_uri: callback.href,
      scope: [...new Set(['openid', ...(this.#config.scopes ?? [])])].join(' '),
      state: attempt.state,
      nonce: attempt.nonce,
      code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
      code_challenge_method: 'S256',
    });
    return { url, attempt };
  }

  /** `answer` is the callback's URL with the provider's parameters. */
  async finish(answer: URL, { state, nonce, verifier }: Attempt): Promise<Claims> {
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    const tokens = await oidc.authorizationCodeGrant(this.#client, answer, checks).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return oidc.authorizationCodeGrant(this.#postingClient, answer, checks);
    });
    const info = await this.#userInfo(tokens.access_token);
    const claims: Record<string, unknown> = { ...info, ...tokens.claims() };
    const text = (name: string): string | undefined => (typeof claims[name] === 'string' ? claims[name] : undefined);
    return {
      sub: text('sub') ?? '',
      name: text('name'),
      email: text('email'),
      email_verified: claims.email_verified === true,
      preferred_username: text('preferred_username'),
      groups: this.#groupsIn(info, claims),
    };
  }

  async #userInfo(accessToken: string): Promise<Record<string, unknown>> {
    const { issuer, userInfoPath } = this.#config;
    if (!userInfoPath) return {};
    const url = new URL(`${issuer.replace(/\/$/, '')}${userInfoPath}`);
    const response = await oidc.fetchProtectedResource(this.#client, accessToken, url, 'GET');
    const info = response.ok ? await response.json() : undefined;
    if (!isRecord(info)) throw new Error(`${url.href} answered ${response.status}. Check sso.userInfoPath.`);
    return info;
  }

  /** As in Argo, user-info goes first: it is asked for where the token's groups are cut short or out of date. */
  #groupsIn(info: Record<string, unknown>, claims: Record<string, unknown>): string[] {
    const { customGroupClaimName, filterGroupsRegex = [] } = this.#config;
    const filters = filterGroupsRegex.map((pattern) => RE2JS.compile(pattern));
    const name = customGroupClaimName || 'groups';
    const groups = [info[name] ?? info.groups ?? claims[name]].flat().filter((group) => typeof group === 'string');
    return groups.filter((group) => filters.length === 0 || filters.some((filter) => filter.matcher(group).find()));
  }
}

/** The library's own also escapes `-`, `.` and `_`, which Google does not undo. Go's client leaves them. */
function secretInHeader(secret: Secret): oidc.ClientAuth {
  return (_server, { client_id: id }, _body, headers) => {
    const login = [id, secret.reveal()].map(encodeURIComponent).join(':');
    headers.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
  };
}

function isRefusal(error: unknown): boolean {
  const isAnswer = error instanceof oidc.ClientError && error.cause instanceof Response;
  return isAnswer || error instanceof oidc.ResponseBodyError || error instanceof oidc.WWWAuthenticateChallengeError;
}
