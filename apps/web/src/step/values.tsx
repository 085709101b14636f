import {
  isFanIn,
  keyOf,
  type Artifact,
  type NodeStatus,
  type Outputs,
  type Parameter,
  type Workflow,
} from '@tiphys/core';
import { Download, Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  findStored,
  isStored,
  storedArtifact,
  useMayOpen,
  type Side,
  type StoredArtifact,
} from '../artifacts/stored.ts';
import { sourceOf } from '../forms/parameters.ts';
import { useQuery, workflowPath } from '../shell/paths.ts';
import { Facts, type Fact } from '../ui/layout.tsx';

interface ValuesProps {
  title: string;
  values: Outputs | undefined;
  workflow: Workflow;
  /** Without these, the values are the workflow's own. */
  node?: NodeStatus;
  side?: Side;
}

export function Values({ title, values = {}, workflow, node, side }: ValuesProps): ReactNode {
  const { parameters = [], artifacts = [] } = values;
  // The server gives out the artifacts of a node only.
  const stored = artifacts.map((artifact) => {
    if (!isStored(artifact)) return undefined;
    return node && side ? storedArtifact(workflow, node, side, artifact) : findStored(workflow, artifact);
  });
  const mayOpen = useMayOpen(workflow, artifacts);
  const facts: Fact[] = [
    ...parameters.map((parameter): Fact => [parameter.name, valueOf(parameter)]),
    ['result', values.result],
    ['exit code', values.exitCode],
    ...artifacts.map((artifact, index): Fact => {
      const opened = mayOpen(artifact) && stored[index];
      return [artifact.name, opened ? <Links workflow={workflow} stored={opened} /> : placeOf(artifact)];
    }),
  ];
  return <Facts title={title} of={facts} isData />;
}

function valueOf(parameter: Parameter): ReactNode {
  const { value, valueFrom } = parameter;
  if (value !== undefined) return value;
  if (sourceOf(parameter)) return <i>from {sourceOf(parameter)}</i>;
  return valueFrom?.supplied ? <i>to be supplied</i> : (valueFrom?.default ?? <i>not set</i>);
}

function placeOf(artifact: Artifact): ReactNode {
  const { deleted, raw, http, git } = artifact;
  if (deleted) return <i>deleted by artifact GC</i>;
  if (isFanIn(artifact)) return <i>a folder, gathered from {keyOf(artifact)}</i>;
  return raw?.data ?? http?.url ?? git?.repo ?? keyOf(artifact) ?? <i>not stored</i>;
}

function Links({ workflow, stored }: { workflow: Workflow; stored: StoredArtifact }): ReactNode {
  const { id, nodeId, artifact, fileName, downloadPath } = stored;
  const [query] = useQuery();
  const tab = query.get('tab') === 'timeline' ? 'timeline' : 'workflow';
  return (
    <span className="artifact">
      <Link
        href={workflowPath(workflow, { tab, nodeId, panel: 'artifacts', artifact: id })}
        replace
        aria-label={`Open ${artifact.name}`}
      >
        <Eye /> {fileName}
      </Link>
      <a href={downloadPath} download aria-label={`Download ${artifact.name}`} title={keyOf(artifact)}>
        <Download /> download
      </a>
    </span>
  );
}
