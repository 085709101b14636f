type Log = (fields: Record<string, unknown>, message: string) => void;

/** The part of pino's interface that libraries use. An error goes in the field `err`. */
export interface Logger {
  debug: Log;
  info: Log;
  warn: Log;
  error: Log;
}

const ignore: Log = () => {};

export const silentLogger: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore };
