// Reads a file of bitcode or assembly, structurizes it, and prints the result, through the C API.

#include <stdio.h>

#include "tools/c_api/cfgkit.h"

// Prints a line for each function with a body.
static void summarize(const cfgkit_module* module, const char* when) {
  for (uint32_t index = 0; index < cfgkit_global_count(module); ++index) {
    const cfgkit_value function = cfgkit_global_at(module, index);
    const uint32_t blocks = cfgkit_block_count(function);
    if (blocks == 0) continue;
    uint32_t instructions = 0;
    for (uint32_t block = 0; block < blocks; ++block) {
      instructions += cfgkit_instruction_count(cfgkit_block_at(function, block));
    }
    const cfgkit_string name = cfgkit_name_of(function);
    fprintf(stderr, "%s: %.*s has %u blocks and %u instructions\n", when, (int)name.size, name.data,
            blocks, instructions);
  }
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: structurize_file FILE\n", stderr);
    return 2;
  }
  char* error = NULL;
  char* text = NULL;
  cfgkit_module* module = cfgkit_read_file(argv[1], &error);
  if (module != NULL) {
    summarize(module, "before");
    if (cfgkit_run_passes(module, "structurizecfg<shader>", &error)) {
      summarize(module, "after");
      text = cfgkit_print(module, &error);
    }
    fputs(cfgkit_warnings(module), stderr);
    cfgkit_module_destroy(module);
  }
  if (text == NULL) {
    fprintf(stderr, "%s\n", error);
    cfgkit_free(error);
    return 1;
  }
  fputs(text, stdout);
  cfgkit_free(text);
  return 0;
}
