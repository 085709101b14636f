import { join } from 'node:path';
import { capture, program } from '@tiphys/scripts';

export const deployFolder = join(import.meta.dirname, '..');

/** The chart's values that each kustomize overlay stands for. */
export const overlayValues = {
  cluster: { controller: { uninstaller: 'cronJob' } },
  namespace: { controller: { uninstaller: 'cronJob' }, namespaced: true, installCRDs: false },
};

/** For each overlay, the files that are rendered for it and their templates. Those in `base` serve both. */
const templatesByFile = {
  cluster: {
    'base/controller/account.yaml': 'controller/account.yaml',
    'base/controller/configmap.yaml': 'configmap.yaml',
    'base/controller/deployment.yaml': 'controller/deployment.yaml',
    'base/controller/uninstaller.yaml': 'controller/uninstaller.yaml',
    'base/server/account.yaml': 'server/account.yaml',
    'base/server/deployment.yaml': 'server/deployment.yaml',
    'base/server/service.yaml': 'server/service.yaml',
    'overlays/cluster/controller/access.yaml': 'controller/access.yaml',
    'overlays/cluster/server/access.yaml': 'server/access.yaml',
    'overlays/cluster/user-roles.yaml': 'user-roles.yaml',
  },
  namespace: {
    'overlays/namespace/controller/access.yaml': 'controller/access.yaml',
    'overlays/namespace/server/access.yaml': 'server/access.yaml',
  },
};

/** The chart as YAML documents, for the namespace `argo`. No cluster is asked. */
export async function renderChart(values: object): Promise<string> {
  const args = ['template', 'tiphys', join(deployFolder, 'chart'), '--namespace=argo', '--values=-'];
  return capture(await program('helm'), args, { input: JSON.stringify(values) });
}

/** The manifests that the overlays take from the chart, by their paths in `deployFolder`. */
export async function manifestFiles(): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const overlay of ['cluster', 'namespace'] as const) {
    const documents = (await renderChart(overlayValues[overlay])).split(/^---\n/m);
    for (const [file, template] of Object.entries(templatesByFile[overlay])) {
      const source = `# Source: tiphys/templates/${template}\n`;
      const own = documents.filter((text) => text.startsWith(source)).map((text) => text.slice(source.length).trim());
      const header = `# Generated from chart/templates/${template} by \`npm run generate\`.`;
      files[file] = `${header}\n${own.join('\n---\n')}\n`;
    }
  }
  return files;
}
