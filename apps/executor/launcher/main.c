// The launcher runs a step's command inside the step's own image. It is static, so that image needs no shell or libc.
#include <string.h>

#include "command.h"
#include "options.h"
#include "state.h"
#include "tee.h"
#include "transfers.h"

static void skip_if_stopped(const struct options *options) {
  if (is_dismissed(options)) finish(0, "skipped", "%s", "");
  if (stop_signal()) finish(128 + stop_signal(), "skipped", "stopped before the command started");
}

static void wait_for(const char *record, const struct options *options) {
  int code;
  for (long delay = 1; (code = read_exit_code(record)) < 0; delay += delay < 50) {
    pause_ms(delay);
    skip_if_stopped(options);
  }
  if (code != 0) finish(FAULT_CODE, "skipped", "the command was not run, as an input or a dependency failed");
}

static struct result run_with_retries(const struct options *options, char **command) {
  for (long retries = options->retries;; retries--) {
    struct result result = run_command(options, command);
    if (result.code == 0 || result.start_error || retries == 0) return result;
    pause_ms(options->retry_delay_ms);
    if (stop_signal()) return result;
  }
}

int main(int argc, char **argv) {
  struct options options = parse_options(argc, argv);
  state_init(options.state);
  catch_signals();
  check_inputs(&options);
  announce();

  for (const char **record = options.after; *record; record++) wait_for(*record, &options);
  place_inputs(&options);
  char **command = full_command(&options);
  pause_ms(0);
  skip_if_stopped(&options);

  struct result result = run_with_retries(&options, command);
  const char *ending = stop_signal() ? "interrupted" : "ran";
  collect_outputs(&options);

  if (result.start_error) {
    finish(result.code, ending, "cannot run \"%s\": %s", command[0], strerror(result.start_error));
  }
  if (result.code == 0 && tee_error()) {
    finish(FAULT_CODE, "fault", "cannot keep the command's output: %s", strerror(tee_error()));
  }
  // However a sidecar takes being stopped, that is no failure of the step.
  finish(result.dismissed ? 0 : result.code, ending, "%s", "");
}
