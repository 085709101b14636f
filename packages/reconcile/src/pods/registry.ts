import { isRecord, Secret } from '@tiphys/core';
import type { ImageEntrypoint } from '@tiphys/engine';
import { dockerHub, isDigest, type ImageName } from './image-name.ts';

const manifestTypes = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
].join(', ');
const largestReply = 4 * 1024 * 1024;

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
  fetch: typeof fetch;
  signal: AbortSignal;
  /** Base64 of `user:password`. */
  login?: Secret;
}

/** Reads one image from an OCI registry, under one login. Nothing of a reply's body goes into an error. */
export class RegistrySession {
  readonly #image: ImageName;
  readonly #access: RegistryAccess;
  #authorization: Secret | undefined;

  constructor(image: ImageName, access: RegistryAccess) {
    this.#image = image;
    this.#access = access;
  }

  async entrypoint(architecture: string): Promise<ImageEntrypoint> {
    let manifest = await this.#read(`manifests/${this.#image.reference}`);
    if (Array.isArray(manifest.manifests)) {
      const variant: unknown = manifest.manifests.find((entry) => isFor(entry, architecture));
      if (!variant) throw new Error(`the image is not built for linux/${architecture}`);
      manifest = await this.#read(`manifests/${digestOf(variant)}`);
    }
    const { config } = await this.#read(`blobs/${digestOf(manifest.config)}`);
    const { Entrypoint, Cmd } = isRecord(config) ? config : {};
    return { entrypoint: stringsOf(Entrypoint), cmd: stringsOf(Cmd) };
  }

  async #read(path: string): Promise<Record<string, unknown>> {
    const { registry, repository } = this.#image;
    const url = new URL(
      `https://${registry === dockerHub ? 'registry-1.docker.io' : registry}/v2/${repository}/${path}`,
    );
    let response = await this.#get(url, this.#authorization);
    if (response.status === 401 && !this.#authorization) {
      await response.body?.cancel();
      this.#authorization = await this.#answer(response.headers.get('www-authenticate') ?? '');
      response = await this.#get(url, this.#authorization);
    }
    return readObject(url, response);
  }

  async #answer(challenge: string): Promise<Secret | undefined> {
    const { login } = this.#access;
    const basic = login && new Secret(`Basic ${login.reveal()}`);
    if (!/^bearer /i.test(challenge)) return basic;

    const parameter = (name: string): string | undefined =>
      new RegExp(`\\b${name}="([^"]*)"`, 'i').exec(challenge)?.[1];
    const url = URL.parse(parameter('realm') ?? '');
    if (url?.protocol !== 'https:') throw new Error("the registry's token service has no https address");
    const service = parameter('service');
    if (service) url.searchParams.set('service', service);
    url.searchParams.set('scope', `repository:${this.#image.repository}:pull`);
    const reply = await readObject(url, await this.#get(url, basic));
    const token = reply.token ?? reply.access_token;
    if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) throw new Error(`${url.host} gave no token`);
    return new Secret(`Bearer ${token}`);
  }

  /** fetch drops the authorization when a registry redirects to another host, as they do for blobs. */
  #get(url: URL, authorization: Secret | undefined): Promise<Response> {
    const { fetch, signal } = this.#access;
    const headers = { accept: manifestTypes, ...(authorization && { authorization: authorization.reveal() }) };
    return fetch(url, { headers, signal });
  }
}

async function readObject({ host }: URL, response: Response): Promise<Record<string, unknown>> {
  if (!response.ok) {
    await response.body?.cancel();
    throw new RegistryError(host, response.status);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > largestReply) throw new Error(`${host} sent more than 4 MiB`);
    chunks.push(chunk);
  }
  try {
    return { ...(JSON.parse(Buffer.concat(chunks).toString()) as object) };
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
