import { randomUUID } from 'node:crypto';
import { win32 } from 'node:path';
import type { MultipartFile } from '@fastify/multipart';
import {
  hasLocation,
  messageOf,
  relocate,
  repositoryLocation,
  type Artifact,
  type WorkflowTemplate,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { FastifyRequest } from 'fastify';
import { may } from '../auth/access.ts';
import { ApiError, invalid } from '../errors.ts';
import type { Call, Exchange, PathParameters, Route } from '../operation.ts';
import { declaredArtifact, declaredBy, sourceOf, withUploadKey } from '../services/workflows/submit.ts';
import { uploadKey } from './key-scope.ts';
import { repositoryFor } from './repository.ts';
import { openAsCaller } from './stores.ts';

/** Stores a file for an artifact argument of a template or a schedule. Its key then goes in `submitOptions.artifacts`. */
export function uploadRoute(maxBytes: number): Route {
  const tooLarge = new ApiError('ResourceExhausted', `The file is larger than the limit of ${maxBytes} bytes.`, 413);

  async function handle({ request, parameters }: Exchange, call: Call): Promise<{ name: string; key: string }> {
    const { namespace, template: name, artifact: artifactName = '' } = parameters;
    const { kind = 'WorkflowTemplate' } = request.query as { kind?: string | string[] };
    const spec = await declaredBy(await sourceOf(String(kind), { namespace, name }, call), namespace, call);
    const declared = declaredArtifact(spec, artifactName);
    const part = await fileIn(request, maxBytes);
    const key = uploadKey(namespace ?? '', randomUUID(), fileNameOf(part.filename));
    const store = await openAsCaller(
      await destination({ metadata: { namespace }, spec }, withUploadKey(declared, key), call),
      { namespace },
      call,
    );
    await store.saveStream(whole(part)).catch((error: unknown) => {
      throw part.file.truncated ? tooLarge : error;
    });
    return { name: artifactName, key };
  }

  return {
    verb: 'POST',
    path: '/upload-artifacts/:namespace/:template/:artifact',
    access: ({ namespace }: PathParameters) => may('create', resources.workflows, { namespace }),
    handle,
  };
}

async function fileIn(request: FastifyRequest, maxBytes: number): Promise<MultipartFile> {
  const remedy = 'Send the file as the field "file" of a multipart form.';
  const part = await request.file({ limits: { fileSize: maxBytes, files: 1, parts: 10 } }).catch((error: unknown) => {
    throw invalid(`${messageOf(error)}. ${remedy}`);
  });
  if (part?.fieldname !== 'file') throw invalid(remedy);
  return part;
}

/** The parser cuts a file off at the limit. Failing instead keeps the store from taking the part for the whole. */
async function* whole({ file }: MultipartFile): AsyncGenerator<Uint8Array> {
  for await (const chunk of file as AsyncIterable<Uint8Array>) {
    if (file.truncated) break;
    yield chunk;
  }
  if (file.truncated) throw new Error('the file is too large');
}

/** The last part of a path in either style, with nothing that a key or a workflow's tags would read as more than text. */
function fileNameOf(given: string): string {
  const name = win32
    .basename(given)
    .replaceAll(/[\p{Cc}{}]/gu, '_')
    .slice(-200)
    .toWellFormed();
  return /^\.*$/.test(name) ? 'file' : name;
}

async function destination(template: WorkflowTemplate, artifact: Artifact, call: Call): Promise<Artifact> {
  if (hasLocation(artifact)) return artifact;
  const completed = relocate(artifact, repositoryLocation(await repositoryFor(template, call)));
  if (hasLocation(completed)) return completed;
  throw invalid(`Artifact "${artifact.name}" has no location. Give it one, or configure an artifact repository.`);
}
