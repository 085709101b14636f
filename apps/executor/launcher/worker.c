#include "worker.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clean.h"
#include "command.h"
#include "copy.h"
#include "environment.h"
#include "state.h"
#include "step-log.h"
#include "step.h"

enum { HEADER = 9, LONGEST_MESSAGE = 4096, KILLED = 128 + SIGKILL };
// How the process that serves one step exits, unless with KILLED.
enum { GO_ON = 1, LEAVE = 0 };

static int executor = -1;

static bool read_all(char *bytes, size_t length) {
  for (ssize_t count; length > 0; bytes += count, length -= count) {
    if ((count = read(executor, bytes, length)) <= 0) return false;
  }
  return true;
}

// Gives the letter, or 0 once the executor has gone.
static char receive(size_t *length) {
  char header[HEADER + 1] = "";
  if (!read_all(header, HEADER)) return 0;
  if (length) *length = strtoul(header + 1, NULL, 16);
  return header[0];
}

static void reply(char letter, const char *bytes, size_t length) {
  char message[HEADER + LONGEST_MESSAGE + 1];
  sprintf(message, "%c%08zx", letter, length);
  memcpy(message + HEADER, bytes, length);
  send(executor, message, HEADER + length, MSG_NOSIGNAL);
}

// Once there is an executor, it ends the step in hand first, and then this process.
static void on_stop(int number) {
  (void)number;
  if (executor < 0) _exit(0);
}

// The socket is abstract, since sandboxed runtimes share none on a volume.
static void connect_to_executor(const char *name_file) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  int file;
  while ((file = open(name_file, O_RDONLY | O_CLOEXEC)) < 0) usleep(10000);
  ssize_t length = read(file, address.sun_path + 1, sizeof address.sun_path - 1);
  close(file);
  int socket_fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (connect(socket_fd, (struct sockaddr *)&address, offsetof(struct sockaddr_un, sun_path) + 1 + length)) {
    perror("tiphys: cannot reach the worker's executor");
    _exit(FAULT_CODE);
  }
  executor = socket_fd;
}

static struct options receive_step(void) {
  size_t length;
  if (receive(&length) != 'R') _exit(LEAVE);
  char *text = malloc(length), **words = calloc(length + 2, sizeof *words);
  if (!read_all(text, length)) _exit(LEAVE);
  int count = 1;
  for (char *next = text; next < text + length; next += strlen(next) + 1) words[count++] = next;
  return parse_options(count, words);
}

// Until the step's own launcher has exited. Gives its code.
static int supervise(pid_t launcher, int children, struct step_log *log) {
  for (;;) {
    int status;
    for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == launcher) return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    struct pollfd sources[] = {{log->from[0], POLLIN, 0}, {log->from[1], POLLIN, 0}, {children, POLLIN, 0}, {executor, POLLIN, 0}};
    poll(sources, 4, -1);
    for (int stream = 0; stream < 2; stream++) {
      if (sources[stream].revents) log_pump(log, stream);
    }
    if (sources[2].revents) read(children, &(struct signalfd_siginfo){0}, sizeof(struct signalfd_siginfo));
    if (!sources[3].revents) continue;
    char letter = receive(NULL);
    if (!letter) return KILLED;
    kill(launcher, letter == 'T' ? SIGTERM : SIGKILL);
  }
}

static void hand_over_message(const char *path) {
  char text[LONGEST_MESSAGE];
  int file = open(path, O_RDWR | O_CLOEXEC | O_NONBLOCK);
  off_t size = lseek(file, 0, SEEK_END);
  // Like the kubelet, it keeps the end of a long one.
  ssize_t length = size > 0 ? pread(file, text, sizeof text, size > LONGEST_MESSAGE ? size - LONGEST_MESSAGE : 0) : 0;
  if (size > 0) ftruncate(file, 0);
  reply('E', text, length > 0 ? length : 0);
}

// In a process of its own, which adopts all that the step leaves running, and whose end frees all that it allocated.
static _Noreturn void serve_step(const struct site *site, bool is_first) {
  sigset_t original, held;
  sigfillset(&held);
  sigprocmask(SIG_BLOCK, &held, &original);
  sigemptyset(&held);
  sigaddset(&held, SIGCHLD);
  int children = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK);
  bool adopts = prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;

  struct options step = receive_step();
  struct traces traces;
  if (!survey(&traces, &step, site) && !is_first) {
    reply('S', "", 0);
    _exit(LEAVE);
  }
  reply('A', "", 0);

  struct step_log log = log_open(step.log_prefix);
  pid_t launcher = fork();
  if (launcher == 0) {
    close(executor);
    log_redirect(&log);
    apply_environment(&step);
    keep_mask(&original);
    run_step(step);
  }
  log_started(&log);
  int code = launcher < 0 ? KILLED : supervise(launcher, children, &log);
  bool is_alone = end_processes() && adopts;
  log_close(&log);
  hand_over_message(step.message);

  char letter;
  while ((letter = receive(NULL)) && letter != 'C') continue;
  if (code == KILLED || !letter) _exit(code == KILLED ? KILLED : LEAVE);
  if (!is_alone || !clean_up(&traces, &step)) {
    reply('S', "", 0);
    _exit(LEAVE);
  }
  char count[24];
  reply('C', count, sprintf(count, "%ld", log.bytes));
  _exit(GO_ON);
}

void serve(const struct options *options) {
  for (const int *number = (int[]){SIGTERM, SIGINT, SIGQUIT, 0}; *number; number++) signal(*number, on_stop);
  leave_mark(options->mark);
  // A step is the same user, and must not take the socket out of this process.
  prctl(PR_SET_DUMPABLE, 0);
  connect_to_executor(join(parent_of(options->state), "/", "worker-socket"));

  struct site site = site_now();
  for (bool is_first = true;; is_first = false) {
    int status;
    pid_t server = fork();
    if (server == 0) serve_step(&site, is_first);
    if (server < 0 || waitpid(server, &status, 0) < 0 || !WIFEXITED(status)) _exit(KILLED);
    if (WEXITSTATUS(status) != GO_ON) _exit(WEXITSTATUS(status));
  }
}
