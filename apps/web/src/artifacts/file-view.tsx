import { bigNumber } from '@tiphys/core';
import { dsvFormat } from 'd3-dsv';
import { FileQuestion } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { send } from '../api/client.ts';
import { once, useLive } from '../api/live.ts';
import { formatBytes } from '../ui/format.ts';
import { Markdown } from '../ui/markdown.tsx';
import { Empty, Loaded, Note } from '../ui/states.tsx';

const mostBytes = 2 ** 20;
const [mostRows, mostColumns] = [1000, 100];

/** Shows a file by the type of its name. Nothing in it can run: a page gets a frame with no scripts. */
export function FileView({ url, name }: { url: string; name: string }): ReactNode {
  const [isBroken, setBroken] = useState(false);
  const extension = name.split('.').slice(1).at(-1)?.toLowerCase() ?? '';
  if (/^html?$/.test(extension)) return <iframe className="page" title={name} src={url} sandbox="allow-same-origin" />;
  if (isBroken || !/^(png|jpe?g|gif|webp|avif|svg|bmp|ico)$/.test(extension))
    return <TextFile url={url} extension={extension} />;
  return (
    <div className="scroll padded picture">
      <img src={url} alt={name} onError={() => setBroken(true)} />
    </div>
  );
}

async function readHead(url: string, signal: AbortSignal): Promise<{ text: string; isCut: boolean }> {
  const reader = (await send(url, { signal })).body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, chunk; size <= mostBytes && (chunk = (await reader?.read())?.value); size += chunk.length)
    chunks.push(chunk);
  await reader?.cancel();
  const head = new Blob(chunks);
  return { text: await head.slice(0, mostBytes).text(), isCut: head.size > mostBytes };
}

function TextFile({ url, extension }: { url: string; extension: string }): ReactNode {
  const live = useLive(
    url,
    once((signal) => readHead(url, signal)),
  );
  return (
    <Loaded live={live}>
      {({ text, isCut }) =>
        text.includes('\0') ? (
          <Empty icon={FileQuestion} title="This is not text">
            <p>Download it to open it.</p>
          </Empty>
        ) : (
          <>
            {isCut && <Note>Only the first {formatBytes(mostBytes)} is shown. Download the file for the rest.</Note>}
            <Text text={text} extension={extension} />
          </>
        )
      }
    </Loaded>
  );
}

function Text({ text, extension }: { text: string; extension: string }): ReactNode {
  if (extension === 'csv' || extension === 'tsv')
    return <Table text={text} delimiter={extension === 'csv' ? ',' : '\t'} />;
  if (extension === 'md' && text.length <= 20_000) {
    return (
      <div className="scroll padded markdown" tabIndex={0}>
        <Markdown text={text} as="blocks" />
      </div>
    );
  }
  return (
    <div className="scroll log" role="document" aria-label="Content" tabIndex={0}>
      <pre>{extension === 'json' ? indented(text) : text}</pre>
    </div>
  );
}

/** Numbers keep their digits, which parsing and writing them again would round. */
function indented(text: string): string {
  try {
    const exact = (_key: string, value: unknown, { source }: { source?: string } = {}): unknown =>
      typeof value === 'number' && source ? bigNumber(source) : value;
    return JSON.stringify(JSON.parse(text, exact), null, 2);
  } catch {
    return text;
  }
}

function Table({ text, delimiter }: { text: string; delimiter: string }): ReactNode {
  const [header = [], ...rows] = dsvFormat(delimiter).parseRows(text);
  const cells = (row: string[], Cell: 'th' | 'td'): ReactNode =>
    row.slice(0, mostColumns).map((cell, index) => <Cell key={index}>{cell}</Cell>);
  return (
    <>
      {(rows.length > mostRows || header.length > mostColumns) && (
        <Note>
          At most {mostRows} rows and {mostColumns} columns are shown. Download the file for the rest.
        </Note>
      )}
      <div className="scroll" tabIndex={0}>
        <table className="table grid" aria-label="Content">
          <thead>
            <tr>{cells(header, 'th')}</tr>
          </thead>
          <tbody>
            {rows.slice(0, mostRows).map((row, index) => (
              <tr key={index}>{cells(row, 'td')}</tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
