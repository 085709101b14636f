import { isIP } from 'node:net';
import type { Readable } from 'node:stream';
import type { ArtifactLocation } from '@tiphys/core';
import { createAgents, type Agents } from '@tiphys/net/agents';
import { readBody, send } from '@tiphys/net/http';
import OSS from 'ali-oss';
import { requireOwnIdentity } from '../guard.ts';
import type { DriverContext } from '../store.ts';
import { parseHttpUrl } from './http-url.ts';

export type OssLocation = NonNullable<ArtifactLocation['oss']>;
type Keys = Pick<OSS.Options, 'accessKeyId' | 'accessKeySecret' | 'stsToken'>;

const largestAnswer = 16 * 1024 * 1024;

/** Gives a client for each call, with current credentials, whose request the signal ends. */
export async function ossClients(
  location: OssLocation,
  context: DriverContext,
): Promise<(signal: AbortSignal) => Promise<OSS>> {
  const settings = {
    ...addressingOf(location.endpoint ?? ''),
    bucket: location.bucket,
    // Without it the SDK prints advice on renewing a token.
    refreshSTSTokenInterval: 1,
  };
  const keys = await keysOf(location, context);
  const agents = createAgents();
  return async (signal) =>
    new OSS({ ...settings, ...(await keys()), urllib: transport(agents, signal) } as OSS.Options);
}

/** As in Go's SDK, an address takes the bucket in the path, and a private host has no TLS unless it says so. */
export function addressingOf(endpoint: string): {
  endpoint: string;
  sldEnable: boolean;
  region?: string;
  authorizationV4?: boolean;
} {
  const scheme = /\.aliyuncs\.com\/?$/.test(endpoint) ? 'https' : 'http';
  const { origin, hostname } = parseHttpUrl(
    endpoint.includes('://') ? endpoint : `${scheme}://${endpoint}`,
    'endpoint',
  );
  // New buckets take only signatures of version 4, which name the region.
  const region = /^(oss-[a-z]{2}-[a-z\d-]+?)(?:-internal)?\.aliyuncs\.com$/.exec(hostname)?.[1];
  return { endpoint: origin, sldEnable: isIP(hostname) !== 0, ...(region && { region, authorizationV4: true }) };
}

async function keysOf(location: OssLocation, context: DriverContext): Promise<() => Promise<Keys>> {
  const { credentials } = context;
  if (location.useSDKCreds) {
    requireOwnIdentity(context);
    const chain = (await import('./oss-identity.ts')).DefaultCredentialsProvider.builder().build();
    return async () => {
      const { accessKeyId, accessKeySecret, securityToken } = await chain.getCredentials();
      return { accessKeyId, accessKeySecret, stsToken: securityToken && credentials.hide(securityToken) };
    };
  }
  const accessKeyId = await credentials.read(location.accessKeySecret);
  const accessKeySecret = await credentials.read(location.secretKeySecret);
  if (!accessKeyId || !accessKeySecret) {
    throw new Error('accessKeySecret and secretKeySecret must both have a value. Give both, or set useSDKCreds.');
  }
  const stsToken = location.securityToken && credentials.hide(location.securityToken);
  return async () => ({ accessKeyId, accessKeySecret, stsToken });
}

interface SdkRequest {
  method: string;
  headers: Record<string, string | number | null>;
  content?: Buffer | string;
  stream?: Readable;
  /** The answer is wanted as a stream. */
  customResponse?: boolean;
}

/** Our HTTP client in the shape of the SDK's own, which cannot be cancelled. */
function transport(
  agents: Agents,
  signal: AbortSignal,
): { request(url: string, request: SdkRequest): Promise<object> } {
  return {
    async request(url, { method, headers: { host: _host, ...given }, content, stream, customResponse }) {
      const answer = await send({
        url: new URL(url),
        method,
        headers: Object.fromEntries(
          Object.entries(given).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]])),
        ),
        body: stream ? () => stream : typeof content === 'string' ? Buffer.from(content) : content,
        redirects: [],
        agents,
        signal,
      });
      const { status } = answer;
      const headers = Object.fromEntries(Object.entries(answer.headers).map(([name, values]) => [name, values?.[0]]));
      if (customResponse && status === 200) return { status, headers, res: answer.body };
      const data = await readBody(answer, largestAnswer);
      return { status, headers, data, res: customResponse ? undefined : { status, headers, data } };
    },
  };
}
