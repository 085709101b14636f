// An executor plugin for tests. It takes the template keys in KEYS, and the template's `do` says how to answer.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const { KEYS, PORT, ORIGIN, KUBERNETES_SERVICE_HOST, KUBERNETES_SERVICE_PORT } = process.env;
const account = (file) => readFileSync(`/var/run/secrets/kubernetes.io/serviceaccount/${file}`, 'utf8');
const callsByTemplate = new Map();

function post(path, body) {
  const headers = { Authorization: `Bearer ${account('token')}`, 'Content-Type': 'application/json' };
  const url = `https://${KUBERNETES_SERVICE_HOST}:${KUBERNETES_SERVICE_PORT}${path}`;
  return fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
}

const succeeded = (message) => ({ node: { phase: 'Succeeded', message } });

const behaviours = {
  greet: ({ template }) => {
    const parameters = [{ name: 'greeting', value: `hello ${template.inputs.parameters?.[0].value}` }];
    return { node: { phase: 'Succeeded', message: ORIGIN, outputs: { parameters } } };
  },
  requeue: (_request, calls) =>
    calls < 3 ? { node: { phase: 'Running', message: 'busy' }, requeue: '300ms' } : succeeded(`call ${calls}`),
  unavailable: (_request, calls) => (calls < 2 ? 503 : succeeded(`call ${calls}`)),
  crash: () => 500,
  async whoami() {
    const review = await post('/apis/authentication.k8s.io/v1/selfsubjectreviews', { kind: 'SelfSubjectReview' });
    return succeeded(`${(await review.json()).status.userInfo.username} in ${account('namespace')} from ${ORIGIN}`);
  },
  // A ConfigMap remembers the first call, since a retry gets a new pod.
  async failOnce({ workflow: { metadata } }) {
    const { status } = await post(`/api/v1/namespaces/${metadata.namespace}/configmaps`, {
      metadata: { name: metadata.uid },
    });
    return status === 409 ? succeeded('second call') : { node: { phase: 'Failed', message: `first call: ${status}` } };
  },
};

async function answer(request) {
  if (request.headers.authorization !== `Bearer ${readFileSync('/var/run/argo/token', 'utf8')}`) return 403;
  const body = await json(request);
  const [[key, given]] = Object.entries(body.template.plugin);
  if (!KEYS.split(',').includes(key)) return {};
  const calls = (callsByTemplate.get(body.template.name) ?? 0) + 1;
  callsByTemplate.set(body.template.name, calls);
  return behaviours[given.do](body, calls);
}

process.on('SIGTERM', () => process.exit());
createServer((request, response) => {
  void answer(request).then((reply) =>
    typeof reply === 'number' ? response.writeHead(reply).end('no') : response.end(JSON.stringify(reply)),
  );
}).listen(Number(PORT));
