#include "cfg/analysis/module_outline.h"

#include <optional>

#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/inst_views.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

// The global that a pointer names through casts. An alias is not followed: that is for the linker.
GlobalId GlobalNamedBy(const IrView& ir, ValueId value) {
  constexpr int kMostCasts = 64;  // Unreachable code may have a circle of them.
  for (int step = 0; step < kMostCasts && !value.is_global(); ++step) {
    if (value.is_inst() && ir.IsPointerCast(value)) {
      value = ir.body().operand(value.inst(), 0);
      continue;
    }
    if (!value.is_constant()) break;
    const ConstantView constant = ir.constant(value);
    if (!ir.IsPointerCast(constant) && constant.kind() != ConstantKind::kDsoLocalEquivalent &&
        constant.kind() != ConstantKind::kNoCfi) {
      break;
    }
    value = constant.operands()[0];
  }
  return value.global();
}

// `\01` marks a name that is already the object file's, in which other names may gain a `_`.
std::string_view LinkNameOf(std::string_view name, bool names_gain_underscore) {
  const std::string_view mark = names_gain_underscore ? "\1_" : "\1";
  return name.starts_with(mark) ? name.substr(mark.size()) : name;
}

}  // namespace

absl::StatusOr<ModuleOutline> ModuleOutline::Build(const Module& module) {
  ModuleOutline outline(module);
  BodyLoader loader(module);
  for (const GlobalId function : module.DefinedFunctions()) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    outline.AddBody(IrView(module, *body));
  }
  return outline;
}

ModuleOutline::ModuleOutline(const Module& module)
    : symbols_(module.global_count()), last_callers_(module.global_count()) {
  const IrView ir(module);
  AddSymbols(module);
  ResolveAliases(ir);
  for (const Comdat& comdat : module.comdats()) comdat_names_.push_back(names_.Copy(comdat.name));
  NoteAddresses(ir, module.constants());
  for (const GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    for (const ValueId value :
         {global.initializer, global.personality, global.prefix, global.prologue}) {
      NoteAddress(ir, value);
    }
  }
}

void ModuleOutline::AddSymbols(const Module& module) {
  const std::string_view layout = module.header().data_layout;
  const bool names_gain_underscore =
      layout.find("m:o") != std::string_view::npos || layout.find("m:x") != std::string_view::npos;
  std::optional<GlobalNames> numbers;
  for (const GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    Symbol& symbol = symbols_[id];
    symbol.kind = global.kind;
    symbol.linkage = global.linkage;
    symbol.is_defined = !global.is_declaration();
    if (global.comdat &&
        module.comdat(global.comdat).selection != ComdatSelection::kNoDeduplicate) {
      symbol.comdat = global.comdat;
    }
    if (global.kind == GlobalKind::kVariable && global.has_local_linkage()) continue;
    if (global.name.empty()) {
      if (!numbers) numbers.emplace(module);
      symbol.name.number = (*numbers)[id].number;
      continue;
    }
    symbol.name.text = names_.Copy(global.name);
    if (!global.has_local_linkage() && global.linkage != Linkage::kAppending) {
      symbol.link_name = LinkNameOf(symbol.name.text, names_gain_underscore);
    }
  }
}

// Each alias is visited once. Those on a circle get no aliasee.
void ModuleOutline::ResolveAliases(const IrView& ir) {
  std::vector<bool> visited(global_count());
  std::vector<GlobalId> chain;
  for (const GlobalId first : globals()) {
    GlobalId end = first;
    while (end && symbols_[end].kind == GlobalKind::kAlias && !visited[end.index()]) {
      visited[end.index()] = true;
      chain.push_back(end);
      end = GlobalNamedBy(ir, ir.module().global(end).initializer);
    }
    if (end && symbols_[end].kind == GlobalKind::kAlias) end = symbols_[end].aliasee;
    for (; !chain.empty(); chain.pop_back()) symbols_[chain.back()].aliasee = end;
  }
}

void ModuleOutline::AddBody(const IrView& ir) {
  const Body& body = ir.body();
  Symbol& caller = symbols_[body.function()];
  caller.first_callee = callees_.size();
  NoteAddresses(ir, body.constants());
  for (const BlockId block : body.blocks()) {
    for (const InstId inst : body.insts(block)) {
      if (ir.IsDebug(inst)) continue;
      const bool is_call = IsCall(body.opcode(inst));
      for (const ValueId operand : body.operands(inst).subspan(is_call ? 1 : 0)) {
        if (!operand.is_inst()) NoteAddress(ir, operand);
      }
      if (!is_call) continue;
      const ValueId target = CallView(body, inst).callee();
      const GlobalId callee = GlobalNamedBy(ir, target);
      if (!callee) {
        caller.calls_indirectly |= !internal::AsInlineAsm(ir, target);
      } else if (last_callers_[callee] != body.function()) {
        last_callers_[callee] = body.function();
        callees_.push_back(callee);
      }
    }
  }
  caller.callee_count = callees_.size() - caller.first_callee;
}

void ModuleOutline::NoteAddress(const IrView& ir, ValueId value) {
  if (const GlobalId global = GlobalNamedBy(ir, value)) symbols_[global].is_address_taken = true;
}

// What only wraps a global counts where it is used, since it may be a callee.
void ModuleOutline::NoteAddresses(const IrView& ir, const ConstantPool& constants) {
  for (uint32_t index = 0; index < constants.size(); ++index) {
    const ConstantView constant = constants[index];
    const ConstantKind kind = constant.kind();
    const bool holds_addresses = kind == ConstantKind::kAggregate ||
                                 kind == ConstantKind::kPtrAuth ||
                                 (kind == ConstantKind::kExpression && !ir.IsPointerCast(constant));
    if (!holds_addresses) continue;
    for (const ValueId operand : constant.operands()) NoteAddress(ir, operand);
  }
}

}  // namespace cfgkit
