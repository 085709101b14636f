// Every step that shares the agent's service account can write a TaskSet's status, and none can write its metadata.
// So an agent signs its results with a key from its pod, and the controller lists the public keys in an annotation.
import { createHmac, createPrivateKey, createPublicKey, sign, verify, type KeyObject } from 'node:crypto';
import { isRecord } from './json.ts';
import type { NodeResult, WorkflowTaskSet } from './schema/resources.ts';

/** The public keys of the agents that have served a TaskSet, with commas between. One from before signatures has none. */
export const agentKeysAnnotation = 'workflows.argoproj.io/agent-keys';

export type SignedResult = NodeResult & { signature?: string };

/** What comes before the 32 bytes of an Ed25519 key in PKCS #8, by RFC 8410. */
const pkcs8Prefix = '302e020100300506032b657004220420';

/** The private key of the agents that one controller process starts for one TaskSet. */
export function agentKeyOf(secret: string, workflowUid: string, taskSet: string): string {
  return createHmac('sha256', secret).update(`agent/${workflowUid}/${taskSet}`).digest('hex');
}

export class ResultSigner {
  readonly publicKey: string;
  readonly #key: KeyObject;

  constructor(privateKey: string) {
    this.#key = createPrivateKey({ key: Buffer.from(pkcs8Prefix + privateKey, 'hex'), format: 'der', type: 'pkcs8' });
    this.publicKey = createPublicKey(this.#key).export({ format: 'jwk' }).x ?? '';
  }

  sign(nodeId: string, result: NodeResult): SignedResult {
    return { ...result, signature: sign(null, Buffer.from(signedText(nodeId, result)), this.#key).toString('base64') };
  }
}

export function agentKeysOf(taskSet: WorkflowTaskSet | undefined): string[] | undefined {
  return taskSet?.metadata.annotations?.[agentKeysAnnotation]?.split(',').filter(Boolean);
}

/** Reads the results of one TaskSet as it changes. It checks each only once. */
export class GenuineResults {
  readonly #ownKeys: string[];
  #checked = new Map<string, boolean>();

  /** An agent believes its own key, listed or not. */
  constructor(...ownKeys: string[]) {
    this.#ownKeys = ownKeys;
  }

  /** The results that an agent of this TaskSet wrote, without their signatures. */
  of(taskSet: WorkflowTaskSet | undefined): Record<string, NodeResult> {
    const listed = agentKeysOf(taskSet);
    const keys = [...this.#ownKeys, ...(listed ?? []).toReversed()];
    const checked = new Map<string, boolean>();
    const genuine = Object.entries(taskSet?.status?.nodes ?? {}).flatMap(([nodeId, stored]) => {
      if (!isRecord(stored)) return [];
      const { signature, ...result }: SignedResult = stored;
      if (!listed) return [[nodeId, result] as const];
      const text = unlessTooDeep(() => signedText(nodeId, result));
      if (typeof signature !== 'string' || text === undefined) return [];
      const entry = `${keys.length} ${signature} ${text}`;
      const isGenuine = this.#checked.get(entry) ?? keys.some((key) => verifies(text, signature, key));
      checked.set(entry, isGenuine);
      return isGenuine ? [[nodeId, result] as const] : [];
    });
    this.#checked = checked;
    return Object.fromEntries(genuine);
  }
}

function unlessTooDeep(write: () => string): string | undefined {
  try {
    return write();
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function verifies(text: string, signature: string, publicKey: string): boolean {
  try {
    const key = { key: { kty: 'OKP', crv: 'Ed25519', x: publicKey }, format: 'jwk' } as const;
    return verify(null, Buffer.from(text), key, Buffer.from(signature, 'base64'));
  } catch {
    return false;
  }
}

/** The same before and after the API server has stored the result: it sorts keys, and mends half a character. */
function signedText(nodeId: string, result: NodeResult): string {
  return JSON.stringify([nodeId, result], (_key, value: unknown) => {
    if (typeof value === 'string') return value.toWellFormed();
    if (!isRecord(value)) return value;
    const fields = Object.entries(value).filter(([, field]) => field !== null);
    return Object.fromEntries(fields.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
