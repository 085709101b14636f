import { Code } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { route } from '../api/client.ts';
import { Field, IconButton } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';

const widgets = [
  { label: 'Status badge', path: 'workflow-status-badges', width: 320, height: 22 },
  { label: 'Graph', path: 'workflow-graphs', width: 640, height: 420 },
];

export function EmbedButton({
  namespace,
  subject,
}: {
  namespace: string;
  subject: { name: string } | { label: string };
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={Code} label="Embed" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Embed in another page" isWide onClose={() => setOpen(false)}>
          {widgets.map(({ label, path, width, height }) => {
            const { href } = new URL(
              `${route`widgets/${path}/${namespace}`}?${new URLSearchParams(subject).toString()}`,
              document.baseURI,
            );
            const preview = (
              <a href={href} target="_blank">
                Preview
              </a>
            );
            return (
              <Field key={path} label={label} hint={preview}>
                <textarea
                  readOnly
                  value={`<iframe src="${href}" width="${width}" height="${height}" frameborder="0"></iframe>`}
                  onFocus={({ target }) => target.select()}
                />
              </Field>
            );
          })}
          <p className="quiet">
            The server must allow frames, with <code>--x-frame-options=</code>. A page of another site sends no cookie,
            so there it needs <code>--auth-mode=server</code> too.
          </p>
        </Dialog>
      )}
    </>
  );
}
