#include "transfers.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "copy.h"
#include "state.h"

static bool exists(const char *path) { return access(path, F_OK) == 0; }

static bool is_top(const char *path) { return !strcmp(path, "/") || !strcmp(path, "."); }

static bool is_empty(const char *path) {
  DIR *folder = opendir(path);
  int entries = 0;
  while (folder && readdir(folder)) entries++;
  return folder && closedir(folder) == 0 && entries <= 2;
}

// The folder that must become a volume before an input can be written to the path, or NULL.
static const char *needed_volume(const char *path) {
  const char *missing = path, *present = path;
  for (; !exists(present) && !is_top(present); present = parent_of(present)) missing = present;
  if (access(present, W_OK) == 0) return NULL;

  struct stat entry;
  bool is_file = stat(path, &entry) == 0 && !S_ISDIR(entry.st_mode);
  if (is_file && access(parent_of(path), W_OK) == 0) return NULL;
  if (is_file) finish(FAULT_CODE, "fault", "cannot replace the image's file %s with an input: it is read-only", path);
  if (*path != '/') finish(FAULT_CODE, "fault", "cannot write the input %s. Give it an absolute path", path);

  // A volume must hide nothing that the image has there. One at the path itself can only take a folder.
  bool fits_in_parent = present != path && !is_top(present) && is_empty(present);
  return fits_in_parent ? present : missing;
}

void check_inputs(const struct options *options) {
  const char *folders = "";
  for (const struct transfer *input = options->inputs; input->from; input++) {
    const char *folder = input->on_volume ? NULL : needed_volume(input->to);
    if (folder) folders = join(folders, "\n", folder);
  }
  if (*folders) finish(FAULT_CODE, "unwritable", "the container's inputs need volumes at:%s", folders);
}

static void place(const struct transfer *input) {
  struct copy copy = {.true_modes = -1};
  if (make_parents(input->to) && copy_tree(&copy, input->from, input->to)) {
    restore_modes(join(input->from, ".", "modes"), input->to);
    // An init container may change what it finds on a volume, so later containers must not place it again.
    if (input->on_volume) rename(input->from, join(input->from, ".", "placed"));
    return;
  }
  const char *cause = errno == EISDIR ? "it is a file, and the container cannot write one there" : strerror(errno);
  finish(FAULT_CODE, "fault", "cannot write the input artifact %s: %s. Choose a path on a volume or in a new folder",
         copy.failed ? copy.failed : input->to, cause);
}

void place_inputs(const struct options *options) {
  // An input that is not staged was optional, or went straight to its volume.
  for (const struct transfer *input = options->inputs; input->from; input++) {
    if (exists(input->from)) place(input);
  }
}

static void collect(const struct transfer *output, const char *shared_folder) {
  if (!exists(output->from) && (errno == ENOENT || errno == ENOTDIR)) return;
  if (output->on_volume && is_public(output->from)) return;

  struct copy copy = {.true_modes = create_public(join(output->to, ".", "modes"))};
  stat(shared_folder, &copy.except);
  if (!copy_tree(&copy, output->from, output->to)) {
    const char *cause = strerror(errno);
    dprintf(create_public(join(output->to, ".", "error")), "%s: %s", copy.failed, cause);
  }
  close(copy.true_modes);
}

void collect_outputs(const struct options *options) {
  for (const struct transfer *output = options->outputs; output->from; output++) {
    collect(output, parent_of(options->state));
  }
}
