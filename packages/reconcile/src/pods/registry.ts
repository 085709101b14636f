import { isRecord, Secret } from '@tiphys/core';
import type { ImageEntrypoint } from '@tiphys/engine';
import { NetworkError, readBody, type HttpRequest, type HttpResponse } from '@tiphys/net/http';
import { dockerHub, isDigest, type ImageName } from './image-name.ts';

const manifestTypes = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
].join(', ');
const largestReply = 4 * 1024 * 1024;
/** As in Argo, these may lack TLS. */
const privateHost = /^((.+\.)?localhost|.+\.local|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+)+)(:\d+)?$/;

export class RegistryError extends Error {
  override readonly name = 'RegistryError';
  readonly status: number;

  constructor(host: string, status: number) {
    const meanings: Record<number, string> = {
      401: 'the image does not exist, or no pull secret gives access to it',
      403: 'no pull secret gives access to the image',
      404: 'there is no such image',
      429: 'too many requests',
    };
    super(`${host} answered ${status}: ${meanings[status] ?? 'the request failed'}`);
    this.status = status;
  }
}

export interface RegistryAccess {
  send: (request: Omit<HttpRequest, 'agents'>) => Promise<HttpResponse>;
  /** Base64 of `user:password`. */
  login?: Secret;
}

export interface ImageAnswer extends ImageEntrypoint {
  /** Of what the tag pointed at, if the registry said. */
  digest?: string;
}

/** Reads one image from an OCI registry, under one login. Nothing of a reply's body goes into an error. */
export class RegistryClient {
  readonly #image: ImageName;
  readonly #access: RegistryAccess;
  #scheme = 'https';
  #authorization: Secret | undefined;

  constructor(image: ImageName, access: RegistryAccess) {
    this.#image = image;
    this.#access = access;
  }

  /** An earlier answer is checked with a HEAD, which Docker Hub does not count as a pull. */
  async entrypoint(architecture: string, earlier?: ImageAnswer): Promise<ImageAnswer> {
    const named = `manifests/${this.#image.reference}`;
    if (earlier?.digest) {
      const head = await this.#ask(named, 'HEAD');
      head.body.destroy();
      if (head.headers['docker-content-digest']?.[0] === earlier.digest) return earlier;
    }
    const first = await this.#ask(named);
    let manifest = await readObject(this.#host, first);
    if (Array.isArray(manifest.manifests)) {
      const variant: unknown = manifest.manifests.find((entry) => isFor(entry, architecture));
      if (!variant) throw new Error(`the image is not built for linux/${architecture}`);
      manifest = await readObject(this.#host, await this.#ask(`manifests/${digestOf(variant)}`));
    }
    const { config } = await readObject(this.#host, await this.#ask(`blobs/${digestOf(manifest.config)}`));
    const { Entrypoint, Cmd } = isRecord(config) ? config : {};
    return {
      entrypoint: stringsOf(Entrypoint),
      cmd: stringsOf(Cmd),
      digest: first.headers['docker-content-digest']?.[0],
    };
  }

  get #host(): string {
    return this.#image.registry === dockerHub ? 'registry-1.docker.io' : this.#image.registry;
  }

  async #ask(path: string, method = 'GET'): Promise<HttpResponse> {
    const ask = (): Promise<HttpResponse> =>
      this.#send(
        new URL(`${this.#scheme}://${this.#host}/v2/${this.#image.repository}/${path}`),
        this.#authorization,
        method,
      );
    const response = await ask().catch((error: unknown) => {
      const lacksTls = error instanceof NetworkError && /^(EPROTO|ERR_SSL_)/.test(error.code ?? '');
      if (!lacksTls || !privateHost.test(this.#host)) throw error;
      this.#scheme = 'http';
      return ask();
    });
    if (response.status !== 401 || this.#authorization) return response;
    response.body.destroy();
    this.#authorization = await this.#answer(response.headers['www-authenticate']?.join(', ') ?? '');
    return ask();
  }

  async #answer(challenge: string): Promise<Secret | undefined> {
    const { login } = this.#access;
    const basic = login && new Secret(`Basic ${login.reveal()}`);
    if (!/^bearer /i.test(challenge)) return basic;

    const parameter = (name: string): string | undefined =>
      new RegExp(`\\b${name}="([^"]*)"`, 'i').exec(challenge)?.[1];
    const url = URL.parse(parameter('realm') ?? '');
    if (!url || !['https:', `${this.#scheme}:`].includes(url.protocol))
      throw new Error("the registry's token service has no https address");
    const service = parameter('service');
    if (service) url.searchParams.set('service', service);
    url.searchParams.set('scope', `repository:${this.#image.repository}:pull`);
    const reply = await readObject(url.host, await this.#send(url, basic));
    const token = reply.token ?? reply.access_token;
    if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) throw new Error(`${url.host} gave no token`);
    return new Secret(`Bearer ${token}`);
  }

  /** The authorization is dropped when a registry redirects to another host, as they do for blobs. */
  #send(url: URL, authorization: Secret | undefined, method = 'GET'): Promise<HttpResponse> {
    const headers = { accept: manifestTypes, ...(authorization && { authorization: authorization.reveal() }) };
    return this.#access.send({ url, method, headers });
  }
}

export async function readObject(host: string, response: HttpResponse): Promise<Record<string, unknown>> {
  if (response.status >= 300) {
    response.body.destroy();
    throw new RegistryError(host, response.status);
  }
  const body = await readBody(response, largestReply);
  try {
    return { ...(JSON.parse(body.toString()) as object) };
  } catch {
    throw new Error(`${host} did not answer in JSON`);
  }
}

function isFor(entry: unknown, architecture: string): boolean {
  const platform = isRecord(entry) && isRecord(entry.platform) ? entry.platform : {};
  return platform.os === 'linux' && platform.architecture === architecture;
}

function digestOf(descriptor: unknown): string {
  const digest = isRecord(descriptor) ? descriptor.digest : undefined;
  if (typeof digest !== 'string' || !isDigest(digest))
    throw new Error('its manifest is not in the OCI or Docker 2 format');
  return digest;
}

function stringsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}
