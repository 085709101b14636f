import { busyboxLayer, layerOf, skeletonLayer } from '@tiphys/images';
import { expect, test } from 'vitest';
import { cluster, nodeOf, outputOf, useSandbox } from '../support/index.ts';
import { restricted } from '../support/specs.ts';
import { bucket, keyOfOutput, openKey, storedText } from './store.ts';
import { endOf, fromFile, receiving, sequence, sh, single } from './templates.ts';

const ns = useSandbox('artifacts');
const none = { none: {} };
const work = { volumes: [{ name: 'work', emptyDir: {} }] };
const mountsWork = { volumeMounts: [{ name: 'work', mountPath: '/work' }] };

test('files and folders pass between steps in every form', async () => {
  const make = `for d in /tree /work/tree; do
      mkdir -p $d/sub; echo top >$d/top; echo deep >$d/sub/deep; ln -s top $d/link
    done
    mkdir -m 700 /work/tree/hollow; chmod 755 /work/tree/top; chmod 600 /work/tree/sub/deep
    chmod 600 /tree/top; echo file >/file; echo private >/work/private; chmod 600 /work/private`;
  const show = `cat /in/tar/link /in/zip/sub/deep /work/plain/sub/deep /bin/file /work/private /in/part /in/by-key
    stat -c %a /in/tar/top /bin/file /in/zip/sub/deep; [ ! -e /in/optional ]
    cd /work/plain; readlink link; stat -c %a hollow top sub/deep /in/part`;
  const next = receiving(
    { from: 'make.tar', path: '/in/tar' },
    { from: 'make.zip', path: '/in/zip', archive: { zip: {} }, mode: 0o750, recurseMode: true },
    { from: 'make.plain', path: '/work/plain' },
    { from: 'make.file', path: '/bin/file', mode: 0o755 },
    { from: 'make.private', path: '/work/private' },
    { from: 'make.plain', subPath: 'sub/deep', path: '/in/part' },
    { from: 'make.optional', path: '/in/optional', optional: true },
  );
  const key = `${ns.name}/chosen-key`;
  const workflow = await ns.run(
    sequence(
      {
        make: {
          container: sh(make, mountsWork),
          outputs: {
            artifacts: [
              { name: 'tar', path: '/tree' },
              { name: 'zip', path: '/work/tree', archive: { zip: {} } },
              { name: 'plain', path: '/work/tree', archive: none },
              { name: 'file', path: '/file', s3: { key } },
              { name: 'private', path: '/work/private' },
              { name: 'optional', path: '/nothing', optional: true },
            ],
          },
        },
        show: {
          ...next,
          inputs: { artifacts: [...next.inputs.artifacts, { name: 'by-key', path: '/in/by-key', s3: { key } }] },
          container: sh(show, mountsWork),
        },
      },
      work,
    ),
  );
  expect(await ns.logs(workflow, 'show')).toBe(
    'top\ndeep\ndeep\nfile\nprivate\ndeep\nfile\n600\n755\n750\ntop\n700\n755\n600\n600\n',
  );
  const { name } = (await ns.podOf(workflow, 'make')).metadata;
  expect(keyOfOutput(workflow, 'make', 'tar')).toBe(
    `${ns.name}/${workflow.metadata.name}/${workflow.metadata.uid}/${name}/tar.tgz`,
  );
});

test('a failed step keeps its outputs and its log, in the repository that the workflow names', async () => {
  const repository = { archiveLogs: true, s3: { ...bucket, keyFormat: '{{workflow.namespace}}/own/{{pod.name}}' } };
  await ns.apply({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'repos' },
    data: { own: JSON.stringify(repository) },
  });
  const template = {
    container: sh('echo out; sleep 0.2; echo err >&2; echo half >/half; exit 3'),
    outputs: {
      parameters: [fromFile('never', '/never'), fromFile('half', '/half')],
      artifacts: [{ name: 'half', path: '/half', archive: none }],
    },
  };
  const workflow = await ns.run(single(template, { artifactRepositoryRef: { configMap: 'repos', key: 'own' } }));
  expect(endOf(workflow)).toBe('Failed: main: Error (exit code 3)');
  expect([outputOf(workflow, 'WF', 'half'), nodeOf(workflow, 'WF').outputs.exitCode]).toEqual(['half', '3']);
  expect(keyOfOutput(workflow, 'WF', 'main-logs')).toBe(`${ns.name}/own/${workflow.metadata.name}/main.log`);
  expect(await storedText(workflow, 'WF', 'half')).toBe('half\n');
  expect(await storedText(workflow, 'WF', 'main-logs')).toBe('out\nerr\n');
});

test("a retried step's folder holds nothing of the attempt that failed", async () => {
  const s3 = { key: `${ns.name}/retried` };
  const template = {
    retryStrategy: { limit: 1 },
    container: sh('mkdir /d; touch /d/attempt-{{retries}}; [ {{retries}} = 1 ]'),
    outputs: { artifacts: [{ name: 'out', path: '/d', archive: none, s3 }] },
  };
  await ns.run(single(template));
  expect(await (await openKey(s3.key)).list()).toEqual([`${s3.key}/attempt-1`]);
});

test('fromExpression chooses an artifact, and a data template lists what is stored', async () => {
  const folder = `${ns.name}/listed`;
  const workflow = await ns.run(
    sequence({
      make: {
        container: sh('mkdir /d; touch /d/a.pdf /d/b.txt; echo heads >/heads'),
        outputs: {
          artifacts: [
            { name: 'folder', path: '/d', archive: none, s3: { key: folder } },
            { name: 'heads', path: '/heads' },
          ],
        },
      },
      list: {
        data: {
          source: { artifactPaths: { name: 'all', s3: { key: folder } } },
          transformation: [
            { expression: 'filter(data, {# endsWith ".pdf"})' },
            { expression: 'map(data, {# + ".ok"})' },
          ],
        },
      },
      'list-bucket': {
        data: {
          source: { artifactPaths: { name: 'all', s3: { bucket: 'my-bucket' } } },
          transformation: [{ expression: `filter(data, {# == "${folder}/a.pdf"})` }],
        },
      },
      show: {
        arguments: {
          artifacts: [
            {
              name: 'in',
              fromExpression: '1 < 2 ? steps.make.outputs.artifacts.heads : steps.make.outputs.artifacts.folder',
            },
          ],
        },
        inputs: { artifacts: [{ name: 'in', path: '/in' }] },
        container: sh('cat /in'),
      },
    }),
  );
  expect(nodeOf(workflow, 'list').outputs.result).toBe(`["${folder}/a.pdf.ok"]`);
  expect(nodeOf(workflow, 'list-bucket').outputs.result).toBe(`["${folder}/a.pdf"]`);
  expect(await ns.logs(workflow, 'show')).toBe('heads\n');
});

test('an image with no shell runs as its own user on a read-only root, with inputs and private outputs', async () => {
  const image = 'tiphys/no-shell:e2e';
  const noShell = await layerOf({ '/usr/bin/.wh.sh': { content: '' }, '/usr/bin/.wh.ash': { content: '' } });
  await cluster.loadImages([
    {
      name: image,
      layers: [await skeletonLayer(), await busyboxLayer(), noShell],
      user: '4321',
    },
  ]);
  const workflow = await ns.run(
    single(
      {
        inputs: {
          artifacts: [
            { name: 'in', path: '/given/in', mode: 0o600, raw: { data: 'private $(HOME)' } },
            { name: 'other', path: '/tmp/other', raw: { data: 'other' } },
          ],
        },
        container: {
          image,
          command: ['cp', '-p', '/given/in', '/work/out'],
          securityContext: { readOnlyRootFilesystem: true, runAsNonRoot: true, capabilities: { drop: ['ALL'] } },
          ...mountsWork,
        },
        sidecars: [{ name: 'proof', image, command: ['test', '!', '-e', '/bin/sh'] }],
        outputs: { parameters: [fromFile('out', '/work/out')] },
      },
      work,
    ),
  );
  expect([endOf(workflow), outputOf(workflow, 'WF', 'out')]).toEqual(['Succeeded', 'private $(HOME)']);
  expect(nodeOf(workflow, 'WF').failedPodRestarts).toBeUndefined();
});

test("the user's init container gets the inputs that it needs, and what it changes on a claim stays", async () => {
  const claim = {
    metadata: { name: 'work' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
  };
  const raw = (name, path) => ({ name, path, raw: { data: `${name}\n` } });
  const workflow = await ns.run(
    single(
      {
        inputs: { artifacts: [raw('one', '/work/one'), raw('two', '/two')] },
        initContainers: [
          { name: 'prepare', mirrorVolumeMounts: true, ...sh('cat /work/one /two >/work/new; mv /work/new /work/one') },
        ],
        container: sh('cat /work/one /two', mountsWork),
      },
      { volumeClaimTemplates: [claim] },
    ),
  );
  expect(await ns.logs(workflow, 'WF')).toBe('one\ntwo\ntwo\n');
});

test('an archive cannot write outside its target', async () => {
  const craft = `
import io, tarfile
with tarfile.open('/tmp/escape.tgz', 'w:gz') as archive:
    entry = tarfile.TarInfo('../../escaped')
    archive.addfile(entry, io.BytesIO())`;
  const workflow = await ns.run(
    sequence(
      {
        craft: {
          script: { image: 'python:alpine3.23', command: ['python3'], source: craft },
          outputs: {
            artifacts: [
              { name: 'escape', path: '/tmp/escape.tgz', archive: none, s3: { key: '{{workflow.name}}/escape.tgz' } },
            ],
          },
        },
        open: {
          arguments: { artifacts: [{ name: 'in', s3: { key: '{{workflow.name}}/escape.tgz' } }] },
          inputs: { artifacts: [{ name: 'in', path: '/work/in' }] },
          container: sh('true', mountsWork),
        },
      },
      work,
    ),
  );
  expect(endOf(workflow, 'open')).toMatch(/^Error: artifact in failed to load: .*\.\.\/\.\.\/escaped/);
});

test.each([
  { name: 'a user of its own', own: { runAsUser: 4321 } },
  { name: "another user than its pod's", own: { runAsUser: 4321 }, ofPod: { runAsUser: 2000 } },
  { name: 'the restricted level', own: restricted.securityContext },
])("a step with $name can change its inputs, in the image's file system and on a volume", async ({ own, ofPod }) => {
  const artifacts = ['/etc/given', '/work/given'].map((path, index) => ({
    name: `in-${index}`,
    path,
    raw: { data: 'a' },
  }));
  const script = 'for f in /etc/given /work/given; do echo b >>$f; cat $f; done';
  const container = sh(script, { securityContext: own, ...mountsWork });
  const workflow = await ns.run(single({ inputs: { artifacts }, container, securityContext: ofPod }, work));
  expect(await ns.logs(workflow, 'WF')).toBe('ab\nab\n');
});

test("a step that is not root can change what root's step left on a claim", async () => {
  const claim = {
    metadata: { name: 'work' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
  };
  const steps = {
    make: { container: sh('mkdir /work/d; echo a >/work/d/f', mountsWork) },
    change: {
      container: sh('echo b >>/work/d/f; touch /work/d/g', { securityContext: { runAsUser: 7 }, ...mountsWork }),
    },
  };
  expect(endOf(await ns.run(sequence(steps, { volumeClaimTemplates: [claim] })))).toBe('Succeeded');
});
