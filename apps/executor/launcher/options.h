// launcher --state PREFIX [OPTION...] -- COMMAND [ARGUMENT...]
#pragma once
#include <stdbool.h>

struct transfer {
  const char *from, *to;
  // `--place-once` or `--collect-if-private`: the file is on a volume, which others can reach too.
  bool on_volume;
};

// The lists end with an empty item.
struct options {
  // --state PREFIX: the start of the name of every file that tells the executor about this container.
  const char *state;
  // --after FILE: wait for this exit record, and skip the command unless its code is 0.
  const char **after;
  // --place FROM TO, --place-once FROM TO: copy an input into place before the command starts.
  struct transfer *inputs;
  // --collect FROM TO, --collect-if-private FROM TO: copy an output to where the executor can read it.
  struct transfer *outputs;
  // --arguments FILE: further arguments, each ended by a NUL.
  const char *arguments;
  // --keep-stdout, --keep-log: also write standard output, or both streams, to a file.
  bool keep_stdout, keep_log;
  // --until FILE GRACE_MS: stop the command when the file appears.
  const char *until;
  long grace_ms;
  // --outlast: leave it to `--until` to stop the command, and do not pass SIGTERM on.
  bool outlast;
  // --retry COUNT DELAY_MS: run a failed command again.
  long retries, retry_delay_ms;
  char **command;
};

struct options parse_options(int argc, char **argv);
// The command with the arguments from `--arguments`, once that file is there.
char **full_command(const struct options *options);
