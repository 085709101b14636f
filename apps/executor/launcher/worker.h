// A worker's launcher runs one step after another, as the executor asks. Their socket is the one thing here that a step
// cannot reach, so it carries all that says whose turn it is. A message is a letter, a length in 8 hex digits, and bytes.
//
//   executor                          launcher
//   R  options, each ended by a NUL   A  accepted, or S: this worker is spent, and nothing was run
//   T  stop it; K  kill it            E  its termination message, once all its processes are gone
//   C  clean up                       C  how many bytes it added to the log, or S
#pragma once
#include "options.h"

// Exits when the executor has gone, or with 137 after a step that was killed, so that the runtime tells if memory was why.
_Noreturn void serve(const struct options *options);
