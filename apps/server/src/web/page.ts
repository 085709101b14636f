import { randomBytes } from 'node:crypto';
import escapeHtml from 'escape-html';

export interface PageOptions {
  /** Begins and ends with a slash. */
  basePath: string;
  authModes: readonly string[];
  script: string;
  style: string;
}

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="12" fill="#2563c9"/><path d="m17.5 6.5-3.2 7.8-7.8 3.2 3.2-7.8z" fill="#fff"/></svg>`;

/** The one page of the UI, and the policy to serve it under. The nonce is for the styles that the editor adds. */
export function webPage({ basePath, authModes, script, style }: PageOptions): { html: string; policy: string } {
  const nonce = randomBytes(16).toString('base64');
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "connect-src 'self'",
    // For artifacts, which come under a sandboxing policy of their own.
    "frame-src 'self'",
    "base-uri 'self'",
    "form-action 'none'",
    // No text can become markup, whatever a script does with it.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ];
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="same-origin">
<meta name="auth-modes" content="${escapeHtml(authModes.join(' '))}">
<base href="${escapeHtml(basePath)}">
<title>Tiphys</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<link rel="stylesheet" href="assets/${style}">
<script type="module" src="assets/${script}" nonce="${nonce}"></script>
<noscript>The Tiphys UI needs JavaScript.</noscript>
<div id="app"></div>
</html>
`;
  return { html, policy: policy.join('; ') };
}
