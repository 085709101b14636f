#include "environment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The controller has escaped all but the references that only this process can resolve.
static char *expand(const char *text) {
  char *expanded;
  size_t size;
  FILE *out = open_memstream(&expanded, &size);
  for (const char *end; *text; text++) {
    const char *value = NULL;
    if (text[0] == '$' && text[1] == '$') text++;
    else if (text[0] == '$' && text[1] == '(' && (end = strchr(text, ')'))) value = getenv(strndup(text + 2, end - text - 2));
    if (!value) {
      fputc(*text, out);
      continue;
    }
    fputs(value, out);
    text = end;
  }
  fclose(out);
  return expanded;
}

void apply_environment(struct options *options) {
  for (char **word = options->command; *word; word++) *word = expand(*word);
  for (char **variable = options->variables; *variable; variable++) *variable = expand(*variable);
  for (char **variable = options->variables; *variable; variable++) putenv(*variable);
}
