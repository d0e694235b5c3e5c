// Prints a module's flags, and each function's dominator tree and loops, through the C API.

#include <stdio.h>

#include "tools/c_api/cfgkit.h"

// Each flag is a tuple: how a linker merges it, its name and its value.
static void print_flags(const cfgkit_module* module) {
  const uint32_t list = cfgkit_find_named_metadata(module, "llvm.module.flags");
  for (uint32_t index = 0; index < cfgkit_named_metadata_operand_count(module, list); ++index) {
    const cfgkit_metadata flag = cfgkit_named_metadata_operand_at(module, list, index);
    const cfgkit_string name = cfgkit_metadata_string(cfgkit_metadata_operand_at(flag, 1));
    const cfgkit_value value = cfgkit_metadata_value(cfgkit_metadata_operand_at(flag, 2));
    if (cfgkit_kind_of(value) != CFGKIT_VALUE_NUMBER) continue;
    printf("%.*s = %u\n", (int)name.size, name.data, (unsigned)cfgkit_number_word(value, 0));
  }
}

static void print_source(cfgkit_value function) {
  const cfgkit_debug_node source = cfgkit_describe(cfgkit_subprogram_of(function));
  if (source.kind != CFGKIT_DEBUG_SUBPROGRAM) return;
  const cfgkit_string file = source.location.file;
  printf("  from %.*s:%u\n", (int)file.size, file.data, source.location.line);
}

static void print_blocks(cfgkit_value function) {
  cfgkit_graph* graph = cfgkit_graph_of(function);
  cfgkit_dominators* dominators = cfgkit_find_dominators(graph, NULL);
  cfgkit_cycles* cycles = cfgkit_find_cycles(graph, NULL);
  for (uint32_t block = 1; block < graph->node_count; ++block) {
    const uint32_t parent = cfgkit_immediate_dominator(dominators, block);
    if (parent == CFGKIT_NONE) continue;  // Nothing reaches it.
    const cfgkit_cycle loop = cfgkit_cycle_at(cycles, cfgkit_innermost_cycle(cycles, block));
    printf("  block %u: immediate dominator %u, loop depth %u\n", block, parent, loop.depth);
  }
  cfgkit_cycles_destroy(cycles);
  cfgkit_dominators_destroy(dominators);
  cfgkit_free(graph);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: inspect_file FILE\n", stderr);
    return 2;
  }
  char* error = NULL;
  cfgkit_module* module = cfgkit_read_file(argv[1], &error);
  if (module == NULL) {
    fprintf(stderr, "%s\n", error);
    cfgkit_free(error);
    return 1;
  }
  print_flags(module);
  for (uint32_t index = 0; index < cfgkit_global_count(module); ++index) {
    const cfgkit_value function = cfgkit_global_at(module, index);
    if (cfgkit_block_count(function) == 0) continue;
    const cfgkit_string name = cfgkit_name_of(function);
    printf("%s function %.*s\n", cfgkit_linkage(function), (int)name.size, name.data);
    print_source(function);
    print_blocks(function);
  }
  cfgkit_module_destroy(module);
  return 0;
}
