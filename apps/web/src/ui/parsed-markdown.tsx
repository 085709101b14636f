import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const marks = ['em', 'strong', 'code', 'del', 'img'];
const allowed = { blocks: undefined, line: [...marks, 'a'], label: marks };

const components: Components = {
  a: ({ href, children }) =>
    href ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  img: ({ alt }) => alt,
};

export interface MarkdownProps {
  text: string;
  /** `line` has no blocks. `label` has no links either, so it can stand in one. */
  as: 'blocks' | 'line' | 'label';
}

export default memo(function ParsedMarkdown({ text, as }: MarkdownProps): ReactNode {
  // The number of `1. Build` is part of a title, and not the start of a list.
  const source = as === 'blocks' ? text : text.replace(/^(\s*\d+)([.)])/, String.raw`$1\$2`);
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components} allowedElements={allowed[as]} unwrapDisallowed>
      {source}
    </ReactMarkdown>
  );
});
