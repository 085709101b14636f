import type { LogEntry, WorkflowLogRequest } from '@tiphys/api';
import { podName as podNameOf, type NodeStatus, type Workflow } from '@tiphys/core';
import { Download, ScrollText } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { stream } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { nameOf } from '../graph/structure.ts';
import { ConfiguredLinks } from '../shell/configured-links.tsx';
import { isArchived } from '../shell/paths.ts';
import { IconButton, SearchBox } from '../ui/controls.tsx';
import { Empty, ErrorNote, Loaded, Note } from '../ui/states.tsx';
import { holds, LogTail, mostLines } from './log-tail.ts';
import { LogText } from './log-text.tsx';

/** The server takes this for the containers that run a step's commands. */
export const everyMain = '*';

/** With `everyMain`, an entry names its container. */
type Entry = LogEntry & { container?: string };

interface LogsProps {
  workflow: Workflow;
  /** Without one, the main containers of all pods. */
  pod?: { name: string; node: NodeStatus; containers: string[] };
  /** The log is read again when this changes. */
  version: string;
  follows: boolean;
}

export function Logs({ workflow, pod, version, follows }: LogsProps): ReactNode {
  const { namespace } = workflow.metadata;
  // Several archived runs can share a name.
  const name = isArchived(workflow) ? workflow.metadata.uid : workflow.metadata.name;
  const [container, setContainer] = useState(pod?.containers[0] ?? everyMain);
  const [search, setSearch] = useState('');
  const action = useAction();
  const request = { namespace, name, podName: pod?.name, logOptions: { container } };

  // A ref, since a log that is followed meets pods that start later.
  const steps = useRef<ReadonlyMap<string, string>>(null);
  useEffect(() => {
    if (!pod) steps.current = stepsByPod(workflow);
  }, [workflow, pod]);
  function prefixOf({ podName = '', container: member }: Entry): string {
    const parts = [!pod && (steps.current?.get(podName) ?? podName), member !== 'main' && member].filter(Boolean);
    return parts.length > 0 ? `${parts.join('/')} | ` : '';
  }

  const live = useLive(JSON.stringify([request, version, search]), async function* (signal) {
    // The server searches, so that a match before the shown end is found too.
    const grep = search && `(?i)${search.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`;
    const logOptions = { container, follow: follows, tailLines: search ? undefined : mostLines + 1 };
    const entries = await stream('WorkflowLogs', { ...request, grep, logOptions }, signal);
    const tail = new LogTail();
    yield { tail, hasEnded: false };
    for await (const entry of entries) {
      const { content = '' } = entry;
      // The server also finds the text inside a colour code.
      if (search && !holds(content, search)) continue;
      tail.add(content, prefixOf(entry));
      yield { tail, hasEnded: false };
    }
    yield { tail, hasEnded: true };
  });

  function whyEmpty(hasEnded: boolean): [title: string, advice?: string] {
    if (!hasEnded && follows) return [search ? 'No line matches yet' : 'Waiting for output'];
    if (!hasEnded) return ['Reading the log…'];
    if (search) return ['No line matches'];
    if (container === 'wait')
      return ['No log', 'Only a step with artifacts, file outputs or sidecars has this container.'];
    return ['No log', 'Nothing was printed, or the pod is gone. With archiveLogs, a log outlives its pod.'];
  }

  return (
    <>
      <div className="toolbar">
        {pod && (
          <select aria-label="Container" value={container} onChange={({ target }) => setContainer(target.value)}>
            {pod.containers.map((each) => (
              <option key={each} value={each}>
                {each === everyMain ? 'All members' : each}
              </option>
            ))}
          </select>
        )}
        <SearchBox label="Search the log" value={search} onChange={setSearch} />
        <div className="row actions">
          {pod && <ConfiguredLinks scope="pod-logs" subject={{ workflow, name: pod.name, times: pod.node }} />}
          {live.value && (
            <IconButton icon={Download} label="Download the log" onClick={() => action.run(() => download(request))} />
          )}
        </div>
      </div>
      <ErrorNote error={action.error} />
      {live.value?.tail.isCut && (
        <Note>
          {search
            ? 'Earlier matches are left out. Search for more, or download the log.'
            : 'Earlier lines are left out. Search or download the log to see them.'}
        </Note>
      )}
      <Loaded live={live}>
        {({ tail, hasEnded }) => {
          if (tail.blocks.length > 0) return <LogText tail={tail} />;
          const [title, advice] = whyEmpty(hasEnded);
          return (
            <Empty icon={ScrollText} title={title}>
              <p>{advice}</p>
            </Empty>
          );
        }}
      </Loaded>
    </>
  );
}

function stepsByPod(workflow: Workflow): Map<string, string> {
  const pods = Object.values(workflow.status?.nodes ?? {}).filter(({ type }) => type === 'Pod');
  return new Map(pods.map((node) => [podNameOf(workflow, node), nameOf(node)]));
}

async function download(request: WorkflowLogRequest): Promise<void> {
  const lines: string[] = [];
  const entries: AsyncIterable<Entry> = await stream('WorkflowLogs', request, new AbortController().signal);
  for await (const { content = '', podName, container } of entries) {
    const source = [!request.podName && podName, container !== 'main' && container].filter(Boolean).join('/');
    lines.push(`${source && `${source}: `}${content}\n`);
  }
  const href = URL.createObjectURL(new Blob(lines, { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: `${request.podName ?? request.name}.log` }).click();
  URL.revokeObjectURL(href);
}
