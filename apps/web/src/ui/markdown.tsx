import { annotations, type ObjectMeta } from '@tiphys/core';
import { lazy, Suspense, type ReactNode } from 'react';
import type { MarkdownProps } from './parsed-markdown.tsx';

const Parsed = lazy(() => import('./parsed-markdown.tsx'));

/** Parsing takes more than linear time on some texts. */
const longest = { blocks: 20_000, line: 500, label: 200 };

/** Markdown that somebody else wrote. Its HTML is shown as text, and its images are not fetched. */
export function Markdown({ text: whole, as }: MarkdownProps): ReactNode {
  const text = whole.length > longest[as] ? `${whole.slice(0, longest[as])}…` : whole;
  // Most titles have no markup, and then the parser is not fetched.
  if (!/[*_`~[#|\n\\&]|:\/\/|www\./.test(text)) return text;
  return (
    <Suspense fallback={text}>
      <Parsed text={text} as={as} />
    </Suspense>
  );
}

export function Title({ of: { name, annotations: notes } }: { of: ObjectMeta }): ReactNode {
  const title = notes?.[annotations.title]?.trim();
  return title ? <Markdown text={title} as="label" /> : name;
}

/** An object's title and description, for its own page. */
export function About({ of: { annotations: notes } }: { of: ObjectMeta }): ReactNode {
  const [title, description] = [notes?.[annotations.title], notes?.[annotations.description]];
  if (!title && !description) return null;
  return (
    <section className="about markdown" aria-label="Description">
      {title && (
        <h2>
          <Markdown text={title} as="line" />
        </h2>
      )}
      {description && <Markdown text={description} as="blocks" />}
    </section>
  );
}
