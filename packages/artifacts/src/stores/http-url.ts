export function parseHttpUrl(text: string, field: string): URL {
  const url = URL.parse(text.trim());
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new Error(`${field} is not an http or https URL.`);
  return url;
}
