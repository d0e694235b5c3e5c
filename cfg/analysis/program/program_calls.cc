#include "cfg/analysis/program_calls.h"

#include <algorithm>
#include <utility>

#include "cfg/analysis/program/symbol_resolution.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"

namespace cfgkit {
namespace {

using internal::SymbolPlace;

// The function that a use of the symbol runs; its global is none if that is no function. An alias
// stands for the body in its own module, whatever becomes of that body's name.
SymbolPlace FunctionMeantBy(SymbolPlace use, std::span<const ModuleOutline> modules,
                            const internal::SymbolResolution& resolution) {
  SymbolPlace place = resolution.Bind(use);
  const ModuleOutline& module = modules[place.module];
  if (module.symbol(place.global).kind == GlobalKind::kAlias) {
    place.global = module.symbol(place.global).aliasee;
  }
  const bool is_function =
      place.global && module.symbol(place.global).kind == GlobalKind::kFunction;
  return is_function ? place : SymbolPlace();
}

}  // namespace

ProgramCallGraph::ProgramCallGraph(std::vector<ModuleOutline> modules)
    : modules_(std::move(modules)) {
  AddFunctions();
  AddCalls();
  MarkRecursion();
}

void ProgramCallGraph::AddFunctions() {
  const internal::SymbolResolution resolution(modules_);
  std::vector<IdMap<GlobalId, ProgramFunctionId>> own_ids;
  for (const ModuleOutline& module : modules_) {
    own_ids.emplace_back(module.global_count());
    resolved_.emplace_back(module.global_count());
  }
  const auto for_each_symbol = [&](auto visit) {
    for (uint32_t module = 0; module < modules_.size(); ++module) {
      for (const GlobalId global : modules_[module].globals()) visit(SymbolPlace{module, global});
    }
  };
  const auto own_id = [&](SymbolPlace place) -> ProgramFunctionId& {
    return own_ids[place.module][place.global];
  };

  // A function is kept if a symbol stands for it, other than a local one in a dropped comdat.
  for_each_symbol([&](SymbolPlace use) {
    const ModuleOutline::Symbol& symbol = modules_[use.module].symbol(use.global);
    if (symbol.link_name.empty() && symbol.is_defined && !resolution.IsCandidate(use)) return;
    const SymbolPlace place = FunctionMeantBy(use, modules_, resolution);
    if (place.global) own_id(place) = ProgramFunctionId(0);
  });
  for_each_symbol([&](SymbolPlace place) {
    if (!own_id(place)) return;
    const ModuleOutline::Symbol& symbol = modules_[place.module].symbol(place.global);
    own_id(place) = ProgramFunctionId(function_count());
    functions_.push_back({.name = symbol.name,
                          .module = place.module,
                          .global = place.global,
                          .linkage = symbol.linkage,
                          .is_defined = resolution.IsCandidate(place)});
  });
  for_each_symbol([&](SymbolPlace use) {
    const SymbolPlace place = FunctionMeantBy(use, modules_, resolution);
    if (!place.global || !own_id(place)) return;
    const ProgramFunctionId id = resolved_[use.module][use.global] = own_id(place);
    functions_[id.index()].is_address_taken |=
        modules_[use.module].symbol(use.global).is_address_taken;
    if (!resolution.Clashes(use)) return;
    const SymbolPlace chosen = FunctionMeantBy(resolution.Chosen(use), modules_, resolution);
    if (chosen.global) clashes_.push_back({own_id(chosen), id});
  });
}

void ProgramCallGraph::AddCalls() {
  for (const ProgramFunctionId id : functions()) {
    ProgramFunction& caller = functions_[id.index()];
    if (!caller.is_defined) continue;
    const ModuleOutline& module = modules_[caller.module];
    caller.calls_indirectly = module.symbol(caller.global).calls_indirectly;
    caller.callees.reserve(module.callees(caller.global).size());
    for (const GlobalId global : module.callees(caller.global)) {
      const ProgramFunctionId callee = Resolve(caller.module, global);
      if (!callee) {
        caller.calls_indirectly = true;
        continue;
      }
      std::vector<ProgramFunctionId>& callers = functions_[callee.index()].callers;
      if (!callers.empty() && callers.back() == id) continue;
      callers.push_back(id);
      caller.callees.push_back(callee);
    }
  }
}

// Node 0 leads to every function, and function N is node N + 1.
void ProgramCallGraph::MarkRecursion() {
  Graph graph;
  graph.AddNode();
  for (const ProgramFunctionId id : functions()) graph.AddSuccessor(id.index() + 1);
  for (const ProgramFunction& caller : functions_) {
    graph.AddNode();
    for (const ProgramFunctionId callee : caller.callees) graph.AddSuccessor(callee.index() + 1);
  }
  const CycleNest cycles(graph);
  for (uint32_t index = 0; index < function_count(); ++index) {
    functions_[index].is_recursive = cycles.innermost(index + 1) != kNoCycle;
  }
}

std::vector<ProgramFunctionId> ProgramCallGraph::Find(std::string_view name) const {
  std::vector<bool> is_named(function_count());
  for (uint32_t module = 0; module < modules_.size(); ++module) {
    for (const GlobalId global : modules_[module].globals()) {
      const ProgramFunctionId id = Resolve(module, global);
      if (!id) continue;
      const Name& own = modules_[module].symbol(global).name;
      if (own.text.empty() ? own.Plain() == name : own.text == name) is_named[id.index()] = true;
    }
  }
  std::vector<ProgramFunctionId> found;
  for (const ProgramFunctionId id : functions()) {
    if (is_named[id.index()]) found.push_back(id);
  }
  return found;
}

std::vector<ProgramFunctionId> ProgramCallGraph::Search(
    std::span<const ProgramFunctionId> roots) const {
  std::vector<ProgramFunctionId> reached_from(function_count());
  std::vector<ProgramFunctionId> queue(roots.begin(), roots.end());
  for (const ProgramFunctionId root : roots) {
    CFGKIT_CHECK(root.index() < function_count(), "the program has no such function");
    reached_from[root.index()] = root;
  }
  for (size_t next = 0; next < queue.size();) {
    const ProgramFunctionId caller = queue[next++];
    for (const ProgramFunctionId callee : function(caller).callees) {
      if (reached_from[callee.index()]) continue;
      reached_from[callee.index()] = caller;
      queue.push_back(callee);
    }
  }
  return reached_from;
}

std::vector<ProgramFunctionId> ProgramCallGraph::ReachableFrom(
    std::span<const ProgramFunctionId> roots) const {
  const std::vector<ProgramFunctionId> reached_from = Search(roots);
  std::vector<ProgramFunctionId> reached;
  for (const ProgramFunctionId id : functions()) {
    if (reached_from[id.index()]) reached.push_back(id);
  }
  return reached;
}

std::vector<ProgramFunctionId> ProgramCallGraph::ShortestPath(ProgramFunctionId from,
                                                              ProgramFunctionId to) const {
  CFGKIT_CHECK(to.index() < function_count(), "the program has no such function");
  const std::vector<ProgramFunctionId> reached_from = Search({&from, 1});
  if (!reached_from[to.index()]) return {};
  std::vector<ProgramFunctionId> path = {to};
  while (path.back() != from) path.push_back(reached_from[path.back().index()]);
  std::reverse(path.begin(), path.end());
  return path;
}

}  // namespace cfgkit
