// The files through which the executor, and the launchers of other containers, learn about this one.
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { FAULT_CODE = 64 };

void state_init(const char *prefix);
// Shows that this launcher runs, in a way that ends even if it is killed outright.
void announce(const char *mark);
// Writes a newline to the termination message, if one is given.
void leave_mark(const char *mark);
// Call this at least every second.
void heartbeat(void);
// Creates PREFIX.suffix, empty and readable by everyone, and shows it as `argo_name` too unless that is NULL.
int create_state(const char *suffix, const char *argo_name);
// The number at the start of a file, such as the code in an exit record. -1 while the file is missing or empty.
int read_number(const char *path);
// Writes what the exit record will say to PREFIX.ended, as the launcher may be killed while it copies the outputs.
void record_end(int code, const char *ending, const char *detail);
// Writes the exit record, "CODE ENDING\nDETAIL", and exits with the code. The detail also goes to standard error.
_Noreturn void finish(int code, const char *ending, const char *detail, ...) __attribute__((format(printf, 3, 4)));

// Creates a file, empty and readable by everyone whatever the umask, which must stay as the command expects it.
int create_public(const char *path);
bool write_all(int fd, const void *bytes, size_t length);
// A new string.
char *join(const char *first, const char *separator, const char *second);
long now_ms(void);
