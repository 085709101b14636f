#include "state.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const char *prefix;
static int started = -1;

void state_init(const char *given) { prefix = given; }

// A FIFO has a writer for exactly as long as this process lives. Sandboxed runtimes do not share FIFOs between
// containers, so there the executor goes by the heartbeat.
void announce(void) {
  char *alive = join(prefix, ".", "alive");
  if (mkfifo(alive, 0644) == 0 && chmod(alive, 0644) == 0) open(alive, O_RDWR | O_CLOEXEC);
  started = create_state("started");
}

void heartbeat(void) {
  static long last;
  if (now_ms() - last < 500) return;
  last = now_ms();
  futimens(started, NULL);
}

int create_state(const char *suffix) {
  char *path = join(prefix, ".", suffix);
  int fd = create_public(path);
  free(path);
  return fd;
}

int read_exit_code(const char *path) {
  char record[8] = "";
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return -1;
  ssize_t length = read(fd, record, sizeof record - 1);
  close(fd);
  return length > 0 ? atoi(record) : -1;
}

void finish(int code, const char *ending, const char *format, ...) {
  char *detail;
  va_list values;
  va_start(values, format);
  if (vasprintf(&detail, format, values) < 0) abort();
  va_end(values);
  if (*detail) dprintf(STDERR_FILENO, "tiphys: %s\n", detail);

  // Renamed into place, so that nobody reads half a record.
  dprintf(create_state("exiting"), "%d %s\n%s", code, ending, detail);
  rename(join(prefix, ".", "exiting"), join(prefix, ".", "exit"));
  _exit(code);
}

int create_public(const char *path) {
  int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
  if (fd >= 0) fchmod(fd, 0644);
  return fd;
}

bool write_all(int fd, const void *bytes, size_t length) {
  for (const char *next = bytes, *end = next + length; next < end;) {
    ssize_t written = write(fd, next, end - next);
    if (written >= 0) next += written;
    // The command shares our streams, and may have made them non-blocking.
    else if (errno == EAGAIN) poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
    else return false;
  }
  return true;
}

char *join(const char *first, const char *separator, const char *second) {
  char *joined;
  if (asprintf(&joined, "%s%s%s", first, separator, second) < 0) abort();
  return joined;
}

long now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}
