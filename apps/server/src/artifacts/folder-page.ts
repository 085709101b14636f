import escapeHtml from 'escape-html';

/** A page of links to a folder's entries. Those that end in a slash are folders. */
export function folderPage(title: string, entries: readonly string[]): string {
  const items = entries.map((entry) => {
    const link = `./${entry.toWellFormed().split('/').map(encodeURIComponent).join('/')}`;
    return `<li><a href="${escapeHtml(link)}">${escapeHtml(entry)}</a></li>`;
  });
  return ['<!doctype html>', `<title>${escapeHtml(title)}</title>`, '<ul>', ...items, '</ul>', ''].join('\n');
}
