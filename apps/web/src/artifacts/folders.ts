import type { ArtifactContents } from '@tiphys/api';

type Files = ArtifactContents['files'];

/** What a folder holds, its folders first. Their paths end in a slash. */
export function entriesIn(files: Files, folder: string): (Files[number] & { name: string })[] {
  const prefix = folder === '/' ? '' : folder;
  const entries = new Map<string, Files[number] & { name: string }>();
  for (const file of files.filter(({ path }) => path.startsWith(prefix))) {
    const [name = '', ...below] = file.path.slice(prefix.length).split('/');
    // A key may hold two slashes in a row, which no path can name.
    if (!name) continue;
    const entry = below.length > 0 ? { name, path: `${prefix}${name}/` } : { ...file, name };
    entries.set(entry.path, entry);
  }
  const byName = new Intl.Collator('en', { numeric: true });
  return [...entries.values()].sort(
    (a, b) => +b.path.endsWith('/') - +a.path.endsWith('/') || byName.compare(a.name, b.name),
  );
}

/** What to show first: a lone file, a site's index page, or else the first folder that holds more than one thing. */
export function firstPlaceIn(files: Files, folder = '/'): string {
  const entries = entriesIn(files, folder);
  const only = entries.length === 1 && !entries[0]?.linkTo ? entries[0] : undefined;
  if (only?.path.endsWith('/')) return firstPlaceIn(files, only.path);
  return (only ?? entries.find(({ name }) => name === 'index.html'))?.path ?? folder;
}
