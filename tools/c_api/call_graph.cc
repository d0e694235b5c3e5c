// The C API's call graphs, of one module or of a whole program.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cfg/analysis/module_outline.h"
#include "cfg/analysis/program_calls.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

struct cfgkit_call_graph {
  const cfgkit::ProgramCallGraph& Joined() {
    if (!joined) joined.emplace(std::move(outlines));
    return *joined;
  }

  std::vector<cfgkit::ModuleOutline> outlines;  // Until they are joined.
  std::optional<cfgkit::ProgramCallGraph> joined;
};

namespace cfgkit::c_api {
namespace {

// An id is its index and nothing else.
static_assert(sizeof(ProgramFunctionId) == sizeof(uint32_t));

cfgkit_nodes SymbolsOf(const std::vector<ProgramFunctionId>& ids) {
  return {reinterpret_cast<const uint32_t*>(ids.data()), ids.size()};
}

uint32_t* ExportSymbols(const std::vector<ProgramFunctionId>& ids, size_t* count) {
  return reinterpret_cast<uint32_t*>(Export(ids, count));
}

}  // namespace

extern "C" {

cfgkit_call_graph* cfgkit_call_graph_create() { return new cfgkit_call_graph; }
void cfgkit_call_graph_destroy(cfgkit_call_graph* graph) { delete graph; }

bool cfgkit_call_graph_add(cfgkit_call_graph* graph, const cfgkit_module* module,
                           bool is_archive_member, char** error) {
  if (!Require(!graph->joined, "the modules have been joined already", error) ||
      !cfgkit_verify(module, error)) {
    return false;
  }
  ModuleOutline& outline = graph->outlines.emplace_back(module->module);
  outline.set_is_archive_member(is_archive_member);
  for (const GlobalId function : module->module.DefinedFunctions()) {
    outline.AddBody(ViewOf(Inside(*module, function)));
  }
  return true;
}

uint32_t cfgkit_symbol_count(cfgkit_call_graph* graph) { return graph->Joined().function_count(); }

cfgkit_symbol cfgkit_symbol_at(cfgkit_call_graph* graph, uint32_t index) {
  if (index >= cfgkit_symbol_count(graph)) {
    return {Wrap(""), "", CFGKIT_NONE, CFGKIT_NONE, false, false, false, false, {}, {}};
  }
  const ProgramFunction& function = graph->Joined().function(ProgramFunctionId(index));
  return {Wrap(function.name.text),
          Literal(Spelling(KeywordFamily::kLinkage, static_cast<uint16_t>(function.linkage))),
          function.module,
          function.global.index(),
          function.is_defined,
          function.calls_indirectly,
          function.is_address_taken,
          function.is_recursive,
          SymbolsOf(function.callees),
          SymbolsOf(function.callers)};
}

uint32_t cfgkit_resolve_symbol(cfgkit_call_graph* graph, uint32_t module, uint32_t global) {
  const std::span<const ModuleOutline> modules = graph->Joined().modules();
  if (module >= modules.size() || global >= modules[module].global_count()) return CFGKIT_NONE;
  return graph->Joined().Resolve(module, GlobalId(global)).index();
}

uint32_t* cfgkit_find_symbols(cfgkit_call_graph* graph, const char* name, size_t* count) {
  return ExportSymbols(graph->Joined().Find(name), count);
}

uint32_t* cfgkit_reachable_symbols(cfgkit_call_graph* graph, cfgkit_nodes roots, size_t* count) {
  std::vector<ProgramFunctionId> ids;
  for (const uint32_t root : std::span(roots.data, roots.size)) {
    if (root < cfgkit_symbol_count(graph)) ids.emplace_back(root);
  }
  return ExportSymbols(graph->Joined().ReachableFrom(ids), count);
}

uint32_t* cfgkit_call_path(cfgkit_call_graph* graph, uint32_t from, uint32_t to, size_t* count) {
  const uint32_t size = cfgkit_symbol_count(graph);
  if (from >= size || to >= size) return ExportSymbols({}, count);
  return ExportSymbols(graph->Joined().ShortestPath(ProgramFunctionId(from), ProgramFunctionId(to)),
                       count);
}

}  // extern "C"
}  // namespace cfgkit::c_api
