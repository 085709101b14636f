import { isIP } from 'node:net';

const loopback = ['localhost', '127.0.0.0/8', '[::1]'];

/**
 * The proxy variables, rewritten so that Node reads them as Go does, since they were set for programs in Go. A proxy
 * needs no scheme, and loopback is never proxied. `NO_PROXY` may have CIDR blocks, and a domain covers its subdomains.
 */
export function proxyEnvOf(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const read = (name: string): string => (env[name] || env[name.toLowerCase()] || '').trim();
  const proxy = (name: string): string | undefined => read(name).replace(/^(?!\w+:\/\/|$)/, 'http://') || undefined;
  const direct = [...read('NO_PROXY').split(/[\s,]+/), ...loopback].filter(Boolean).flatMap(patternsFor);
  return { HTTP_PROXY: proxy('HTTP_PROXY'), HTTPS_PROXY: proxy('HTTPS_PROXY'), NO_PROXY: direct.join(',') };
}

function patternsFor(entry: string): string[] {
  const [address = '', bits] = entry.split('/');
  if (bits !== undefined && isIP(address) === 4) return [rangeOf(address, Number(bits))];
  return /^\w/.test(entry) && !isIP(address) ? [entry, `.${entry}`] : [entry];
}

function rangeOf(address: string, bits: number): string {
  const size = 2 ** (32 - bits);
  const number = Buffer.from(address.split('.').map(Number)).readUInt32BE();
  const first = number - (number % size);
  return [first, first + size - 1]
    .map((end) => [24, 16, 8, 0].map((shift) => (end >>> shift) & 255).join('.'))
    .join('-');
}
