import { apiVersion, decode } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { openTarget, type TargetOptions } from '../target.ts';
import type { Document } from './documents.ts';
import { findingsInFile, parseFile, Templates, type Finding, type LintOptions, type Source } from './findings.ts';

/** Reads from the cluster each template that no file holds, and then those that these refer to. It needs only `get`. */
export async function findingsWithCluster(
  sources: readonly Source[],
  options: TargetOptions & LintOptions,
): Promise<Finding[]> {
  const { client, namespace: usual } = await openTarget(options);
  const files = sources.map((source) => parseFile(source));
  const own = files.flatMap(({ documents }) => documents);
  const fetched: Document[] = [];
  const asked = new Set<string>();
  for (;;) {
    const wanted: { kind: string; name: string; namespace?: string }[] = [];
    const mayBeMissing: LintOptions['mayBeMissing'] = ({ name, clusterScope }, { resource }) => {
      const namespace = clusterScope ? undefined : (resource?.metadata.namespace ?? usual);
      if (!asked.has(`${namespace}/${name}`))
        wanted.push({ kind: `${clusterScope ? 'Cluster' : ''}WorkflowTemplate`, name, namespace });
      asked.add(`${namespace}/${name}`);
      return false;
    };
    const templates = new Templates([...fetched, ...own]);
    const lint = { portable: options.portable, mayBeMissing, advice: 'Neither the files nor the cluster have it.' };
    const findings = files.flatMap((file) => findingsInFile(file, templates, lint));
    if (wanted.length === 0) return findings;
    for (const { kind, ...ref } of wanted) {
      const found = await unlessNotFound(
        client.get(ref.namespace ? resources.workflowTemplates : resources.clusterWorkflowTemplates, ref),
      );
      const text = JSON.stringify({ ...found, apiVersion, kind });
      if (found) fetched.push(...parseFile({ file: 'the cluster', text }, decode).documents);
    }
  }
}
