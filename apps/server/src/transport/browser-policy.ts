import type { onRequestAsyncHookHandler } from 'fastify';

/** What browsers are told that they may do with the server's responses. */
export interface BrowserPolicy {
  secure?: boolean;
  hsts?: boolean;
  /** Empty lets any page frame the UI. */
  xFrameOptions?: string;
  accessControlAllowOrigin?: string;
}

/** A hook that adds the policy's headers to every response, and answers CORS preflights. */
export function browserPolicyHook(policy: BrowserPolicy): onRequestAsyncHookHandler {
  const { secure, hsts, xFrameOptions = 'DENY', accessControlAllowOrigin: origin } = policy;
  const headers = {
    ...(secure && hsts && { 'Strict-Transport-Security': 'max-age=31536000' }),
    ...(xFrameOptions && { 'X-Frame-Options': xFrameOptions }),
    // Without Allow-Credentials, so that another origin must send a token and cannot ride on the user's cookie.
    ...(origin && { 'Access-Control-Allow-Origin': origin }),
  };
  const preflight = {
    'Access-Control-Allow-Methods': 'GET, POST, PUT, DELETE, OPTIONS',
    'Access-Control-Allow-Headers': 'Authorization, Content-Type',
  };
  return async (request, reply) => {
    reply.headers(headers);
    if (origin && request.method === 'OPTIONS') await reply.code(204).headers(preflight).send();
  };
}
