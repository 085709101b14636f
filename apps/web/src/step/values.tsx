import type { Artifact, Outputs, Workflow } from '@tiphys/core';
import { Download, Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { route } from '../api/client.ts';
import { isArchived } from '../shell/paths.ts';
import { Facts, type Fact } from '../ui/layout.tsx';

interface ValuesProps {
  title: string;
  values: Outputs | undefined;
  workflow: Workflow;
  /** The server gives out the artifacts of a node only. */
  nodeId?: string;
  side?: 'inputs' | 'outputs';
}

export function Values({ title, values = {}, workflow, nodeId, side }: ValuesProps): ReactNode {
  const { namespace, name, uid } = workflow.metadata;
  const owner = isArchived(workflow) ? route`archived-workflows/${uid}` : route`workflows/${name}`;
  const folder = nodeId && `${route`artifact-files/${namespace}`}/${owner}/${route`${nodeId}/${side}`}`;
  const facts: Fact[] = [
    ...(values.parameters ?? []).map((parameter): Fact => [parameter.name, parameter.value ?? <i>not set</i>]),
    ['result', values.result],
    ['exit code', values.exitCode],
    ...(values.artifacts ?? []).map((artifact): Fact => [artifact.name, linksTo(artifact, folder)]),
  ];
  return <Facts title={title} of={facts} isData />;
}

function linksTo(artifact: Artifact, folder: string | undefined): ReactNode {
  const { name, deleted, http, git, plugin, s3, gcs, azure, artifactory, raw } = artifact;
  if (deleted) return <i>deleted by artifact GC</i>;
  if (raw) return raw.data;
  if (http ?? git ?? plugin) return http?.url ?? git?.repo ?? plugin?.key;
  const key = s3?.key ?? gcs?.key ?? azure?.blob ?? artifactory?.url;
  if (key === undefined) return <i>not stored</i>;
  if (!folder) return key;
  const path = `${folder}/${encodeURIComponent(name)}`;
  return (
    <span className="artifact">
      <a href={path} download aria-label={`Download ${name}`} title={key}>
        <Download /> {key.split('/').findLast(Boolean)}
      </a>
      {!key.endsWith('.tgz') && (
        <a href={path} target="_blank" aria-label={`Open ${name}`}>
          <Eye /> open
        </a>
      )}
    </span>
  );
}
