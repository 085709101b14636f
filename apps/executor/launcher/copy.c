#include "copy.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "state.h"

const char *next_entry(DIR *folder) {
  for (struct dirent *entry; (entry = readdir(folder));) {
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..")) return entry->d_name;
  }
  return NULL;
}

static mode_t public_bits(const struct stat *entry) { return S_ISDIR(entry->st_mode) ? 0555 : 0444; }

static bool fail(struct copy *copy, const char *path) {
  if (!copy->failed) copy->failed = strdup(path);
  return false;
}

static bool copy_file(struct copy *copy, const char *from, const char *to) {
  static char bytes[1 << 17];
  int source = open(from, O_RDONLY | O_CLOEXEC);
  if (source < 0) return fail(copy, from);
  // Replaces what is there, so that a link in the image cannot lead the write elsewhere.
  unlink(to);
  int target = open(to, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (target < 0) return fail(copy, to);
  for (ssize_t length; (length = read(source, bytes, sizeof bytes)); heartbeat()) {
    if (length < 0) return fail(copy, from);
    if (!write_all(target, bytes, length)) return fail(copy, to);
  }
  close(source);
  return close(target) == 0 || fail(copy, to);
}

static bool copy_link(struct copy *copy, const char *from, const char *to) {
  static char target[PATH_MAX];
  ssize_t length = readlink(from, target, sizeof target - 1);
  if (length < 0) return fail(copy, from);
  target[length] = '\0';
  unlink(to);
  return symlink(target, to) == 0 || fail(copy, to);
}

static bool copy_entry(struct copy *copy, const char *from, const char *to, size_t root_length);

static bool copy_folder(struct copy *copy, const char *from, const char *to, size_t root_length) {
  if (mkdir(to, 0700) && errno != EEXIST) return fail(copy, to);
  DIR *folder = opendir(from);
  // What mkfs leaves in a new volume is not the step's, and only root may look at it.
  if (!folder) return (errno == EACCES && !strcmp(basename(strdup(from)), "lost+found")) || fail(copy, from);
  for (const char *name; (name = next_entry(folder));) {
    char *source = join(from, "/", name), *target = join(to, "/", name);
    if (!copy_entry(copy, source, target, root_length)) return false;
    free(source);
    free(target);
  }
  closedir(folder);
  return true;
}

static bool copy_entry(struct copy *copy, const char *from, const char *to, size_t root_length) {
  const char *below_root = from + root_length;
  struct stat entry;
  if ((*below_root ? lstat : stat)(from, &entry)) return fail(copy, from);
  if (S_ISLNK(entry.st_mode)) return copy_link(copy, from, to);
  if (entry.st_dev == copy->except.st_dev && entry.st_ino == copy->except.st_ino) return true;
  if (!S_ISDIR(entry.st_mode) && !S_ISREG(entry.st_mode)) return true;
  if (!(S_ISDIR(entry.st_mode) ? copy_folder(copy, from, to, root_length) : copy_file(copy, from, to))) return false;

  mode_t mode = entry.st_mode & 07777;
  if (copy->true_modes >= 0 && (mode | public_bits(&entry)) != mode) {
    dprintf(copy->true_modes, "%o %s%c", mode, below_root, '\0');
    mode |= public_bits(&entry);
  }
  // These two fail on a folder that another user made, such as the root of a volume. It keeps its own.
  chmod(to, mode);
  utimensat(AT_FDCWD, to, (struct timespec[]){entry.st_atim, entry.st_mtim}, 0);
  heartbeat();
  return true;
}

bool copy_tree(struct copy *copy, const char *from, const char *to) { return copy_entry(copy, from, to, strlen(from)); }

void restore_modes(const char *list, const char *root) {
  FILE *modes = fopen(list, "re");
  if (!modes) return;
  char *line = NULL, *rest;
  for (size_t size = 0; getdelim(&line, &size, '\0', modes) > 0;) {
    mode_t mode = strtol(line, &rest, 8);
    char *path = join(root, "", rest + 1);
    chmod(path, mode);
    free(path);
  }
  fclose(modes);
}

static bool is_public_tree(const char *path) {
  struct stat entry;
  if (lstat(path, &entry)) return false;
  if ((entry.st_mode & public_bits(&entry)) != public_bits(&entry)) return false;
  if (!S_ISDIR(entry.st_mode)) return true;
  DIR *folder = opendir(path);
  bool public = folder;
  for (const char *name; public && (name = next_entry(folder)); heartbeat()) {
    char *inner = join(path, "/", name);
    public = is_public_tree(inner);
    free(inner);
  }
  if (folder) closedir(folder);
  return public;
}

bool is_direct(const char *path, mode_t folder_bits) {
  struct stat entry;
  // What we may not look at, we could not copy either.
  if (lstat(path, &entry) == 0 && S_ISLNK(entry.st_mode)) return false;
  for (char *above = parent_of(path); strlen(above) > 1; above = parent_of(above)) {
    if (lstat(above, &entry) == 0 && (S_ISLNK(entry.st_mode) || (entry.st_mode & folder_bits) != folder_bits)) return false;
  }
  return true;
}

bool is_public(const char *path) { return is_direct(path, 0111) && is_public_tree(path); }

bool make_parents(const char *path) {
  char *parent = parent_of(path);
  return access(parent, F_OK) == 0 || (errno == ENOENT && make_parents(parent) && mkdir(parent, 0777) == 0);
}

char *parent_of(const char *path) { return strdup(dirname(strdup(path))); }
