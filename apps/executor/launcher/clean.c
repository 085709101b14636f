#include "clean.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "copy.h"
#include "state.h"

enum { LONGEST_DEATH_MS = 5000 };

struct site site_now(void) {
  struct site site = {.working_folder = getcwd(NULL, 0)};
  // Files are stamped by this clock.
  clock_gettime(CLOCK_REALTIME_COARSE, &site.since);
  return site;
}

static bool has_changed(const char *path, const struct timespec *since, bool is_root) {
  struct stat entry;
  if ((is_root ? stat : lstat)(path, &entry)) return true;
  if (entry.st_ctim.tv_sec != since->tv_sec ? entry.st_ctim.tv_sec > since->tv_sec : entry.st_ctim.tv_nsec >= since->tv_nsec) return true;
  DIR *folder = S_ISDIR(entry.st_mode) ? opendir(path) : NULL;
  bool found = false;
  for (const char *name; folder && !found && (name = next_entry(folder));) found = has_changed(join(path, "/", name), since, false);
  if (folder) closedir(folder);
  return found;
}

// Device numbers cannot tell two mounts of one disk apart. This rename is always refused, and first of all for that.
static bool is_on_volume(const char *folder) { return rename(join(folder, "/", "."), "/.") && errno == EXDEV; }

bool survey(struct traces *traces, const struct options *step, const struct site *site) {
  size_t count = 0;
  while (step->declared[count]) count++;
  struct trace *next = calloc(count + 1, sizeof *next);
  *traces = (struct traces){.list = next};
  bool is_fresh = !site->working_folder || chdir(site->working_folder) == 0;

  for (const char **declared = step->declared; *declared; declared++) {
    struct stat entry;
    const char *missing = NULL, *present = *declared;
    for (; lstat(present, &entry) && strcmp(present, parent_of(present)); present = parent_of(present)) missing = present;
    bool is_folder = stat(present, &entry) == 0 && S_ISDIR(entry.st_mode);
    // A volume that outlasts a pod outlasts a step too, and the others are emptied whole.
    if (is_on_volume(is_folder ? present : parent_of(present))) continue;
    if (missing) {
      *next++ = (struct trace){open(present, O_PATH | O_CLOEXEC), basename(strdup(missing))};
    } else {
      traces->changes_image = true;
      // A link counts as well as what it leads to.
      is_fresh = is_fresh && !has_changed(present, &site->since, true) && !has_changed(present, &site->since, false);
    }
  }
  return is_fresh;
}

static void kill_children(void) {
  DIR *processes = opendir("/proc");
  for (const char *name; processes && (name = next_entry(processes));) {
    char path[300], text[512] = "";
    snprintf(path, sizeof path, "/proc/%s/stat", name);
    int file = atoi(name) > 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    read(file, text, sizeof text - 1);
    close(file);
    // "PID (NAME) STATE PARENT ...", and the name may hold anything.
    const char *fields = strrchr(text, ')');
    if (fields && atoi(fields + 4) == getpid()) kill(atoi(name), SIGKILL);
  }
  if (processes) closedir(processes);
}

// The children of each that dies become ours, for the next round.
bool end_processes(void) {
  for (long end = now_ms() + LONGEST_DEATH_MS; now_ms() < end; usleep(500)) {
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0) continue;
    if (ended < 0) return true;
    kill_children();
  }
  return false;
}

static bool remove_entry(int folder, const char *name);

static bool empty_folder(int above, const char *name) {
  int fd = openat(above, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | (above == AT_FDCWD ? 0 : O_NOFOLLOW));
  if (fd < 0) return errno == ENOENT;
  DIR *folder = fdopendir(fd);
  bool is_done = true;
  for (const char *inner; (inner = next_entry(folder));) is_done &= remove_entry(fd, inner);
  closedir(folder);
  return is_done;
}

// It follows no link, and enters only a folder that has proved to be no mount point, so it never reaches another volume.
static bool remove_entry(int folder, const char *name) {
  if (unlinkat(folder, name, 0) == 0 || errno == ENOENT || errno == EBUSY) return true;
  if (unlinkat(folder, name, AT_REMOVEDIR) == 0 || errno == EBUSY) return true;
  if (errno != ENOTEMPTY) return false;
  struct stat entry;
  if (fstatat(folder, name, &entry, AT_SYMLINK_NOFOLLOW) == 0) fchmodat(folder, name, entry.st_mode | 0700, 0);
  // What then stays is the way to a mount point.
  return empty_folder(folder, name) && (unlinkat(folder, name, AT_REMOVEDIR) == 0 || errno == ENOTEMPTY);
}

bool clean_up(const struct traces *traces, const struct options *step) {
  bool is_clean = !traces->changes_image;
  for (const struct trace *trace = traces->list; is_clean && trace->name; trace++) is_clean = remove_entry(trace->folder, trace->name);
  for (const char **folder = step->emptied; is_clean && *folder; folder++) is_clean = empty_folder(AT_FDCWD, *folder);
  // The executor removes what is its own in there, and checks.
  empty_folder(AT_FDCWD, parent_of(step->state));
  return is_clean;
}
