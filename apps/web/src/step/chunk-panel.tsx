// The steps that a large workflow has in the database. They never change, so each is read once, when it is looked at.
import type { NodePage } from '@tiphys/api';
import { chunkOf, isChunk, runNumber, type NodeStatus, type Workflow } from '@tiphys/core';
import { useMemo, useState, type ComponentProps, type ReactNode } from 'react';
import { get, route } from '../api/client.ts';
import { once, useLast, useLive } from '../api/live.ts';
import { isGroup, nameOf, structureOf } from '../graph/structure.ts';
import { SearchBox } from '../ui/controls.tsx';
import { SidePanel } from '../ui/layout.tsx';
import { LongList } from '../ui/long-list.tsx';
import { PhaseIcon } from '../ui/phase.tsx';
import { ErrorNote } from '../ui/states.tsx';
import { StepLine } from './step-line.tsx';
import { StepPanel } from './step-panel.tsx';

const pageSize = 500;
const mostAttempts = 20;

function readPage({ metadata }: Workflow, query: Record<string, string>, signal: AbortSignal): Promise<NodePage> {
  const { namespace, name, uid = '' } = metadata;
  const parameters = new URLSearchParams({ ...query, uid }).toString();
  return get(`${route`api/v1/workflows/${namespace}/${name}/nodes`}?${parameters}`, signal);
}

interface ChunkPanelProps {
  workflow: Workflow;
  chunkNode: NodeStatus;
  search: string;
  onSearch: (text: string) => void;
  onChoose: (id: string | undefined) => void;
}

export function ChunkPanel({ workflow, chunkNode, search, onSearch, onChoose }: ChunkPanelProps): ReactNode {
  const chunk = chunkOf(chunkNode)?.key ?? '';
  const [wanted, setWanted] = useState(pageSize);
  const live = useLive<NodePage>(JSON.stringify([chunk, search, wanted]), async function* (signal) {
    let found: NodePage = { items: [], continue: '' };
    while (found.continue !== undefined && found.items.length < wanted) {
      const page = await readPage(
        workflow,
        { chunk, search, continue: found.continue, limit: String(pageSize) },
        signal,
      );
      yield (found = { ...page, items: [...found.items, ...page.items.filter((node) => !isGroup(node))] });
    }
  });
  const { items = [], continue: next } = useLast(live.value) ?? {};
  const isReading = live.error === undefined && (!live.value || (next !== undefined && items.length < wanted));
  // Steps of different calls share their display names.
  const outer = chunkNode.name.slice(0, chunkNode.name.lastIndexOf('('));
  const labelOf = (node: NodeStatus): string =>
    node.boundaryID === chunkNode.boundaryID ? nameOf(node) : node.name.slice(outer.lastIndexOf('.') + 1);
  return (
    <SidePanel title={nameOf(chunkNode)} icon={<PhaseIcon phase="Succeeded" />} onClose={() => onChoose(undefined)}>
      <div className="toolbar">
        <SearchBox label="Search the steps" value={search} onChange={onSearch} />
        {!isReading && next !== undefined && <button onClick={() => setWanted(wanted * 2)}>Show more</button>}
      </div>
      <ErrorNote error={live.error} />
      {isReading && (
        <p className="padded quiet" role="status">
          Reading the database…
        </p>
      )}
      {!isReading && live.value && items.length === 0 && <p className="padded quiet">No step matches.</p>}
      <LongList label="Steps" items={items}>
        {(node) => <StepLine node={node} label={labelOf(node)} onChoose={onChoose} />}
      </LongList>
    </SidePanel>
  );
}

type StoredStepProps = Omit<ComponentProps<typeof StepPanel>, 'node' | 'structure'> & { id: string };

/** The panel of a step that the status lacks. It is empty unless a chunk has the step. */
export function StoredStepPanel({ workflow, id, ...rest }: StoredStepProps): ReactNode {
  const hasChunks = Object.values(workflow.status?.nodes ?? {}).some(isChunk);
  const { value: found } = useLive(
    JSON.stringify([workflow.metadata.uid, runNumber(workflow), id, hasChunks]),
    once(async (signal) => {
      const read = async (wanted: string): Promise<NodeStatus[]> =>
        (await readPage(workflow, { nodeFieldSelector: `id=${wanted}`, limit: '1' }, signal)).items;
      const [node] = hasChunks ? await read(id) : [];
      const attempts = node?.type === 'Retry' ? (node.children ?? []).slice(-mostAttempts) : [];
      return node && [node, ...(await Promise.all(attempts.map(read))).flat()];
    }),
  );
  const nodes = useMemo(() => Object.fromEntries(found?.map((node) => [node.id, node]) ?? []), [found]);
  const structure = useMemo(() => structureOf(nodes), [nodes]);
  const node = nodes[id];
  if (!node) return null;
  const status = { ...workflow.status, nodes: { ...workflow.status?.nodes, ...nodes } };
  return <StepPanel {...rest} workflow={{ ...workflow, status }} structure={structure} node={node} />;
}
