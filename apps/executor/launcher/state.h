// The files through which the executor, and the launchers of other containers, learn about this one.
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { FAULT_CODE = 64 };

void state_init(const char *prefix);
// Shows that this launcher runs, in a way that ends even if it is killed outright.
void announce(void);
// Call this at least every second.
void heartbeat(void);
// Creates PREFIX.suffix, empty and readable by everyone.
int create_state(const char *suffix);
// The code in an exit record, or -1 while there is none.
int read_exit_code(const char *path);
// Writes the exit record, "CODE ENDING\nDETAIL", and exits with the code. The detail also goes to standard error.
_Noreturn void finish(int code, const char *ending, const char *detail, ...) __attribute__((format(printf, 3, 4)));

// Creates a file, empty and readable by everyone whatever the umask, which must stay as the command expects it.
int create_public(const char *path);
bool write_all(int fd, const void *bytes, size_t length);
// A new string.
char *join(const char *first, const char *separator, const char *second);
long now_ms(void);
