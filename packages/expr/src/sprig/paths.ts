import { posix } from 'node:path';
import { spend } from '../budget.ts';
import type { Dict } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { define, dict, type Library, text } from '../functions/define.ts';

// RFC 3986, appendix B. The URL class would add and drop parts, which Go's parser does not.
const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#([^]*))?$/i;

function clean(path: string): string {
  spend(path.length);
  return posix.normalize(path).replace(/(?<=.)\/$/, '');
}

function extension(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot) : '';
}

function decode(escaped: string): string {
  try {
    return decodeURIComponent(escaped);
  } catch {
    throw new Fault('the URL has an invalid % escape');
  }
}

function parseUrl(url: string): Dict {
  const [, scheme = '', authority = '', path = '', query = '', fragment = ''] = URL_PARTS.exec(url) ?? [];
  const at = authority.lastIndexOf('@');
  const host = authority.slice(at + 1);
  const isOpaque = scheme !== '' && path !== '' && !path.startsWith('/');
  return new Map(
    Object.entries({
      scheme: scheme.toLowerCase(),
      userinfo: authority.slice(0, Math.max(0, at)),
      host,
      hostname: host.replace(/:\d{0,5}$/, '').replace(/^\[(.*)\]$/, '$1'),
      path: isOpaque ? '' : decode(path),
      opaque: isOpaque ? path : '',
      query,
      fragment: decode(fragment),
    }),
  );
}

function joinUrl(parts: Dict): string {
  const part = (name: string, before = '', after = ''): string => {
    const value = text.convert(parts.get(name) ?? '').toWellFormed();
    const escaped =
      name === 'path' || name === 'fragment' ? encodeURI(value).replaceAll(/[?#]/g, encodeURIComponent) : value;
    return escaped && before + escaped + after;
  };
  const authority = part('userinfo', '', '@') + part('host');
  const path = part('path', authority && !part('path').startsWith('/') ? '/' : '');
  const slashes = authority || (part('scheme') && path) ? '//' : '';
  return (
    part('scheme', '', ':') +
    (part('opaque') || slashes + authority + path) +
    part('query', '?') +
    part('fragment', '#')
  );
}

const base = define([text], (path) => posix.basename(path) || (path ? '/' : '.'));
const dir = define([text], (path) => clean(path.slice(0, path.lastIndexOf('/') + 1)));
const cleaned = define([text], clean);
const ext = define([text], extension);
const isAbs = define([text], (path) => path.startsWith('/'));

export const PATHS: Library = {
  base,
  dir,
  clean: cleaned,
  ext,
  isAbs,
  osBase: base,
  osDir: dir,
  osClean: cleaned,
  osExt: ext,
  osIsAbs: isAbs,
  urlParse: define([text], parseUrl),
  urlJoin: define([dict], joinUrl),
};
