// A warm step's own variables. Those from Secrets, ConfigMaps and Services are the worker's.
#pragma once
#include "options.h"

// Expands the variables and the command by the worker's environment, and then adds the variables to it.
void apply_environment(struct options *options);
