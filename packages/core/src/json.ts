/** A number that a double cannot hold exactly. `JSON.stringify` writes its digits as they are. */
export interface BigNumber {
  readonly rawJSON: string;
}

export type JsonValue = null | boolean | number | string | BigNumber | JsonValue[] | { [key: string]: JsonValue };

// Node 24 has JSON source text access; TypeScript's library does not declare it yet.
const json = JSON as unknown as {
  rawJSON(text: string): BigNumber;
  isRawJSON(value: unknown): boolean;
  parse(text: string, reviver: (key: string, value: unknown, context: { source: string }) => unknown): unknown;
};

export function bigNumber(digits: string): BigNumber {
  return json.rawJSON(digits);
}

export function isBigNumber(value: unknown): value is BigNumber {
  return json.isRawJSON(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isBigNumber(value);
}

const longInteger = /(?:^|[:,[])\s*-?\d{16}/;

/** `JSON.parse` that keeps integers above 2^53. */
export function parseJson(text: string): unknown {
  // A reviver makes parsing several times slower, so it runs only where it can matter.
  if (!longInteger.test(text)) return JSON.parse(text);
  return json.parse(text, (_key, value, { source }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? bigNumber(source) : value,
  );
}

/** `JSON.parse` that keeps every number as it was written, such as `1.10` or `1e3`. */
export function parseJsonVerbatim(text: string): unknown {
  return json.parse(text, (_key, value, { source }) =>
    typeof value === 'number' && String(value) !== source ? bigNumber(source) : value,
  );
}

/** A deep copy. `structuredClone` would turn big numbers into ordinary objects. */
export function cloneJson<T>(value: T): T {
  return value === undefined ? value : (parseJson(JSON.stringify(value)) as T);
}

/** Reads a key that a user chose, so that `constructor` and `__proto__` are names like any other. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The bytes that JSON takes once stored. The API server writes `<`, `>` and `&` as six characters each. */
export function storedSize(json: string): number {
  let escapes = 0;
  for (const character of '<>&') {
    for (let at = json.indexOf(character); at >= 0; at = json.indexOf(character, at + 1)) escapes++;
  }
  return Buffer.byteLength(json) + 5 * escapes;
}
