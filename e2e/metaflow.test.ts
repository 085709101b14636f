// What Metaflow makes of the flows in ./metaflow. It is linted and planned, and never run: its pods ask a cloud address.
import { cp, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture, program } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { cluster, tiphys, useSandbox } from './support/index.ts';

const ns = useSandbox('metaflow');

async function generate(flow, folder) {
  const env = {
    KUBECONFIG: cluster.kubeconfig,
    USERNAME: 'tester',
    METAFLOW_HOME: folder,
    METAFLOW_KUBERNETES_NAMESPACE: ns.name,
    METAFLOW_DEFAULT_DATASTORE: 's3',
    METAFLOW_DATASTORE_SYSROOT_S3: `s3://my-bucket/${ns.name}`,
    METAFLOW_S3_ENDPOINT_URL: `http://${await cluster.address('s3')}`,
    AWS_ACCESS_KEY_ID: 'admin',
    AWS_SECRET_ACCESS_KEY: 'password',
    AWS_DEFAULT_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  await cp(join(import.meta.dirname, 'metaflow', `${flow}.py`), join(folder, 'flow.py'));
  const args = ['flow.py', '--no-pylint', 'argo-workflows', 'create', '--only-json'];
  const file = join(folder, `${flow}.json`);
  await writeFile(file, await capture(await program('metaflow', 'python'), args, { cwd: folder, env }));
  return file;
}

test.for([
  { flow: 'branches', outputs: [], pods: 5 },
  { flow: 'loops', outputs: ['start.num-splits=[0,1]', 'row.num-splits=[0,1]'], pods: 11 },
  { flow: 'switches', outputs: ['start.switch-step=again', 'again-internal.switch-step=end'], pods: 4 },
  { flow: 'gang', outputs: ['start.num-splits=[0]', 'start.num-parallel=2', 'start.task-id-entropy=a'], pods: 3 },
])('the flow $flow passes lint, and is planned to its end', async ({ flow, outputs, pods }) => {
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-e2e-'));
  const file = await generate(flow, folder.path);
  expect(await tiphys(['lint', file])).not.toMatch(/error:|warning:/);
  await ns.kubectl(['create', '--dry-run=server', '-f', file]);
  const plan = await tiphys(['plan', file, ...outputs.map((output) => `--output=${output}`)]);
  expect(plan).toContain(`Would end as Succeeded, after ${pods} pods.`);
});
