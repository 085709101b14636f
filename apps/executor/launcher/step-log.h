// The steps of a worker share its log, so each line says whose it is.
#pragma once
#include <stdbool.h>

// Index 0 is standard output, and 1 standard error.
struct step_log {
  const char *prefix;
  int from[2], into[2];
  bool is_in_line[2];
  // What the node's log file has grown by.
  long bytes;
};

struct step_log log_open(const char *prefix);
// In the child.
void log_redirect(const struct step_log *log);
// In the parent.
void log_started(const struct step_log *log);
// Passes on some of what a stream holds. Gives whether there was any.
bool log_pump(struct step_log *log, int stream);
// Passes on the rest, and ends an open line.
void log_close(struct step_log *log);
