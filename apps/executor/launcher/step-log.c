#include "step-log.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "state.h"

// The runtime adds a time and the stream's name to each line.
enum { LINE_COST = 48, CHUNK = 65536, LONGEST_PREFIX = 512 };

struct step_log log_open(const char *prefix) {
  struct step_log log = {.prefix = prefix};
  for (int stream = 0; stream < 2; stream++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) _exit(FAULT_CODE);
    // A command that changes its user must still be able to open /dev/stdout.
    fchmod(ends[1], 0622);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    log.from[stream] = ends[0];
    log.into[stream] = ends[1];
  }
  return log;
}

void log_redirect(const struct step_log *log) {
  for (int stream = 0; stream < 2; stream++) dup2(log->into[stream], STDOUT_FILENO + stream);
}

void log_started(const struct step_log *log) {
  for (int stream = 0; stream < 2; stream++) close(log->into[stream]);
}

bool log_pump(struct step_log *log, int stream) {
  static char bytes[CHUNK], lines[2 * CHUNK + LONGEST_PREFIX];
  ssize_t length = read(log->from[stream], bytes, sizeof bytes);
  if (length == 0) log->from[stream] = -1;
  size_t used = 0, prefix_length = strnlen(log->prefix, LONGEST_PREFIX);
  for (ssize_t at = 0; at < length; at++) {
    if (!log->is_in_line[stream]) {
      memcpy(lines + used, log->prefix, prefix_length);
      used += prefix_length;
      log->bytes += LINE_COST;
    }
    lines[used++] = bytes[at];
    log->is_in_line[stream] = bytes[at] != '\n';
    if (used < CHUNK && at + 1 < length) continue;
    write_all(STDOUT_FILENO + stream, lines, used);
    log->bytes += used;
    used = 0;
  }
  return length > 0;
}

void log_close(struct step_log *log) {
  for (int stream = 0; stream < 2; stream++) {
    // A pipe holds 1 MiB at most, and a process that could not be killed may write for ever.
    for (int round = 0; round < 16 && log_pump(log, stream); round++) continue;
    if (log->is_in_line[stream]) write_all(STDOUT_FILENO + stream, "\n", 1);
  }
}
