import type { WorkflowLogRequest } from '@tiphys/api';
import { podName as podNameOf, type NodeStatus, type Workflow } from '@tiphys/core';
import { Download, ScrollText } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { useAction } from '../api/action.ts';
import { stream } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { nameOf } from '../graph/structure.ts';
import { ConfiguredLinks } from '../shell/configured-links.tsx';
import { isArchived } from '../shell/paths.ts';
import { IconButton, SearchBox } from '../ui/controls.tsx';
import { Empty, ErrorNote, Loaded } from '../ui/states.tsx';
import { LogTail, mostLines } from './log-tail.ts';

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
  const [container, setContainer] = useState(pod?.containers[0] ?? 'main');
  const [search, setSearch] = useState('');
  const action = useAction();
  const request = { namespace, name, podName: pod?.name, logOptions: { container } };

  // A ref, since a log that is followed meets pods that start later.
  const steps = useRef<ReadonlyMap<string, string>>(null);
  useEffect(() => {
    if (!pod) steps.current = stepsByPod(workflow);
  }, [workflow, pod]);
  const stepOf = (podName: string): string => steps.current?.get(podName) ?? podName;

  const live = useLive(JSON.stringify([request, version, search]), async function* (signal) {
    // The server searches, so that a match before the shown end is found too.
    const grep = search && `(?i)${search.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`;
    const logOptions = { container, follow: follows, tailLines: search ? undefined : mostLines };
    const entries = await stream('WorkflowLogs', { ...request, grep, logOptions }, signal);
    const tail = new LogTail();
    yield { tail, hasEnded: false };
    for await (const { content = '', podName = '' } of entries) {
      tail.add(content, pod ? '' : `${stepOf(podName)} | `);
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
              <option key={each}>{each}</option>
            ))}
          </select>
        )}
        <SearchBox label="Search the log" value={search} onChange={setSearch} />
        <div className="row actions">
          {pod && <ConfiguredLinks scope="pod-logs" subject={{ workflow, name: pod.name, times: pod.node }} />}
          <IconButton icon={Download} label="Download the log" onClick={() => action.run(() => download(request))} />
        </div>
      </div>
      <ErrorNote error={action.error} />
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

/** Stays at the end as lines come, unless the reader has scrolled away from it. */
function LogText({ tail }: { tail: LogTail }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });
  return (
    <div
      ref={scroller}
      className="scroll log"
      role="log"
      aria-live="off"
      aria-label="Log"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, clientHeight, scrollHeight } }) => {
        isAtEnd.current = scrollTop + clientHeight > scrollHeight - 40;
      }}
    >
      {tail.isCut && <p className="quiet">Earlier lines are left out. Search or download the log to see them.</p>}
      {tail.blocks.map(({ key, lines }) => (
        <pre key={key}>{`${lines.join('\n')}\n`}</pre>
      ))}
    </div>
  );
}

async function download(request: WorkflowLogRequest): Promise<void> {
  const lines: string[] = [];
  for await (const { content = '', podName } of await stream('WorkflowLogs', request, new AbortController().signal)) {
    lines.push(request.podName ? `${content}\n` : `${podName}: ${content}\n`);
  }
  const href = URL.createObjectURL(new Blob(lines, { type: 'text/plain' }));
  Object.assign(document.createElement('a'), { href, download: `${request.podName ?? request.name}.log` }).click();
  URL.revokeObjectURL(href);
}
