import type { Readable } from 'node:stream';
import { create as contentDisposition } from 'content-disposition';
import type { FastifyReply } from 'fastify';
import mime from 'mime';

/**
 * Anybody's step wrote what is served here, so a browser must run none of it and load nothing from elsewhere. Only a
 * page that keeps our origin asks for its own images and styles with the user's cookie.
 */
export function sandboxed(reply: FastifyReply, { keepsOrigin = false } = {}): FastifyReply {
  const sandbox = keepsOrigin ? 'sandbox allow-same-origin' : 'sandbox';
  return reply.headers({
    'Content-Security-Policy': `${sandbox}; base-uri 'none'; default-src 'none'; img-src 'self' data:; style-src 'self' 'unsafe-inline'`,
    'X-Frame-Options': 'SAMEORIGIN',
  });
}

export function sendFile(
  reply: FastifyReply,
  content: Readable,
  fileName: string,
  type: 'inline' | 'attachment',
): unknown {
  const contentType = mime.getType(fileName) ?? 'application/octet-stream';
  return reply
    .type(contentType.startsWith('text/') ? `${contentType}; charset=utf-8` : contentType)
    .header('Content-Disposition', contentDisposition(fileName, { type }))
    .send(content);
}
