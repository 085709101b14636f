import type { Language } from './inputs.ts';

export interface Target extends Language {
  name: string;
  read(text: string): unknown;
  /** Whether this is the parser's own error, and says where the fault is. */
  isRefusal(error: unknown, text: string): boolean;
}

/** Throws unless the text gives a value or a refusal. */
export function attempt(target: Target, text: string): 'value' | 'refusal' {
  try {
    target.read(text);
    return 'value';
  } catch (error) {
    if (target.isRefusal(error, text)) return 'refusal';
    throw error;
  }
}
