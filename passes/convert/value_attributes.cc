#include "passes/convert/value_attributes.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/verify/attributes.h"
#include "passes/convert/attributes.h"
#include "passes/convert/emitter.h"

namespace cfgkit::convert {
namespace {

class ValueAttributeFitter {
 public:
  explicit ValueAttributeFitter(Conversion& conversion)
      : conversion_(conversion), module_(conversion.module()), table_(module_.attributes()) {}

  void Run() {
    for (const GlobalId id : module_.globals()) {
      Global& global = module_.global(id);
      if (!global.is_function()) continue;
      user_ = id;
      const Type& signature = module_.types()[global.value_type];
      types_.assign(1, signature.element);
      types_.insert(types_.end(), signature.members.begin(), signature.members.end());
      global.attributes = Fitted(global.attributes);
      Body* body = module_.body(id);
      if (body == nullptr) continue;
      for (const BlockId block : body->blocks()) {
        for (const InstId inst : body->insts(block)) {
          if (IsCall(body->opcode(inst))) FitCall(*body, inst);
        }
      }
    }
  }

 private:
  void FitCall(Body& body, InstId inst) {
    const CallView call(body, inst);
    if (!call.attributes()) return;
    const IrView ir(module_, body);
    types_.assign(1, body.inst(inst).type);
    for (const ValueId argument : call.arguments()) types_.push_back(ir.TypeOf(argument));
    const AttributeListId fitted = Fitted(call.attributes());
    if (fitted == call.attributes()) return;
    std::vector<uint32_t> immediates = ImmediatesOf(body, inst);
    std::ranges::copy(CallView::Immediates(call.function_type(), fitted), immediates.begin());
    body.ReplaceInst(inst, body.inst(inst), body.operands(inst), immediates);
  }

  AttributeListId Fitted(AttributeListId list) {
    AttributeListId fitted = list;
    for (const auto& [slot, set] : table_.list(list)) {
      const auto position = static_cast<uint32_t>(slot);
      if (position >= types_.size()) continue;
      for (const Attribute& attribute : table_.set(set)) {
        const AttributeInfo* info = FindInfo(attribute.kind);
        if (info != nullptr && !verify::AttributeFits(module_.types(), *info, types_[position])) {
          fitted = WithAttribute(table_, fitted, slot, attribute, /*is_present=*/false);
          conversion_.report().CountDroppedHints();
        } else if (attribute.kind == AttributeKind::kAlignStack && conversion_.Before(13) &&
                   attribute.integer != UsualStackAlignment(types_[position])) {
          conversion_.report().Refuse(user_, "the attribute alignstack");
        }
      }
    }
    return fitted;
  }

  // What the back end gives an array that it passes on the stack, or 0 if that is not known.
  // clang states it for each struct of floating-point numbers that it passes on AArch64.
  uint64_t UsualStackAlignment(TypeId type) {
    constexpr uint64_t kSlotBytes = 8;
    const std::string& triple = module_.header().triple;
    if (!triple.starts_with("aarch64") || triple.find("apple") != std::string::npos) return 0;
    const std::optional<TypeLayout> layout = conversion_.layout().LayoutOf(type);
    return layout ? std::max(layout->alignment, kSlotBytes) : 0;
  }

  Conversion& conversion_;
  Module& module_;
  AttributeTable& table_;
  GlobalId user_;
  std::vector<TypeId> types_;  // By slot: the result's, and then each argument's.
};

}  // namespace

void FitAttributesToValues(Conversion& conversion) {
  // What a release with today's rules wrote fits every older one.
  if (conversion.Before(13) || conversion.from() < std::max(conversion.to(), Llvm(14)))
    ValueAttributeFitter(conversion).Run();
}

}  // namespace cfgkit::convert
