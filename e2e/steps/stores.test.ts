import { beforeAll, describe, expect, test } from 'vitest';
import { loadFolderPlugin } from '../support/folder-plugin.ts';
import { useSandbox } from '../support/index.ts';
import { installedImages } from '../support/images.ts';
import { endOf, receiving, sequence, sh, single } from './templates.ts';

const ns = useSandbox('stores');

test('http and git inputs come from daemon steps, by their addresses', async () => {
  const ready = (port) => ({ readinessProbe: { tcpSocket: { port }, periodSeconds: 1 } });
  // The executor's is the one image at hand that has git.
  const serveGit = `git init -q /tmp/repo; cd /tmp/repo; echo cloned >file; git add file
    git -c user.name=e2e -c user.email=e2e@example.invalid commit -qm first
    trap exit TERM; git daemon --export-all --base-path=/tmp & wait`;
  const workflow = await ns.run(
    sequence({
      web: {
        daemon: true,
        container: sh('echo served >/tmp/page; trap exit TERM; httpd -f -h /tmp & wait', ready(80)),
      },
      git: { daemon: true, container: sh(serveGit, { image: (await installedImages()).executor, ...ready(9418) }) },
      fetch: {
        arguments: {
          artifacts: [
            { name: 'page', http: { url: 'http://{{steps.web.ip}}/page' } },
            { name: 'repo', git: { repo: 'git://{{steps.git.ip}}/repo' } },
          ],
        },
        inputs: { artifacts: ['page', 'repo'].map((name) => ({ name, path: `/in/${name}` })) },
        container: sh('cat /in/page /in/repo/file'),
      },
    }),
  );
  expect([workflow.status.phase, endOf(workflow, 'web')]).toEqual(['Succeeded', 'Succeeded']);
  expect(await ns.logs(workflow, 'fetch')).toBe('served\ncloned\n');
});

describe('an artifact plugin', () => {
  beforeAll(loadFolderPlugin);

  const patch = (fields) => JSON.stringify({ containers: [{ name: 'artifact-plugin-folder', ...fields }] });
  const plugin = { name: 'folder', configuration: 'root: /store', key: 'kept.tgz' };

  test('saves and loads as a sidecar, also for an init container', async () => {
    const spec = {
      volumeClaimTemplates: [
        {
          metadata: { name: 'store' },
          spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
        },
      ],
      podSpecPatch: patch({ volumeMounts: [{ name: 'store', mountPath: '/store' }] }),
    };
    const unarchived = (name, path) => ({ name, path, archive: { none: {} }, plugin: { ...plugin, key: name } });
    const load = {
      ...receiving(
        { from: 'save.kept', path: '/in' },
        { from: 'save.folder', path: '/d' },
        { from: 'save.file', path: '/f' },
      ),
      container: sh('cat /in/file; readlink /d/link; stat -c %a /d/file /f'),
    };
    const workflow = await ns.run(
      sequence(
        {
          save: {
            container: sh('mkdir /d; echo plugged >/d/file; chmod 600 /d/file; ln -s file /d/link'),
            outputs: {
              artifacts: [
                { name: 'kept', path: '/d', plugin },
                unarchived('folder', '/d'),
                unarchived('file', '/d/file'),
              ],
            },
          },
          load,
          early: { ...load, initContainers: [{ name: 'first', mirrorVolumeMounts: true, ...sh('cat /in/file') }] },
        },
        spec,
      ),
    );
    expect(await ns.logs(workflow, 'load')).toBe('plugged\nfile\n600\n600\n');
    expect(await ns.logs(workflow, 'early', 'first')).toBe('plugged\n');
  });

  test('that crashes ends the step at once, with what it said', async () => {
    const template = { inputs: { artifacts: [{ name: 'in', path: '/in', plugin }] }, container: sh('true') };
    const podSpecPatch = patch({ command: ['node', '-e', 'console.log("no licence"); process.exit(2)'] });
    expect(endOf(await ns.run(single(template, { podSpecPatch })))).toMatch(
      /^Error: artifact-plugin-folder: .*no licence/,
    );
  });
});
