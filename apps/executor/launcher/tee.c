#include "tee.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "state.h"

// No result is this large. Beyond it the copy of standard output has the true size, but takes no disk space.
enum { KEPT_STDOUT = 2 << 20 };
// How long output may still come after the command's end, as from the `tee` of `exec > >(tee FILE)`.
enum { LINGER_MS = 500 };

// One log spans all retries.
static int log_copy = -1, first_error;

static int open_copy(const char *suffix, const char *argo_name) {
  int fd = create_state(suffix, argo_name);
  if (fd < 0) finish(FAULT_CODE, "fault", "cannot keep the command's output: %s", strerror(errno));
  return fd;
}

struct tee tee_open(const struct options *options) {
  struct tee tee = {.from = {-1, -1}, .into = {-1, -1}, .stdout_copy = -1};
  if (options->keep_stdout) tee.stdout_copy = open_copy("stdout", "stdout");
  if (options->keep_log && log_copy < 0) log_copy = open_copy("log", "combined");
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
  if (tee->stdout_size < KEPT_STDOUT) keep(tee->stdout_copy, bytes, length);
  tee->stdout_size += length;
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

static void linger(struct tee *tee) {
  for (long end = now_ms() + LINGER_MS, left; (tee->from[0] >= 0 || tee->from[1] >= 0) && (left = end - now_ms()) > 0;) {
    struct pollfd sources[] = {{tee->from[0], POLLIN, 0}, {tee->from[1], POLLIN, 0}};
    poll(sources, 2, left);
    for (int stream = 0; stream < 2; stream++) {
      if (sources[stream].revents) tee_pump(tee, stream);
    }
  }
}

// Does not wait for the pipes to close: a background process may keep them open, and go on writing, for ever.
void tee_close(struct tee *tee) {
  linger(tee);
  for (int stream = 0; stream < 2; stream++) {
    int buffered = 0;
    ioctl(tee->from[stream], FIONREAD, &buffered);
    while (buffered > 0 && tee->from[stream] >= 0) buffered -= tee_pump(tee, stream);
    close(tee->from[stream]);
  }
  if (tee->stdout_size > KEPT_STDOUT) ftruncate(tee->stdout_copy, tee->stdout_size);
  close(tee->stdout_copy);
}

int tee_error(void) { return first_error; }
