import { pino, type DestinationStream, type Logger } from 'pino';
import { logfmt, type LogSettings } from '@tiphys/core';

export interface LogOptions extends LogSettings {
  /** Told of each line that is written. */
  onLine?: (level: string) => void;
}

/** Ends the process when nothing handles a rejection: a task has died, and only a restart is sure to bring it back. */
export function exitOnUnhandledRejection(logger: Logger): void {
  process.on('unhandledRejection', (err) => {
    logger.fatal({ err }, 'A background task failed, so the process ends');
    process.exit(1);
  });
}

/** One line for each event, on standard output: `level`, `time`, `msg`, and the event's own fields. */
export function createLogger({ level, format, onLine }: LogOptions, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      hooks: {
        logMethod(args, write, number) {
          onLine?.(pino.levels.labels[number] ?? '');
          write.apply(this, args);
        },
        streamWrite: format === 'text' ? (line) => logfmt(JSON.parse(line) as Record<string, unknown>) : undefined,
      },
    },
    destination,
  );
}
