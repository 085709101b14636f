// The files that Argo keeps in /var/run/argo/ctr/NAME. Workflows read and write them, and nothing of ours relies on them.
#pragma once
#include <stdbool.h>

// With no folder, the other functions do nothing.
void argo_files_init(const char *folder);
// Shows one of our own files under Argo's name for it.
void argo_link(const char *path, const char *name);
void argo_record_exit(int code);
// Takes the number that another container has written to the file `signal`. 0 if there is none.
int argo_take_signal(void);
// Whether the variable asks for a pause, and nobody has yet made the file that ends it.
bool argo_is_paused(const char *variable, const char *name);
