import type { PluginList } from '@tiphys/api';
import { labels } from '@tiphys/core';
import { Puzzle } from 'lucide-react';
import type { ReactNode } from 'react';
import { get, route } from '../api/client.ts';
import { polled, useLive } from '../api/live.ts';
import { NamespaceBox } from '../list/namespace-box.tsx';
import { useNamespace } from '../shell/session.ts';
import { Facts, PageHeader } from '../ui/layout.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { Empty, ErrorNote, Loaded, Note } from '../ui/states.tsx';

export function PluginsPage(props: { namespace?: string }): ReactNode {
  const namespace = useNamespace(props.namespace);
  const live = useLive(
    namespace,
    polled((signal) => get<PluginList>(route`api/v1/plugins/${namespace}`, signal)),
  );
  return (
    <>
      <PageHeader title="Plugins" />
      <search className="toolbar">
        <NamespaceBox section="plugins" namespace={namespace} />
      </search>
      <Loaded live={live}>{(list) => <Plugins {...list} />}</Loaded>
    </>
  );
}

function Plugins({ executorPlugins, artifactPlugins, forbidden }: PluginList): ReactNode {
  const places = forbidden.map((namespace) => (namespace ? `in ${namespace}` : 'across the cluster')).join(' or ');
  return (
    <>
      {places && <Note>You may not list ConfigMaps {places}, so the executor plugins there are not shown.</Note>}
      {executorPlugins.length + artifactPlugins.length === 0 ? (
        <Empty icon={Puzzle} title="No plugins to show">
          <p>
            An executor plugin adds a kind of step. It is a ConfigMap with the label{' '}
            <code>{labels.configMapType}=ExecutorPlugin</code>. An artifact plugin adds a store, under{' '}
            <code>artifactDrivers</code> in the controller's ConfigMap.
          </p>
        </Empty>
      ) : (
        <div className="scroll padded columns">
          {executorPlugins.map((plugin) => (
            <Plugin key={`${plugin.namespace}/${plugin.name}`} kind="Executor plugin" {...plugin} />
          ))}
          {artifactPlugins.map((plugin) => (
            <Plugin key={plugin.name} kind="Artifact plugin" {...plugin} />
          ))}
        </div>
      )}
    </>
  );
}

function Plugin({
  kind,
  name,
  namespace,
  image,
  description,
  fault,
}: Partial<PluginList['executorPlugins'][number]> & { kind: string }): ReactNode {
  return (
    <article className="tile stack" aria-label={name}>
      <div className="row">
        <h2 className="clipped">{name}</h2>
        <span className="tag">{kind}</span>
      </div>
      {description && (
        <div className="markdown">
          <Markdown text={description} as="blocks" />
        </div>
      )}
      <Facts
        of={[
          ['Namespace', namespace],
          ['Image', image],
        ]}
      />
      <ErrorNote error={fault} />
    </article>
  );
}
