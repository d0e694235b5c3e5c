#include "passes/convert/asm_labels.h"

#include <algorithm>
#include <string>
#include <vector>

#include "cfg/ir/inst_views.h"

namespace cfgkit::convert {
namespace {

struct AsmConstraint {
  bool is_label() const { return text.starts_with('!'); }
  bool takes_argument() const {
    const bool is_direct_output = text.starts_with('=') && text.find('*') == std::string::npos;
    return !is_label() && !text.starts_with('~') && !is_direct_output;
  }

  std::string text;
};

std::vector<AsmConstraint> SplitConstraints(std::string_view all) {
  std::vector<AsmConstraint> constraints;
  while (!all.empty()) {
    constraints.push_back({std::string(all.substr(0, all.find(',')))});
    all.remove_prefix(std::min(constraints.back().text.size() + 1, all.size()));
  }
  return constraints;
}

ValueId AddressOfBlock(const Module& module, Body& body, BlockId block) {
  if (body.AddressedBlock(block.index()) != block) return {};
  body.BindLabel(block.index(), block);
  const uint32_t space = module.types()[module.global(body.function()).type].address_space;
  return body.constants().AddBlockAddress(module.PointerTo(kInt8Type, space), body.function(),
                                          block.index());
}

bool IsAddressOf(const IrView& ir, ValueId value, BlockId block) {
  return value.is_constant() && ir.constant(value).kind() == ConstantKind::kBlockAddress &&
         ir.constant(value).operands()[0] == ir.body().function() &&
         ir.body().AddressedBlock(ir.constant(value).block_label()) == block;
}

}  // namespace

// Only labels that come after every other argument are converted.
bool ConvertAsmLabels(Conversion& conversion, Body& body, BlockId block) {
  const IrView ir(conversion.module(), body);
  const InstId id = body.terminator(block);
  const CallView call(body, id);
  const Inst inst = body.inst(id);
  if (!call.callee().is_constant() ||
      ir.constant(call.callee()).kind() != ConstantKind::kInlineAsm) {
    return !conversion.Before(22);
  }
  // Outputs came in LLVM 11, and have held on the indirect edges since 16.
  if (inst.has_result() && conversion.Before(conversion.from() < Llvm(16) ? 11 : 16)) return false;
  InlineAsm assembly = ir.constant(call.callee()).inline_asm();
  std::vector<AsmConstraint> constraints = SplitConstraints(assembly.constraints);
  const size_t label_count = body.out_edges(block).size() - 1;
  const bool has_new_form = assembly.constraints.find('!') != std::string_view::npos;
  if (label_count == 0 || has_new_form != conversion.Before(15)) return true;
  if (call.bundle_count() != 0) return false;

  std::vector<ValueId> operands(body.operands(id).begin(), body.operands(id).end());
  const size_t fixed_count =
      operands.size() - (has_new_form ? 0 : std::min(label_count, operands.size() - 1));
  const std::string text(assembly.text);
  std::string joined;
  size_t arguments = 1;
  uint32_t labels = 0;
  for (AsmConstraint& constraint : constraints) {
    const bool is_tied = constraint.text.find_first_of("0123456789") == 0;
    if (has_new_form && is_tied && conversion.Before(14)) return false;  // Labels came first.
    if (constraint.is_label() || (constraint.takes_argument() && arguments++ >= fixed_count)) {
      if (constraint.is_label() != has_new_form || arguments < fixed_count || labels == label_count)
        return false;
      const BlockId target = body.successor(block, ++labels);
      if (has_new_form) operands.push_back(AddressOfBlock(conversion.module(), body, target));
      if (!IsAddressOf(ir, operands[fixed_count + labels - 1], target)) return false;
      constraint.text = !has_new_form ? "!i" : conversion.Before(14) ? "X" : "i";
    }
    joined += (joined.empty() ? "" : ",") + constraint.text;
  }
  if (labels != label_count) return false;
  if (!has_new_form) operands.resize(fixed_count);

  std::vector<TypeId> parameters;
  for (const ValueId argument : std::span(operands).subspan(1))
    parameters.push_back(ir.TypeOf(argument));
  assembly = {ir.types().Function(inst.type, parameters), assembly.flags, text, joined};
  operands[0] = body.constants().AddInlineAsm(conversion.module().PointerTo(assembly.function_type),
                                              assembly);
  body.ReplaceInst(id, inst, operands,
                   CallView::Immediates(assembly.function_type, call.attributes()));
  return true;
}

}  // namespace cfgkit::convert
