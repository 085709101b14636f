#include "tee.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "state.h"

// Only the end of standard output becomes the result, so the disk space of the rest is given back.
enum { KEPT_STDOUT = 1 << 20 };

// One log spans all retries.
static int log_copy = -1, first_error;

static int open_copy(const char *suffix) {
  int fd = create_state(suffix);
  if (fd < 0) finish(FAULT_CODE, "fault", "cannot keep the command's output: %s", strerror(errno));
  return fd;
}

struct tee tee_open(const struct options *options) {
  struct tee tee = {.from = {-1, -1}, .into = {-1, -1}, .stdout_copy = -1};
  if (options->keep_stdout) tee.stdout_copy = open_copy("stdout");
  if (options->keep_log && log_copy < 0) log_copy = open_copy("log");
  bool wanted[] = {options->keep_stdout || options->keep_log, options->keep_log};
  for (int stream = 0; stream < 2; stream++) {
    if (!wanted[stream]) continue;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC)) finish(FAULT_CODE, "fault", "cannot make a pipe: %s", strerror(errno));
    // A command that changes its user must still be able to open /dev/stdout.
    fchmod(ends[1], 0622);
    tee.from[stream] = ends[0];
    tee.into[stream] = ends[1];
  }
  return tee;
}

void tee_redirect(const struct tee *tee) {
  for (int stream = 0; stream < 2; stream++) {
    if (tee->into[stream] >= 0) dup2(tee->into[stream], STDOUT_FILENO + stream);
  }
}

void tee_started(struct tee *tee) {
  for (int stream = 0; stream < 2; stream++) close(tee->into[stream]);
}

static void keep(int copy, const char *bytes, size_t length) {
  if (copy >= 0 && !write_all(copy, bytes, length) && !first_error) first_error = errno;
}

static void keep_stdout(struct tee *tee, const char *bytes, size_t length) {
  keep(tee->stdout_copy, bytes, length);
  off_t before = tee->stdout_size / KEPT_STDOUT, after = (tee->stdout_size += length) / KEPT_STDOUT;
  if (after > before && after > 1) {
    fallocate(tee->stdout_copy, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (after - 2) * KEPT_STDOUT, KEPT_STDOUT);
  }
}

ssize_t tee_pump(struct tee *tee, int stream) {
  static char bytes[65536];
  ssize_t length = read(tee->from[stream], bytes, sizeof bytes);
  if (length <= 0) {
    close(tee->from[stream]);
    tee->from[stream] = -1;
    return 0;
  }
  write_all(STDOUT_FILENO + stream, bytes, length);
  keep(log_copy, bytes, length);
  if (stream == 0) keep_stdout(tee, bytes, length);
  return length;
}

// Takes what the pipes hold now and no more: a background process may keep them open, and go on writing, for ever.
void tee_close(struct tee *tee) {
  for (int stream = 0; stream < 2; stream++) {
    int buffered = 0;
    ioctl(tee->from[stream], FIONREAD, &buffered);
    while (buffered > 0 && tee->from[stream] >= 0) buffered -= tee_pump(tee, stream);
    close(tee->from[stream]);
  }
  close(tee->stdout_copy);
}

int tee_error(void) { return first_error; }
