// Leaves a worker as the next step should find it. What cannot be put back makes the worker spent.
#pragma once
#include <stdbool.h>
#include <time.h>

#include "options.h"

// The worker before its first step.
struct site {
  struct timespec since;
  char *working_folder;
};

// What to remove after a step: for each declared path, the first part of it that was not there before.
struct traces {
  struct trace {
    int folder;
    char *name;
  } *list;
  // A declared path is part of the image, which no removal could restore.
  bool changes_image;
};

struct site site_now(void);
// Before a step. Gives false if an earlier step has left something at one of its paths.
bool survey(struct traces *traces, const struct options *step, const struct site *site);
// Kills every descendant of this process. Gives whether all have gone.
bool end_processes(void);
bool clean_up(const struct traces *traces, const struct options *step);
