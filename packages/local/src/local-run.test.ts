import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { readYaml } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { Mocks, openRuntime } from './index.ts';
import { HostRuntime } from './runtimes/host.ts';
import { runSpec, stepCases } from './testing/run.ts';

const host = await openRuntime('host');
const unconfined = new HostRuntime({ whyNot: 'the system does not allow it' });
const one = (template) => ({ templates: [Object.assign(readYaml(template), { name: 'main' })] });
const shell = (script, more = '') => one(`{ container: { command: [sh, -c, ${JSON.stringify(script)}] }, ${more} }`);

describe.runIf(process.platform === 'linux')('confined', () => {
  test.concurrent.for(stepCases)('$name', async ({ spec, phase = 'Succeeded', nodes = {}, log = [] }) => {
    const ran = await runSpec(spec, host);
    expect(ran).toMatchObject({ phase, nodes, left: [] });
    expect(ran.log.filter((line) => log.includes(line))).toEqual(log);
  });

  test("a step changes none of the machine's files, sees none of the user's variables, and leaves no process", async () => {
    process.env.TIPHYS_TEST_LEAK = 'leaked';
    const marker = `/tmp/tiphys-local-${process.pid}`;
    const ran = await runSpec(
      shell(`touch ${marker} ~/file; touch /etc/tiphys-local 2>&-; echo $? "$TIPHYS_TEST_LEAK"; setsid sleep 600 &`),
      host,
    );
    expect(ran).toMatchObject({ phase: 'Succeeded', log: ['1 '] });
    expect(existsSync(marker)).toBe(false);
  });

  test("an output is never the machine's own file", async () => {
    const outputs =
      'outputs: { parameters: [{ name: a, valueFrom: { path: /etc/passwd, default: none } }, { name: b, valueFrom: { path: /tmp/b, default: none } }] }';
    const ran = await runSpec(shell(`ln -s ${import.meta.filename} /tmp/b`, outputs), host);
    expect(ran.nodes.case.outputs.parameters.map(({ value }) => value)).toEqual(['none', 'none']);
  });

  test('an input does not follow a link out of its volume', async () => {
    const mounts = 'volumeMounts: [{ name: work, mountPath: /work }]';
    const spec = readYaml(`
      volumeClaimTemplates: [{ metadata: { name: work } }]
      templates:
        - { name: main, steps: [[{ name: link, template: link }], [{ name: load, template: load }]] }
        - { name: link, container: { command: [ln, -s, /tmp, /work/out], ${mounts} } }
        - name: load
          inputs: { artifacts: [{ name: a, path: /work/out/tiphys-a, raw: { data: a } }] }
          container: { command: ['true'], ${mounts} }`);
    expect((await runSpec(spec, host)).nodes.load.message).toContain('leads out of its volume');
  });
});

test('unconfined, relative paths and scripts work, and an absolute path is refused with the cause', async () => {
  const template = (path: string) =>
    one(`
      inputs: { artifacts: [{ name: a, path: in/a, raw: { data: text } }] }
      script: { command: [sh], source: "cat in/a > out; sleep 600 &" }
      outputs: { parameters: [{ name: p, valueFrom: { path: ${path} } }] }`);
  expect((await runSpec(template('out'), unconfined)).nodes.case.outputs.parameters[0].value).toBe('text');
  await expect(runSpec(template('/tmp/out'), unconfined)).rejects.toThrow(
    /declares \/tmp\/out.*since the system does not allow it/,
  );
  expect(unconfined.description).toContain('not confined');
});

test('an HTTP step gets its Secret from the files, and HTTP and TCP probes are asked', async () => {
  await using server = createServer((request, response) =>
    response.end(`${request.url} ${String(request.headers['x-token'])}`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const spec = readYaml(`
    templates:
      - { name: main, steps: [[{ name: serve, template: serve }], [{ name: call, template: call }]] }
      - name: serve
        daemon: true
        container:
          command: [sleep, '600']
          ports: [{ name: web, containerPort: ${port} }]
          startupProbe: { tcpSocket: { port: ${port} }, timeoutSeconds: 30 }
          readinessProbe: { httpGet: { port: web }, timeoutSeconds: 30 }
      - name: call
        http:
          url: http://127.0.0.1:${port}/a
          headers: [{ name: X-Token, valueFrom: { secretKeyRef: { name: login, key: token } } }]`);
  expect((await runSpec(spec, host)).nodes.call).toMatchObject({
    phase: 'Succeeded',
    outputs: { result: '/a hunter2-token' },
  });
});

const mounting = (volume) =>
  `{ container: { command: [a], volumeMounts: [{ name: v, mountPath: v }] }, volumes: [{ name: v, ${volume} }] }`;
const setting = (field) => `{ container: { command: [a], ${field} } }`;

test.for([
  ['{ resource: { action: get, manifest: "kind: Pod" } }', 'a resource template needs a cluster'],
  ['{ plugin: { hello: {} } }', 'a plugin template needs a cluster'],
  ['{ container: { image: whale } }', 'the entrypoint of the image whale is unknown'],
  [mounting('hostPath: { path: / }'), 'the hostPath volume "v" needs a cluster'],
  [mounting('persistentVolumeClaim: { claimName: data }'), 'the claim "data" is in none of the files'],
  [mounting('projected: { sources: [{ serviceAccountToken: { path: t } }] }'), 'a volume with a serviceAccountToken'],
  [mounting('secret: { secretName: other }'), 'the Secret "other" is in none of the files'],
  [setting('env: [{ name: A, valueFrom: { configMapKeyRef: { name: settings, key: size } } }]'), 'has no key "size"'],
  [
    setting('env: [{ name: A, valueFrom: { resourceFieldRef: { resource: limits.cpu } } }]'),
    'resourceFieldRef needs a cluster',
  ],
  [setting('securityContext: { privileged: true }'), 'securityContext.privileged needs a cluster'],
  ['{ steps: [[{ name: a, templateRef: { name: library, template: b } }]] }', 'the template library is in none'],
])('%s is refused before anything runs', async ([template, cause]) => {
  await expect(runSpec(one(template), host)).rejects.toThrow(cause);
});

describe('a mock', () => {
  const spec = readYaml(`
    templates:
      - name: main
        steps:
          - - { name: deploy, template: deploy }
          - - { name: tell, inline: { container: { command: [echo, '{{steps.deploy.outputs.parameters.url}}'] } } }
      - name: deploy
        resource: { action: create, manifest: 'kind: Service' }
        outputs: { parameters: [{ name: url, valueFrom: { jsonPath: '{.url}' } }] }`);

  test.for([
    [{ output: ['deploy.url=here'] }, { phase: 'Succeeded', log: ['here'] }],
    [{ fail: ['deploy'] }, { phase: 'Failed', log: [] }],
  ])('%j stands in for a step that needs a cluster', async ([texts, expected]) => {
    expect(await runSpec(spec, host, new Mocks(texts))).toMatchObject(expected);
  });

  test.for([
    [{ mock: ['deploy'] }, 'it needs --output deploy.url=VALUE'],
    [{ mock: ['deplo'] }, 'no step has that name. Did you mean "deploy"?'],
    [{ output: ['deploy.uri=a'] }, 'the step has no output "uri"'],
  ])('%j is refused', async ([texts, cause]) => {
    await expect(runSpec(spec, host, new Mocks(texts))).rejects.toThrow(cause);
  });
});
