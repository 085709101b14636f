import { isRecord, type KeySelector, type Secret, type SsoConfig } from '@tiphys/core';
import * as oidc from 'openid-client';
import { RE2JS } from 're2js';
import { Agent, fetch } from 'undici';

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

  private constructor(config: SsoConfig, client: oidc.Configuration) {
    this.#config = config;
    this.#client = client;
  }

  static async discover(config: SsoConfig, readSecret: (key: KeySelector) => Promise<Secret>): Promise<Provider> {
    const { issuer, issuerAlias, rootCA, insecureSkipVerify } = config;
    const [id, secret] = await Promise.all([readSecret(config.clientId), readSecret(config.clientSecret)]);
    const dispatcher = new Agent({ connect: { ca: rootCA || undefined, rejectUnauthorized: !insecureSkipVerify } });
    const document = new URL(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
    const client = await oidc.discovery(document, id.reveal(), undefined, oidc.ClientSecretBasic(secret.reveal()), {
      [oidc.customFetch]: (url, options) =>
        fetch(url, { ...options, dispatcher } as object) as unknown as Promise<Response>,
      execute: [
        oidc.enableNonRepudiationChecks,
        ...(document.protocol === 'http:' ? [oidc.allowInsecureRequests] : []),
      ],
    });
    const named = client.serverMetadata().issuer;
    if (named !== (issuerAlias || issuer))
      throw new Error(`the provider calls itself ${named}. Set sso.issuer or sso.issuerAlias to that.`);
    return new Provider(config, client);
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
    const tokens = await oidc.authorizationCodeGrant(this.#client, answer, checks);
    const claims: Record<string, unknown> = { ...(await this.#userInfo(tokens.access_token)), ...tokens.claims() };
    const text = (name: string): string | undefined => (typeof claims[name] === 'string' ? claims[name] : undefined);
    return {
      sub: text('sub') ?? '',
      name: text('name'),
      email: text('email'),
      email_verified: claims.email_verified === true,
      preferred_username: text('preferred_username'),
      groups: this.#groupsIn(claims),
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

  #groupsIn(claims: Record<string, unknown>): string[] {
    const { customGroupClaimName, filterGroupsRegex = [] } = this.#config;
    const filters = filterGroupsRegex.map((pattern) => RE2JS.compile(pattern));
    const groups = [claims[customGroupClaimName || 'groups']].flat().filter((group) => typeof group === 'string');
    return groups.filter((group) => filters.length === 0 || filters.some((filter) => filter.matcher(group).find()));
  }
}
