import type { Agents } from '@tiphys/net/agents';
import { readBody, send } from '@tiphys/net/http';
import type { CustomFetch } from 'openid-client';

const largestAnswer = 1024 * 1024;

/** Our HTTP client in the shape that openid-client takes. Its bodies are forms, and it follows no redirect of a POST. */
export function fetchThrough(agents: Agents): CustomFetch {
  return async (url, { method, headers, body, signal }) => {
    const form = body instanceof URLSearchParams ? Buffer.from(body.toString()) : undefined;
    const redirects = method === 'GET' ? undefined : [];
    const answer = await send({ url: new URL(url), method, headers, body: form, agents, redirects, signal });
    const bytes = await readBody(answer, largestAnswer);
    return new Response(bytes.length > 0 ? bytes : null, {
      status: answer.status,
      headers: Object.entries(answer.headers).map(([name, values = []]): [string, string] => [name, values.join(', ')]),
    });
  };
}
