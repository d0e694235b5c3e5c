#include "cfg/analysis/calls.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/body.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {

absl::StatusOr<CallGraph> CallGraph::Build(const Module& module) {
  CallGraph graph;
  graph.entries_.Assign(module.global_count());
  const IrView ir(module);
  std::vector<uint32_t> keep_lists;
  for (std::string_view name : {"llvm.used", "llvm.compiler.used"}) {
    const GlobalId list = module.FindGlobal(name);
    if (list && module.global(list).initializer.is_constant()) {
      keep_lists.push_back(module.global(list).initializer.index());
    }
  }
  graph.NoteAddresses(ir, module.constants(), keep_lists);
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    for (ValueId value : {global.initializer, global.personality, global.prefix, global.prologue}) {
      graph.NoteAddress(ir, value);
    }
  }
  BodyLoader loader(module);
  for (GlobalId function : module.DefinedFunctions()) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    graph.AddBody(IrView(module, *body));
  }
  graph.FindCycles(module);
  return graph;
}

void CallGraph::AddBody(const IrView& ir) {
  const Body& body = ir.body();
  NoteAddresses(ir, body.constants());
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (ir.IsDebug(inst)) continue;
      const bool is_call = IsCall(body.opcode(inst));
      if (is_call) AddCall(ir, inst);
      for (ValueId operand : body.operands(inst).subspan(is_call ? 1 : 0)) NoteAddress(ir, operand);
    }
  }
}

void CallGraph::AddCall(const IrView& ir, InstId call) {
  const GlobalId caller = ir.body().function();
  const ValueId target = CallView(ir.body(), call).callee();
  const GlobalId callee = ir.ResolveFunction(target);
  if (!callee) {
    entries_[caller].calls_indirectly |= !internal::AsInlineAsm(ir, target);
    return;
  }
  std::vector<GlobalId>& callers = entries_[callee].callers;
  if (!callers.empty() && callers.back() == caller) return;
  callers.push_back(caller);
  entries_[caller].callees.push_back(callee);
}

void CallGraph::NoteAddress(const IrView& ir, ValueId value, bool escapes) {
  if (const GlobalId function = ir.ResolveFunction(value)) {
    entries_[function].is_address_taken = true;
    entries_[function].escapes |= escapes;
  }
}

// A cast counts where it is used, since it may be a callee.
void CallGraph::NoteAddresses(const IrView& ir, const ConstantPool& constants,
                              std::span<const uint32_t> keep_lists) {
  for (uint32_t index = 0; index < constants.size(); ++index) {
    const ConstantView constant = constants[index];
    if (ir.IsPointerCast(constant) || constant.kind() == ConstantKind::kBlockAddress) continue;
    const bool escapes = std::ranges::count(keep_lists, index) == 0;
    for (ValueId operand : constant.operands()) NoteAddress(ir, operand, escapes);
  }
}

// Node 0 leads to every function, and global N is node N + 1.
void CallGraph::FindCycles(const Module& module) {
  Graph graph;
  graph.AddNode();
  for (GlobalId id : module.globals()) {
    if (module.global(id).is_function()) graph.AddSuccessor(id.index() + 1);
  }
  for (GlobalId id : module.globals()) {
    graph.AddNode();
    for (GlobalId callee : callees(id)) graph.AddSuccessor(callee.index() + 1);
  }
  const CycleNest cycles(graph);
  for (size_t position = cycles.order().size(); position-- > 1;) {
    const Node node = cycles.order()[position];
    bottom_up_.emplace_back(node - 1);
    entries_[bottom_up_.back()].is_recursive = cycles.innermost(node) != kNoCycle;
  }
}

}  // namespace cfgkit
