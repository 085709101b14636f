// Copying files and folders between the container's file system and the shared folder.
#pragma once
#include <stdbool.h>
#include <sys/stat.h>

struct copy {
  // If not -1: make everything readable by all, and list here each true mode that differs, as "OCTAL /PATH\0".
  int true_modes;
  // A folder to leave out.
  struct stat except;
  // After a failure, the path that caused it. `errno` says why.
  char *failed;
};

// Keeps modes, times and symbolic links, but follows a link at `from` itself. Leaves out sockets, pipes and devices.
bool copy_tree(struct copy *copy, const char *from, const char *to);
// Applies a list of true modes, if there is one, to the tree at `root`.
void restore_modes(const char *list, const char *root);
// Whether any user can read the whole tree, without following a link to get there.
bool is_public(const char *path);
bool make_parents(const char *path);
// A new string.
char *parent_of(const char *path);
