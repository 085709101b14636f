/** Whether a workflow's name or title holds the text, whatever the case. A title counts with and without its Markdown. */
export function matchesSearch(text: string, name = '', title = ''): boolean {
  const wanted = text.toLowerCase();
  return [name, title, title.replaceAll(/[*_`~]/g, '')].some((each) => each.toLowerCase().includes(wanted));
}
