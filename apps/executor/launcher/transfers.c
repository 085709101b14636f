#include "transfers.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "copy.h"
#include "state.h"

enum { SMALL_OUTPUT = 4 << 20, ENTRY_COST = 32 << 10 };

static bool exists(const char *path) { return access(path, F_OK) == 0; }

static _Noreturn void refuse(const char *path, const char *cause) {
  finish(FAULT_CODE, "fault",
         "cannot put an input artifact at %s: %s. This pod has no init container to mount it there, so give it a path "
         "on a volume, such as an emptyDir",
         path, cause);
}

// Whether the image has a file below the folder. The runtime may have made folders there, and mounted volumes on them.
static bool holds_files(const char *path, dev_t device) {
  struct stat entry;
  if (lstat(path, &entry) || !S_ISDIR(entry.st_mode)) return true;
  DIR *folder = entry.st_dev == device ? opendir(path) : NULL;
  bool found = false;
  for (const char *name; folder && !found && (name = next_entry(folder));) found = holds_files(join(path, "/", name), device);
  if (folder) closedir(folder);
  return found;
}

static void check_input(const char *path) {
  struct stat entry;
  bool is_folder = stat(path, &entry) == 0 && S_ISDIR(entry.st_mode);
  if (is_folder && holds_files(join(path, "/", "."), entry.st_dev)) refuse(path, "it would have to hide the image's files");
  const char *present = is_folder ? path : parent_of(path);
  while (!exists(present) && strcmp(present, parent_of(present))) present = parent_of(present);
  if (access(present, W_OK)) refuse(path, join("the container may not write to", " ", present));
}

void check_inputs(const struct options *options) {
  for (const struct transfer *input = options->inputs; input->from; input++) {
    if (input->place == IN_IMAGE) check_input(input->to);
  }
}

static void place(const struct transfer *input) {
  struct copy copy = {.true_modes = -1};
  if (make_parents(input->to) && copy_tree(&copy, input->from, input->to)) {
    restore_modes(join(input->from, ".", "modes"), input->to);
    return;
  }
  const char *path = copy.failed ? copy.failed : input->to;
  const char *cause = errno == EISDIR ? "it is a file, and a folder is in its way" : strerror(errno);
  if (input->place == IN_IMAGE) refuse(path, cause);
  finish(FAULT_CODE, "fault", "cannot put an input artifact at %s: %s. Let the pod's user write there, as fsGroup does",
         path, cause);
}

void place_inputs(const struct options *options) {
  // An input that is not staged was optional, or went straight to its volume.
  for (const struct transfer *input = options->inputs; input->from; input++) {
    if (exists(input->from)) place(input);
  }
}

static void collect(const struct transfer *output, const char *shared_folder) {
  if (!exists(output->from) && (errno == ENOENT || errno == ENOTDIR)) return;
  if (output->place == ON_VOLUME && is_public(output->from)) return;
  if (output->place == ON_VOLUME_FOR_ROOT && is_direct(output->from, 0)) return;

  struct copy copy = {.true_modes = create_public(join(output->to, ".", "modes"))};
  stat(shared_folder, &copy.except);
  if (!copy_tree(&copy, output->from, output->to)) {
    const char *cause = strerror(errno);
    dprintf(create_public(join(output->to, ".", "error")), "%s: %s", copy.failed, cause);
  }
  close(copy.true_modes);
}

// Takes the tree's size from the budget, and gives up when that is spent.
static bool fits(const char *path, off_t *budget) {
  struct stat entry;
  if (stat(path, &entry)) return true;
  if ((*budget -= entry.st_size + ENTRY_COST) < 0) return false;
  DIR *folder = S_ISDIR(entry.st_mode) ? opendir(path) : NULL;
  for (const char *name; folder && *budget >= 0 && (name = next_entry(folder));) fits(join(path, "/", name), budget);
  if (folder) closedir(folder);
  return *budget >= 0;
}

// Small outputs go first: the grace period may run out over a large one.
void collect_outputs(const struct options *options) {
  for (int takes_large = 0; takes_large < 2; takes_large++) {
    for (const struct transfer *output = options->outputs; output->from; output++) {
      char *mark = join(output->to, ".", "collected");
      if (exists(mark) || !(takes_large || fits(output->from, &(off_t){SMALL_OUTPUT}))) continue;
      collect(output, parent_of(options->state));
      if (!takes_large) close(create_public(join(output->to, ".", "small")));
      close(create_public(mark));
    }
  }
}
