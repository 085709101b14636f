#include "step.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "argo-files.h"
#include "command.h"
#include "state.h"
#include "tee.h"
#include "transfers.h"

static void skip_if_stopped(const struct options *options) {
  if (is_dismissed(options)) finish(0, "skipped", "%s", "");
  if (stop_signal()) finish(128 + stop_signal(), "skipped", "stopped before the command started");
}

static void wait_for(const char *record, const struct options *options) {
  int code;
  for (long delay = 1; (code = read_number(record)) < 0; delay += delay < 50) {
    pause_ms(delay);
    skip_if_stopped(options);
  }
  if (code != 0) finish(FAULT_CODE, "skipped", "the command was not run, as an input or a dependency failed");
}

static void pause_if_asked(const char *variable, const char *name, const struct options *options) {
  while (argo_is_paused(variable, name) && !stop_signal() && !is_dismissed(options)) pause_ms(100);
}

static struct result run_with_retries(const struct options *options, char **command) {
  for (long retries = options->retries;; retries--) {
    struct result result = run_command(options, command);
    if (result.code == 0 || result.start_error || retries == 0) return result;
    pause_ms(options->retry_delay_ms);
    if (stop_signal()) return result;
  }
}

void run_step(struct options options) {
  state_init(options.state);
  argo_files_init(options.argo_files);
  catch_signals();
  check_inputs(&options);
  announce(options.mark);

  for (const char **record = options.after; *record; record++) wait_for(*record, &options);
  if (options.after_unless_root && geteuid() != 0) wait_for(options.after_unless_root, &options);
  place_inputs(&options);
  char **command = full_command(&options);
  pause_if_asked("ARGO_DEBUG_PAUSE_BEFORE", "before", &options);
  pause_ms(0);
  skip_if_stopped(&options);

  struct result result = run_with_retries(&options, command);
  // However a sidecar takes being stopped, that is no failure of the step.
  int code = result.dismissed ? 0 : result.code;
  const char *ending = stop_signal() ? "interrupted" : "ran", *detail = "";
  if (result.start_error) {
    bool is_unlisted = result.start_error == ENOENT && !strchr(command[0], '/');
    const char *cause = is_unlisted ? "executable file not found in $PATH" : strerror(result.start_error);
    detail = join(join("cannot run \"", command[0], "\""), ": ", cause);
  } else if (result.code == 0 && tee_error()) {
    code = FAULT_CODE;
    ending = "fault";
    detail = join("cannot keep the command's output", ": ", strerror(tee_error()));
  }
  pause_if_asked("ARGO_DEBUG_PAUSE_AFTER", "after", &options);
  record_end(code, ending, detail);
  collect_outputs(&options);
  finish(code, ending, "%s", detail);
}
