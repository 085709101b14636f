// Running the command as if the launcher were not there.
#pragma once
#include <signal.h>
#include <stdbool.h>

#include "options.h"

struct result {
  // As a shell gives it: 128 + N after signal N, and 127 or 126 for a command that is missing or cannot be run.
  int code;
  // Why the command could not be started, or 0.
  int start_error;
  // `--until` stopped it.
  bool dismissed;
};

// For a process that has blocked signals already: the mask that the command is to have.
void keep_mask(const sigset_t *mask);
// From here on signals are read, never delivered, so none is lost between two looks.
void catch_signals(void);
// The signal that asked the container to stop, or 0.
int stop_signal(void);
// Sleeps, but no longer than it takes a stop signal to come.
void pause_ms(long duration);
bool is_dismissed(const struct options *options);
struct result run_command(const struct options *options, char **command);
