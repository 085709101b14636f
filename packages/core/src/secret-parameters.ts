// A secret parameter has no value, only a reference. In a step's text the controller puts a marker where the value
// belongs, and the kubelet, the executor or the agent puts the value there.
import { isRecord } from './json.ts';
import type { KeySelector } from './kubernetes.ts';
import type { Path } from './problems.ts';
import type { Parameter } from './schema/values.ts';

export const secretMarkerPrefix = 'TIPHYS_SECRET_';
export const taggedSecret = 'may hold no tag, so that no value can choose a Secret. Write its name and key out.';

const secretFields =
  /^(?:(?:container|script|(?:containerSet\.containers|sidecars|initContainers)\.\d+)\.(?:env\.\d+\.value|(?:command|args)\.\d+)|script\.source|http\.(?:url|body|headers\.\d+\.value)|resource\.manifest)$/;
const mask = '[redacted]';
/** Shorter lines of a secret, such as a brace, are too common to hide. */
const shortestLine = 8;

export function secretOf({ value, valueFrom }: Parameter): KeySelector | undefined {
  return value === undefined ? valueFrom?.secretKeyRef : undefined;
}

/** Whether the field at this path in a template can be filled in without the controller. */
export function mayHoldSecret(path: Path): boolean {
  return secretFields.test(path.join('.'));
}

export function secretMisuse(variable: string): string {
  return (
    `${variable} is a secret, which the controller never reads. Pass it on as the whole value of an argument, or put ` +
    "it as a plain tag in a container's env, command or args, a script, an HTTP step's url, headers or body, or a manifest."
  );
}

/** The values of one step's secrets, in the process that runs the step. */
export class StepSecrets {
  readonly #values: ReadonlyMap<string, string>;
  /** Longest first, so that no part of a longer one is left. */
  readonly #forms: string[];

  /** By marker. */
  constructor(values: ReadonlyMap<string, string> = new Map()) {
    this.#values = values;
    const forms = new Set([...values.values()].flatMap(formsOf));
    this.#forms = [...forms, ...values.keys()].filter((form) => form.trim()).sort((a, b) => b.length - a.length);
  }

  areIn(text: string): boolean {
    return this.#values.keys().some((marker) => text.includes(marker));
  }

  /** Puts the values in every text of parsed data. `shape` changes a value first. */
  fill<T>(data: T, shape = (value: string): string => value): T {
    if (this.#values.size === 0) return data;
    const markers = new RegExp([...this.#values.keys()].join('|'), 'g');
    return mapTexts(data, (text) => text.replace(markers, (marker) => shape(this.#values.get(marker) ?? ''))) as T;
  }

  /** Hides each value, as it is and in the encodings that it commonly comes back in. */
  mask<T extends string | undefined>(text: T): T {
    return (text && masked(text, this.#forms)) as T;
  }

  async *maskStream(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    // One character for each byte, since a log need not be UTF-8.
    const forms = this.#forms.map((form) => Buffer.from(form).toString('latin1'));
    const overlap = Math.max(0, ...forms.map(({ length }) => length - 1));
    let held = '';
    for await (const chunk of chunks) {
      const text = held + chunk.toString('latin1');
      const end = cutBefore(text, Math.max(0, text.length - overlap), forms);
      yield Buffer.from(masked(text.slice(0, end), forms), 'latin1');
      held = text.slice(end);
    }
    yield Buffer.from(masked(held, forms), 'latin1');
  }
}

function formsOf(value: string): string[] {
  const whole = [value.trim(), value].flatMap((text) => [
    JSON.stringify(text).slice(1, -1),
    encodeURIComponent(text.toWellFormed()),
    Buffer.from(text).toString('base64').replace(/=+$/, ''),
  ]);
  const lines = value.split('\n').map((line) => line.trim());
  return value.trim() ? [value.trim(), ...whole, ...lines.filter(({ length }) => length >= shortestLine)] : [];
}

function masked(text: string, forms: readonly string[]): string {
  const hide = (piece: string, index: number): string => {
    const at = forms.findIndex((form, position) => position >= index && piece.includes(form));
    return at < 0
      ? piece
      : piece
          .split(forms[at] ?? '')
          .map((part) => hide(part, at + 1))
          .join(mask);
  };
  return hide(text, 0);
}

/** `end`, or an earlier place if a form lies across it. */
function cutBefore(text: string, end: number, forms: readonly string[]): number {
  const starts = forms.map((form) => text.indexOf(form, end - form.length + 1)).filter((at) => at >= 0 && at < end);
  return Math.min(end, ...starts);
}

function mapTexts(data: unknown, change: (text: string) => string): unknown {
  if (typeof data === 'string') return change(data);
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, change));
  if (!isRecord(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, item]) => [change(key), mapTexts(item, change)]));
}
