import type { ArtifactContents } from '@tiphys/api';
import type { Workflow } from '@tiphys/core';
import { Download, ExternalLink, File, Folder, FolderOpen, Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { get } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { useQuery } from '../shell/paths.ts';
import { formatBytes } from '../ui/format.ts';
import { fetched } from '../ui/lazy.tsx';
import { LongList } from '../ui/long-list.tsx';
import { Empty, Loaded, Note } from '../ui/states.tsx';
import { entriesIn, firstPlaceIn } from './folders.ts';
import type { StoredArtifact } from './stored.ts';

const FileView = fetched(async () => (await import('./file-view.tsx')).FileView);

/** One of a step's artifacts: a file is shown, and a folder or an archive is browsed. */
export function ArtifactsTab({ workflow, artifacts }: { workflow: Workflow; artifacts: StoredArtifact[] }): ReactNode {
  const [query, changeQuery] = useQuery();
  const chosen = artifacts.find(({ id }) => id === query.get('artifact')) ?? artifacts[0];
  const path = chosen?.contentsPath ?? '';
  const live = useLive(
    `${path} ${workflow.status?.nodes?.[chosen?.nodeId ?? '']?.finishedAt}`,
    once((signal) => get<ArtifactContents>(path, signal)),
  );
  if (!chosen) return null;
  return (
    <>
      <div className="toolbar">
        <select
          aria-label="Artifact"
          value={chosen.id}
          onChange={({ target }) => changeQuery({ artifact: target.value, file: undefined })}
        >
          {artifacts.map(({ id, artifact }) => (
            <option key={id} value={id}>
              {artifact.name} ({id.startsWith('inputs') ? 'input' : 'output'})
            </option>
          ))}
        </select>
        {live.value && live.value.form !== 'file' && (
          <a className="button actions" href={chosen.downloadPath} download>
            <Download /> Download the {live.value.form}
          </a>
        )}
      </div>
      <Loaded live={live}>
        {(contents) => (
          <Browser
            root={path}
            contents={contents}
            wanted={query.get('file')}
            onGo={(file) => changeQuery({ artifact: chosen.id, file })}
          />
        )}
      </Loaded>
    </>
  );
}

interface BrowserProps {
  root: string;
  contents: ArtifactContents;
  /** A file, or a folder with its last slash. The top is a slash alone. */
  wanted: string | null;
  onGo: (place: string) => void;
}

function Browser({ root, contents: { files, cutBecause }, wanted, onGo }: BrowserProps): ReactNode {
  const place = wanted ?? firstPlaceIn(files);
  const file = files.find(({ path }) => path === place);
  const names = place.split('/').filter(Boolean);
  const url = `${root}/${names.map(encodeURIComponent).join('/')}`;
  const entries = file ? [] : entriesIn(files, place);
  return (
    <>
      {cutBecause && <Note>{cutBecause}</Note>}
      <nav className="toolbar crumbs" aria-label="Path">
        {files.length > 1 && (
          <button aria-label="Top folder" onClick={() => onGo('/')}>
            <FolderOpen />
          </button>
        )}
        {names.slice(0, -1).map((name, index) => (
          <button key={index} onClick={() => onGo(`${names.slice(0, index + 1).join('/')}/`)}>
            {name} /
          </button>
        ))}
        <b className="clipped">{names.at(-1)}</b>
        {file && (
          <span className="row actions">
            <span className="quiet">{file.size !== undefined && formatBytes(file.size)}</span>
            <a
              className="button icon-button"
              href={url}
              target="_blank"
              aria-label="Open in a new tab"
              title="Open in a new tab"
            >
              <ExternalLink />
            </a>
            <a
              className="button icon-button"
              href={url}
              download
              aria-label="Download the file"
              title="Download the file"
            >
              <Download />
            </a>
          </span>
        )}
      </nav>
      {file && <FileView key={url} url={url} name={names.at(-1) ?? ''} />}
      {!file && entries.length === 0 && <Empty icon={FolderOpen} title="There is no file here" />}
      {entries.length > 0 && (
        <LongList key={place} label="Files" items={entries}>
          {({ name, path, size, linkTo }) => (
            <button className="line" disabled={linkTo !== undefined} onClick={() => onGo(path)}>
              {linkTo ? <Link2 /> : path.endsWith('/') ? <Folder /> : <File />}
              <span className="clipped">{name}</span>
              <span className="quiet actions">
                {linkTo ? `link to ${linkTo}` : size !== undefined && formatBytes(size)}
              </span>
            </button>
          )}
        </LongList>
      )}
    </>
  );
}
