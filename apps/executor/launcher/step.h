// One step's command, from the wait for its inputs to the handing over of its outputs.
#pragma once
#include "options.h"

// Exits with the command's code.
_Noreturn void run_step(struct options options);
