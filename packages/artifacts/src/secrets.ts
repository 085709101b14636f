import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Secret, type KeySelector } from '@tiphys/core';
import { ArtifactError, unlessMissing } from './errors.ts';

export type SecretReader = (selector: KeySelector) => Promise<Secret>;

/** Reads Secrets that are mounted as `folder/<secret>/<key>`. */
export function mountedSecrets(folder = '/argo/secret'): SecretReader {
  return async ({ name = '', key }) => {
    const wellFormed = [name, key].every((part) => /^[\w.-]+$/.test(part) && !part.startsWith('..'));
    const value = wellFormed ? await unlessMissing(readFile(join(folder, name, key), 'utf8')) : undefined;
    if (value === undefined) {
      throw new ArtifactError(
        `Secret "${name}" has no key "${key}", or does not exist. Create it in the workflow's namespace.`,
      );
    }
    return new Secret(value);
  };
}

/** Shorter values are not told apart from ordinary text, and hiding them would only garble the message. */
const shortestHidden = 4;
/** Up to this length a value may be a plain word, such as "user", so it is not struck from within a longer one. */
const longestWord = 8;

/** Hands credentials to one store, and remembers them so that they can be struck from its errors. */
export class Credentials {
  readonly #readSecret: SecretReader;
  readonly #seen = new Set<string>();

  constructor(readSecret: SecretReader) {
    this.#readSecret = readSecret;
  }

  /** The value less the line ending that `kubectl create secret --from-file` leaves on it. */
  async read(selector: KeySelector | undefined): Promise<string | undefined> {
    return (await this.readExactly(selector))?.replace(/^\uFEFF|\r?\n$/g, '');
  }

  async readExactly(selector: KeySelector | undefined): Promise<string | undefined> {
    if (!selector?.name) return undefined;
    try {
      return this.hide((await this.#readSecret(selector)).reveal());
    } catch (error) {
      if (selector.optional) return undefined;
      throw error;
    }
  }

  /** Notes a credential that came from elsewhere, such as a token or part of a URL. */
  hide(value: string): string {
    const core = value.trim();
    if (core.length < shortestHidden) return value;
    for (const form of [core, encodeURIComponent(core), Buffer.from(core).toString('base64')]) this.#seen.add(form);
    return value;
  }

  redact(text: string): string {
    const longestFirst = [...this.#seen].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((redacted, value) => redacted.replaceAll(patternFor(value), '[redacted]'), text);
  }
}

function patternFor(value: string): string | RegExp {
  return value.length <= longestWord && /^[a-z]+$/i.test(value)
    ? new RegExp(`(?<![a-z])${value}(?![a-z])`, 'gi')
    : value;
}
