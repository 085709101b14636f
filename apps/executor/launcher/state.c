#include "state.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "argo-files.h"

static const char *prefix;
static int started = -1;

void state_init(const char *given) { prefix = given; }

// A FIFO has a writer for exactly as long as this process lives. Sandboxed runtimes do not share FIFOs between
// containers, so there the executor goes by the heartbeat.
void announce(const char *mark) {
  char *alive = join(prefix, ".", "alive");
  if (mkfifo(alive, 0644) == 0 && chmod(alive, 0644) == 0) open(alive, O_RDWR | O_CLOEXEC);
  started = create_state("started", NULL);
  if (started < 0) finish(FAULT_CODE, "fault", "cannot announce the container to the executor: %s", strerror(errno));
  leave_mark(mark);
}

void leave_mark(const char *mark) {
  int message = mark ? open(mark, O_WRONLY | O_CLOEXEC) : -1;
  if (message >= 0) write_all(message, "\n", 1);
  close(message);
}

void heartbeat(void) {
  static long last;
  if (now_ms() - last < 500) return;
  last = now_ms();
  futimens(started, NULL);
}

int create_state(const char *suffix, const char *argo_name) {
  char *path = join(prefix, ".", suffix);
  int fd = create_public(path);
  if (fd >= 0 && argo_name) argo_link(path, argo_name);
  free(path);
  return fd;
}

int read_number(const char *path) {
  char record[8] = "";
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return -1;
  ssize_t length = read(fd, record, sizeof record - 1);
  close(fd);
  return length > 0 ? atoi(record) : -1;
}

// Renamed into place, so that nobody reads half a record.
static void write_record(const char *suffix, int code, const char *ending, const char *detail) {
  dprintf(create_state("exiting", NULL), "%d %s\n%s", code, ending, detail);
  rename(join(prefix, ".", "exiting"), join(prefix, ".", suffix));
}

void record_end(int code, const char *ending, const char *detail) { write_record("ended", code, ending, detail); }

void finish(int code, const char *ending, const char *format, ...) {
  char *detail;
  va_list values;
  va_start(values, format);
  if (vasprintf(&detail, format, values) < 0) abort();
  va_end(values);
  if (*detail) dprintf(STDERR_FILENO, "tiphys: %s\n", detail);
  argo_record_exit(code);
  write_record("exit", code, ending, detail);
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
