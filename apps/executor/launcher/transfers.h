// The hand-over of inputs and outputs. The executor may be another user, and sees none of this image's files.
#pragma once
#include "options.h"

// Ends the launcher, before anything is downloaded, if a copy of an input could not give what a mount would.
void check_inputs(const struct options *options);
void place_inputs(const struct options *options);
// Marks each output with TO.collected once it has been dealt with, and one of a few megabytes or less with TO.small.
// Leaves TO.error for an output that exists but cannot be copied, and no TO for one that is missing.
void collect_outputs(const struct options *options);
