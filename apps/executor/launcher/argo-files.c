#include "argo-files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "copy.h"
#include "state.h"

static const char *folder, *signal_file;

void argo_files_init(const char *given) {
  if (!(folder = given)) return;
  signal_file = join(folder, "/", "signal");
  // The pod's containers may be different users.
  mode_t mask = umask(0);
  if (make_parents(folder)) mkdir(folder, 0777);
  umask(mask);
}

void argo_link(const char *path, const char *name) {
  if (folder) symlink(path, join(folder, "/", name));
}

void argo_record_exit(int code) {
  if (!folder) return;
  char *part = join(folder, "/", ".exitcode");
  dprintf(create_public(part), "%d", code);
  rename(part, join(folder, "/", "exitcode"));
}

int argo_take_signal(void) {
  int number = folder ? read_number(signal_file) : -1;
  return number > 0 && unlink(signal_file) == 0 ? number : 0;
}

bool argo_is_paused(const char *variable, const char *name) {
  const char *value = getenv(variable);
  if (!folder || !value || strcmp(value, "true")) return false;
  char *path = join(folder, "/", name);
  bool is_released = access(path, F_OK) == 0;
  free(path);
  return !is_released;
}
