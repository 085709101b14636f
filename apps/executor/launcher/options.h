// launcher --state PREFIX [OPTION...] -- COMMAND [ARGUMENT...]
// launcher --state PREFIX [--mark FILE] --serve --
#pragma once
#include <stdbool.h>

struct transfer {
  const char *from, *to;
  enum place {
    IN_IMAGE,
    // On a volume, where the executor reaches what any user could.
    ON_VOLUME,
    // On a volume, where the executor reaches all that no link leads to.
    ON_VOLUME_FOR_ROOT,
  } place;
};

// The lists end with an empty item.
struct options {
  // --state PREFIX: the start of the name of every file that tells the executor about this container.
  const char *state;
  // --argo-files FOLDER: where to keep the files of argo-files.h.
  const char *argo_files;
  // --mark FILE: write a newline to this termination message, which tells the controller that the launcher began.
  const char *mark;
  // --after FILE: wait for this exit record, and skip the command unless its code is 0.
  const char **after;
  // --after-unless-root FILE: the same, for a launcher that runs as any other user.
  const char *after_unless_root;
  // --place FROM TO, --add FROM TO: copy an input into the image's file system, or onto a volume.
  struct transfer *inputs;
  // --collect FROM TO, --collect-if-private FROM TO, --collect-if-linked FROM TO: copy an output to where the executor can read it.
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
  // --umask-0: let any user change the files that the command makes.
  bool umask_0;
  // --retry COUNT DELAY_MS: run a failed command again.
  long retries, retry_delay_ms;
  // --serve: be a worker, and run the steps that the executor sends. Each has options of its own, with these among them.
  bool serves;
  // --log-prefix TEXT: put this before each line of the step's output.
  const char *log_prefix;
  // --message FILE: the termination message, which is handed to the executor and emptied.
  const char *message;
  // --env NAME=VALUE: set a variable. In it and in the command, $(NAME) and $$ are expanded as the kubelet does.
  char **variables;
  // --clean PATH: an input or an output, which the next step must not find.
  const char **declared;
  // --empty FOLDER: a volume that a new pod would find empty.
  const char **emptied;
  char **command;
};

struct options parse_options(int argc, char **argv);
// The command with the arguments from `--arguments`, once that file is there.
char **full_command(const struct options *options);
