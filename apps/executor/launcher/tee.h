// Keeps copies of the command's output. A stream of which no copy is wanted is left alone.
#pragma once
#include <sys/types.h>

#include "options.h"

// Index 0 is standard output, and 1 standard error. A descriptor that is not in use is -1.
struct tee {
  int from[2], into[2];
  int stdout_copy;
  off_t stdout_size;
};

struct tee tee_open(const struct options *options);
// In the child.
void tee_redirect(const struct tee *tee);
// In the parent.
void tee_started(struct tee *tee);
// Passes on some of what a readable stream holds. Gives the number of bytes.
ssize_t tee_pump(struct tee *tee, int stream);
void tee_close(struct tee *tee);
// Why a copy is incomplete, or 0.
int tee_error(void);
