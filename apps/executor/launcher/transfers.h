// The hand-over of inputs and outputs. The executor may be another user, and sees none of this image's files.
#pragma once
#include "options.h"

// Ends the launcher if an input could not be put in its place, naming the folders that would have to be volumes.
void check_inputs(const struct options *options);
void place_inputs(const struct options *options);
// Leaves TO.error for an output that exists but cannot be copied, and nothing for one that is missing.
void collect_outputs(const struct options *options);
