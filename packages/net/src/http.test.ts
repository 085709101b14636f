import { expect, test } from 'vitest';
import { createAgents } from './agents.ts';
import { BodyTooLargeError, readBody, send } from './http.ts';
import { certificate, serve, serveBehindProxy } from './testing/index.ts';

const get = async (url, options?, more?) => {
  const response = await send({ url: new URL(url), agents: createAgents({ env: {}, ...options }), ...more });
  return String(await readBody(response, 100));
};

test('a request goes through HTTPS_PROXY, which needs no scheme', async () => {
  const { proxy } = await serveBehindProxy(['store.test'], ({ headers }, response) => response.end(headers.host));
  expect(await get('https://store.test', { env: { https_proxy: proxy.replace('http://', '') } })).toBe('store.test');
});

// Node decides as it connects, so a socket that is never opened tells.
test.each([
  ['example.test', 'api.example.test', 'direct'],
  ['example.test', 'example.test', 'direct'],
  ['example.test', 'counterexample.test', 'proxy'],
  ['.svc, 10.96.0.0/12', 'a.b.svc', 'direct'],
  ['.svc, 10.96.0.0/12', '10.111.255.255', 'direct'],
  ['.svc, 10.96.0.0/12', '10.112.0.0', 'proxy'],
  ['*', 'any.test', 'direct'],
  ['', 'localhost', 'direct'],
  ['', '127.1.2.3', 'direct'],
])('with NO_PROXY "%s", %s is reached by: %s', async (NO_PROXY, host, want) => {
  const proxy = await serve((_, response) => response.end('proxy'));
  const agents = createAgents({ env: { HTTP_PROXY: proxy.url, NO_PROXY } });
  const createConnection = agents.httpAgent.createConnection.bind(agents.httpAgent);
  agents.httpAgent.createConnection = function (options, done) {
    const config = this[Object.getOwnPropertySymbols(this).find(({ description }) => description === 'kProxyConfig')];
    if (!config.shouldUseProxy(options.host, options.port)) throw new Error('direct');
    return createConnection(options, done);
  };
  expect(await get(`http://${host}`, {}, { agents }).catch(({ message }) => message)).toBe(want);
});

test('an authority is trusted alone, or beside the usual ones', async () => {
  const [tls, other] = await Promise.all([certificate(), certificate()]);
  const { url } = await serve((_, response) => response.end('hello'), tls);
  await expect(get(url, { ca: other.cert })).rejects.toMatchObject({ name: 'NetworkError' });
  for (const trust of [{ ca: tls.cert }, { extraCa: tls.cert }, { insecure: true }])
    expect(await get(url, trust)).toBe('hello');
});

test('a redirect takes credentials to its own host alone, and sends a streamed body again', async () => {
  const elsewhere = await serve((_, response) => response.end());
  const { url, requests } = await serve(({ url: { pathname } }, response) =>
    response.writeHead(307, { location: pathname === '/' ? '/moved' : elsewhere.url }).end(),
  );
  const headers = { authorization: 'a', 'x-key': 'b', 'x-plain': 'c' };
  await get(url, {}, { method: 'PUT', headers, privateHeaders: ['X-Key'], body: () => [Buffer.from('content')] });
  const seen = [...requests, ...elsewhere.requests].map((request) => [
    Object.keys(headers).filter((name) => request.headers[name]).length,
    String(request.body),
  ]);
  expect(seen).toEqual([
    [3, 'content'],
    [3, 'content'],
    [1, 'content'],
  ]);
});

test('a silent server and a long body are given up on', async () => {
  const { url } = await serve(
    ({ url: { pathname } }, response) => pathname === '/long' && response.end('x'.repeat(101)),
  );
  await expect(get(url, {}, { silenceMs: 50 })).rejects.toMatchObject({
    code: 'ETIMEDOUT',
    message: 'no answer within 0.05 s',
  });
  await expect(get(`${url}/long`)).rejects.toBeInstanceOf(BodyTooLargeError);
});
