// A witness that owes nothing to Tiphys. Each step calls it, is written down, and is held until its gate is open.
import { createServer } from 'node:http';
import { connect } from 'node:net';

const entries = [];
const gates = new Map();

function gate(name) {
  if (!gates.has(name)) gates.set(name, Promise.withResolvers());
  return gates.get(name);
}

/** No test can reach this server while the API server is down, so it opens that gate by itself. */
function openWhenApiIsDown(name) {
  const socket = connect(Number(process.env.KUBERNETES_SERVICE_PORT), process.env.KUBERNETES_SERVICE_HOST);
  socket.on('error', () => gate(name).resolve());
  socket.on('connect', () => {
    socket.destroy();
    setTimeout(openWhenApiIsDown, 200, name);
  });
}

createServer((request, response) => {
  const [, action, name, step] = request.url.split('/');
  if (action === 'open') gate(name).resolve();
  if (action === 'open-when-api-is-down') openWhenApiIsDown(name);
  if (action !== 'pass') {
    response.end(JSON.stringify(entries));
    return;
  }

  entries.push({ step, event: 'arrived' });
  void gate(name).promise.then(() => {
    entries.push({ step, event: 'passed' });
    response.end(step);
  });
}).listen(8080);

gate('open').resolve();
process.on('SIGTERM', () => process.exit());
