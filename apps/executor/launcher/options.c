#include "options.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "state.h"

static _Noreturn void usage(void) {
  fputs("usage: launcher --state PREFIX [OPTION...] -- COMMAND [ARGUMENT...]\n", stderr);
  exit(FAULT_CODE);
}

static const char *take(char ***rest) {
  if (!**rest) usage();
  return *(*rest)++;
}

static struct transfer take_transfer(char ***rest, enum place place) {
  const char *from = take(rest);
  return (struct transfer){from, take(rest), place};
}

struct options parse_options(int argc, char **argv) {
  const char **after = calloc(argc, sizeof *after);
  struct transfer *input = calloc(argc, sizeof *input), *output = calloc(argc, sizeof *output);
  const char **declared = calloc(argc, sizeof *declared), **emptied = calloc(argc, sizeof *emptied);
  char **variable = calloc(argc, sizeof *variable);
  struct options options = {
      .after = after, .inputs = input, .outputs = output, .variables = variable, .declared = declared, .emptied = emptied};

  char **rest = argv + 1;
  for (const char *name; strcmp(name = take(&rest), "--");) {
    if (!strcmp(name, "--state")) options.state = take(&rest);
    else if (!strcmp(name, "--mark")) options.mark = take(&rest);
    else if (!strcmp(name, "--after")) *after++ = take(&rest);
    else if (!strcmp(name, "--after-unless-root")) options.after_unless_root = take(&rest);
    else if (!strcmp(name, "--argo-files")) options.argo_files = take(&rest);
    else if (!strcmp(name, "--place")) *input++ = take_transfer(&rest, IN_IMAGE);
    else if (!strcmp(name, "--add")) *input++ = take_transfer(&rest, ON_VOLUME);
    else if (!strcmp(name, "--collect")) *output++ = take_transfer(&rest, IN_IMAGE);
    else if (!strcmp(name, "--collect-if-private")) *output++ = take_transfer(&rest, ON_VOLUME);
    else if (!strcmp(name, "--collect-if-linked")) *output++ = take_transfer(&rest, ON_VOLUME_FOR_ROOT);
    else if (!strcmp(name, "--umask-0")) options.umask_0 = true;
    else if (!strcmp(name, "--arguments")) options.arguments = take(&rest);
    else if (!strcmp(name, "--keep-stdout")) options.keep_stdout = true;
    else if (!strcmp(name, "--keep-log")) options.keep_log = true;
    else if (!strcmp(name, "--serve")) options.serves = true;
    else if (!strcmp(name, "--log-prefix")) options.log_prefix = take(&rest);
    else if (!strcmp(name, "--message")) options.message = take(&rest);
    else if (!strcmp(name, "--env")) *variable++ = strdup(take(&rest));
    else if (!strcmp(name, "--clean")) *declared++ = take(&rest);
    else if (!strcmp(name, "--empty")) *emptied++ = take(&rest);
    else if (!strcmp(name, "--outlast")) options.outlast = true;
    else if (!strcmp(name, "--until")) {
      options.until = take(&rest);
      options.grace_ms = atol(take(&rest));
    } else if (!strcmp(name, "--retry")) {
      options.retries = atol(take(&rest));
      options.retry_delay_ms = atol(take(&rest));
    } else usage();
  }
  if (!options.state || !(*rest || options.serves)) usage();
  options.command = rest;
  return options;
}

char **full_command(const struct options *options) {
  if (!options->arguments) return options->command;
  struct stat file;
  int fd = open(options->arguments, O_RDONLY | O_CLOEXEC);
  char *text = fd < 0 || fstat(fd, &file) ? MAP_FAILED : mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
  if (text == MAP_FAILED) finish(FAULT_CODE, "fault", "cannot read the arguments: %s", strerror(errno));

  size_t count = 0;
  while (options->command[count]) count++;
  // No argument is shorter than its NUL, so this is room enough.
  char **command = calloc(count + file.st_size + 1, sizeof *command);
  memcpy(command, options->command, count * sizeof *command);
  for (char *next = text; next < text + file.st_size; next += strlen(next) + 1) command[count++] = next;
  return command;
}
