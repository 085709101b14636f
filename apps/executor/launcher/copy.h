// Copying files and folders between the container's file system and the shared folder.
#pragma once
#include <dirent.h>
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
// Whether no link leads to the path, and each folder on the way has these bits in its mode.
bool is_direct(const char *path, mode_t folder_bits);
// Whether any user can read the whole tree, without following a link to get there.
bool is_public(const char *path);
// The next name in the folder that is neither "." nor "..", or NULL.
const char *next_entry(DIR *folder);
bool make_parents(const char *path);
// A new string.
char *parent_of(const char *path);
