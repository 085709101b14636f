// The launcher runs a step's command inside the step's own image. It is static, so that image needs no shell or libc.
#include "options.h"
#include "step.h"
#include "worker.h"

int main(int argc, char **argv) {
  struct options options = parse_options(argc, argv);
  if (options.serves) serve(&options);
  run_step(options);
}
