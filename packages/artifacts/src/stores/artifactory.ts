import { createHash } from 'node:crypto';
import type { ArtifactLocation } from '@tiphys/core';
import { fileChunks } from '../files.ts';
import type { Driver, DriverContext } from '../store.ts';
import { openHttp } from './http.ts';

export function openArtifactory(
  { url, ...basicAuth }: NonNullable<ArtifactLocation['artifactory']>,
  context: DriverContext,
): Promise<Driver> {
  return openHttp({ url, auth: { basicAuth }, saveStreamViaFile: true }, context, checksumHeaders);
}

/** Artifactory checks an upload against these, and marks one that has none as unverified. */
async function checksumHeaders(path: string): Promise<Record<string, string>> {
  const hashes = ['md5', 'sha1', 'sha256'].map((name) => ({ name, hash: createHash(name) }));
  for await (const chunk of fileChunks(path)) for (const { hash } of hashes) hash.update(chunk);
  return Object.fromEntries(hashes.map(({ name, hash }) => [`x-checksum-${name}`, hash.digest('hex')]));
}
