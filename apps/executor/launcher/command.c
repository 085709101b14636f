#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "argo-files.h"
#include "state.h"
#include "tee.h"

static sigset_t original_mask;
static bool has_mask;
static int signals, stopped_by;

void keep_mask(const sigset_t *mask) {
  original_mask = *mask;
  has_mask = true;
}

void catch_signals(void) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, has_mask ? NULL : &original_mask);
  signals = signalfd(-1, &all, SFD_CLOEXEC | SFD_NONBLOCK);
  if (signals < 0) finish(FAULT_CODE, "fault", "cannot watch for signals: %s", strerror(errno));
}

int stop_signal(void) { return stopped_by; }

// The next signal that is meant for the command, or 0.
static int next_signal(void) {
  struct signalfd_siginfo info;
  while (read(signals, &info, sizeof info) > 0) {
    int number = info.ssi_signo;
    bool is_our_own = number == SIGCHLD || (pid_t)info.ssi_pid == getpid();
    if (is_our_own) continue;
    if (number == SIGTERM || number == SIGINT || number == SIGQUIT) stopped_by = number;
    return number;
  }
  return 0;
}

void pause_ms(long duration) {
  for (long end = now_ms() + duration, left = duration; !stopped_by && left >= 0; left = end - now_ms() - 1) {
    poll(&(struct pollfd){.fd = signals, .events = POLLIN}, 1, left < 1000 ? left : 1000);
    while (next_signal()) continue;
    heartbeat();
  }
}

bool is_dismissed(const struct options *options) { return options->until && access(options->until, F_OK) == 0; }

static _Noreturn void become(const struct options *options, char **command, const struct tee *tee, int failure) {
  // As process 1 it would have led its own group, so `kill 0` and `kill -$$` must reach it and not us.
  setpgid(0, 0);
  tcsetpgrp(STDIN_FILENO, getpid());
  tee_redirect(tee);
  if (options->umask_0) umask(0);
  sigprocmask(SIG_SETMASK, &original_mask, NULL);
  execvp(command[0], command);
  int error = errno;
  write_all(failure, &error, sizeof error);
  _exit(error == ENOENT || error == ENOTDIR ? 127 : 126);
}

static pid_t start(const struct options *options, char **command, const struct tee *tee, int *start_error) {
  // A successful exec closes this pipe with nothing in it.
  int failure[2];
  pid_t child = pipe2(failure, O_CLOEXEC) ? -1 : fork();
  if (child < 0) finish(FAULT_CODE, "fault", "cannot start the command: %s", strerror(errno));
  if (child == 0) become(options, command, tee, failure[1]);
  close(failure[1]);
  read(failure[0], start_error, sizeof *start_error);
  close(failure[0]);
  return child;
}

// Reaps orphans too, as process 1 must. Gives the command's exit code, or -1 while it runs.
static int reap(pid_t child) {
  int status, code = -1;
  for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended == child) code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  }
  return code;
}

// As in Argo, its children get the signal too: a shell runs no trap while one of them works on.
static void signal_group(pid_t child, int number) {
  if (kill(-child, number)) kill(child, number);
}

struct result run_command(const struct options *options, char **command) {
  struct result result = {0};
  struct tee tee = tee_open(options);
  pid_t child = start(options, command, &tee, &result.start_error);
  tee_started(&tee);

  long kill_at = 0;
  while ((result.code = reap(child)) < 0) {
    struct pollfd sources[] = {{tee.from[0], POLLIN, 0}, {tee.from[1], POLLIN, 0}, {signals, POLLIN, 0}};
    poll(sources, 3, options->until ? 50 : 1000);
    for (int stream = 0; stream < 2; stream++) {
      if (sources[stream].revents) tee_pump(&tee, stream);
    }
    for (int number; (number = next_signal());) {
      if (number != SIGTERM || !options->outlast) signal_group(child, number);
    }
    int asked = argo_take_signal();
    if (asked) signal_group(child, asked);
    if (!result.dismissed && is_dismissed(options)) {
      result.dismissed = true;
      kill_at = now_ms() + options->grace_ms;
      signal_group(child, SIGTERM);
    }
    if (result.dismissed && now_ms() > kill_at) signal_group(child, SIGKILL);
    heartbeat();
  }
  tee_close(&tee);
  return result;
}
