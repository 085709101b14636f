// Without a server, the stock CLI rewrites or copies a whole workflow through Go types that lack our fields. So each
// write keeps a copy of those fields in an annotation, from which they are put back whenever it is read.
import {
  annotations,
  cloneJson,
  extensionsIn,
  isRecord,
  labels,
  own,
  parseJson,
  schemas,
  templateSchema,
  workflowSpecSchema,
  type CronWorkflow,
  type Path,
  type Workflow,
} from '@tiphys/core';
import { readableNodes } from '../restrictions/seal.ts';
import { suppliedFault } from './suspended-nodes.ts';

/** An item of a list is found by its name, if it has one: clients reorder parameters. */
type Copy = [path: Path, value: unknown];
type Root = keyof typeof rootSchemas;
type Copies = Partial<Record<Root, Copy[]>>;

const rootSchemas = {
  spec: workflowSpecSchema,
  storedWorkflowTemplateSpec: workflowSpecSchema,
  storedTemplates: schemas.map(templateSchema),
};
const roots = Object.keys(rootSchemas) as Root[];
/** All annotations of an object share 256 KiB. */
const longestRecord = 96 * 1024;

export class TooManyExtensionsError extends RangeError {
  override readonly name = 'TooManyExtensionsError';
  constructor() {
    super(
      `its schemas, secret parameters and failure strategies take more than ${longestRecord / 1024} KiB. Use fewer.`,
    );
  }
}

function valueOf({ spec, status }: Workflow, root: Root): object | undefined {
  const value = root === 'spec' ? spec : status?.[root];
  return isRecord(value) ? value : undefined;
}

const known = new WeakMap<object, Copy[]>();

function copiesIn(root: Root, value: object | undefined): Copy[] {
  if (!value) return [];
  const copies =
    known.get(value) ??
    extensionsIn(rootSchemas[root], value).map(({ path, owner }): Copy => [
      named(value, path),
      owner[path.at(-1) ?? ''],
    ]);
  known.set(value, copies);
  return copies;
}

function named(root: unknown, path: Path): Path {
  let value = root;
  return path.map((key) => {
    value = childOf(value, key);
    return typeof key === 'number' && isRecord(value) && typeof value.name === 'string' ? value.name : key;
  });
}

function childOf(value: unknown, key: string | number): unknown {
  if (!Array.isArray(value)) return isRecord(value) ? own(value, String(key)) : undefined;
  return typeof key === 'number' ? value[key] : value.find((item) => isRecord(item) && item.name === key);
}

/** The workflow as it is to be stored. One that has ended in Error for their size is stored without them. */
export function withFieldsCopied(workflow: Workflow): Workflow {
  const { metadata, status } = workflow;
  const used = roots
    .map((root) => [root, copiesIn(root, valueOf(workflow, root))] as const)
    .filter(([, { length }]) => length);
  if (used.length === 0 && metadata.annotations?.[annotations.extensions] === undefined) return workflow;
  const record = JSON.stringify({ uid: metadata.uid, ...Object.fromEntries(used) });
  const fits = Buffer.byteLength(record) <= longestRecord;
  if (!fits && status?.phase !== 'Error') throw new TooManyExtensionsError();
  const { [annotations.extensions]: _, ...others } = metadata.annotations ?? {};
  const copied = used.length > 0 && fits && { [annotations.extensions]: record };
  return { ...workflow, metadata: { ...metadata, annotations: { ...others, ...copied } } };
}

/** The workflow with what a client has dropped. `cron` is the schedule that a client made it from. */
export function withFieldsRestored(workflow: Workflow, cron?: CronWorkflow): Workflow {
  const copies = cron ? { spec: copiesIn('spec', cron.spec?.workflowSpec) } : recordOf(workflow);
  let result = workflow;
  for (const root of roots) {
    const [value, wanted] = [valueOf(workflow, root), copies[root]];
    // A client drops them all. Whoever has left one has edited the others on purpose.
    if (!value || !Array.isArray(wanted) || copiesIn(root, value).length > 0) continue;
    const restored = restoredIn(value, wanted);
    if (copiesIn(root, restored).length === 0) continue;
    result =
      root === 'spec' ? { ...result, spec: restored } : { ...result, status: { ...result.status, [root]: restored } };
  }
  return result === workflow ? workflow : withWrongAnswersFailed(result);
}

function recordOf({ metadata }: Workflow): Copies {
  const text = metadata.annotations?.[annotations.extensions];
  try {
    const record = text && parseJson(text);
    const isCopy = metadata.labels?.[labels.resubmittedFrom] !== undefined;
    return isRecord(record) && (record.uid === metadata.uid || isCopy) ? record : {};
  } catch {
    return {};
  }
}

function restoredIn(value: object, copies: readonly Copy[]): object {
  const restored = cloneJson(value);
  for (const [path, copy] of copies.filter((each) => Array.isArray(each) && Array.isArray(each[0]))) {
    const owner = path.slice(0, -1).reduce<unknown>(childOf, restored);
    const field = String(path.at(-1));
    if (isRecord(owner) && !(field in owner)) owner[field] = copy;
  }
  return restored;
}

/** The same client may have given a suspend step its outputs, and could not check them. */
function withWrongAnswersFailed(workflow: Workflow): Workflow {
  const nodes = readableNodes(workflow.status);
  const failed = Object.values(nodes).flatMap((node) => {
    const message = node.type === 'Suspend' && node.phase === 'Succeeded' && suppliedFault(workflow, nodes, node);
    return message ? [[node.id, { ...node, phase: 'Failed', message, outputs: undefined }] as const] : [];
  });
  if (failed.length === 0) return workflow;
  const status = { ...workflow.status, nodes: { ...nodes, ...Object.fromEntries(failed) }, compressedNodes: undefined };
  return { ...workflow, status };
}
