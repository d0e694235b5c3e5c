#include "passes/convert/instructions.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/convert/asm_labels.h"
#include "passes/convert/atomics.h"
#include "passes/convert/emitter.h"
#include "passes/convert/globals.h"
#include "passes/convert/intrinsics/planner.h"

namespace cfgkit::convert {
namespace {

constexpr BundleRelease kBundleReleases[] = {
    {"cfguardtarget", 10}, {"gc-live", 11}, {"preallocated", 11},    {"clang.arc.attachedcall", 14},
    {"ptrauth", 14},       {"kcfi", 16},    {"convergencectrl", 17}, {"deactivation-symbol", 22},
};

class InstructionConverter {
 public:
  explicit InstructionConverter(Conversion& conversion)
      : conversion_(conversion), module_(conversion.module()), plans_(PlanIntrinsics(conversion)) {}

  void Convert(Body& body) {
    body_ = &body;
    has_loops_ = has_scopes_ = false;
    blocks_.clear();
    keeps_lifetimes_ = true;
    for (const BlockId block : body.blocks()) {
      bool is_rewritten = false;
      for (const InstId inst : body.insts(block)) is_rewritten |= Survey(block, inst);
      if (is_rewritten) blocks_.push_back(block);
    }
    if (blocks_.empty() && !has_loops_) return;
    Emitter out(conversion_, body);
    if (has_loops_) ExpandLoops(out);
    for (const BlockId block : blocks_) {
      out.Rewrite(block, [&](InstId inst) { return RewriteOne(out, inst); });
    }
    out.Close();
    if (has_scopes_) DropAliasScopes();
  }

  void Finish() {
    conversion_.report().CountDroppedHints(dropped_hints_);
    conversion_.report().CountExpansions(expansions_);
  }

 private:
  IrView ir() const { return {module_, *body_}; }
  void Refuse(std::string_view construct) {
    conversion_.report().Refuse(body_->function(), std::string(construct));
  }

  // Makes the changes that add no instruction. Returns whether `RewriteOne` has more to do.
  bool Survey(BlockId block, InstId id) {
    Inst& inst = body_->mutable_inst(id);
    if (inst.flags != 0 && InfoOf(inst.opcode).flags != FlagFamily::kNone) FitFlags(inst);
    switch (inst.opcode) {
      case Opcode::kCallBr:
        if (conversion_.Lacks(Feature::kCallBr) || !ConvertAsmLabels(conversion_, *body_, block))
          Refuse("callbr");
        [[fallthrough]];
      case Opcode::kCall:
      case Opcode::kInvoke:
        return SurveyCall(id);
      case Opcode::kAlloca:
        if (!conversion_.Before(15)) return false;
        if (inst.alignment() > kLargestOldAlignment && conversion_.Before(14))
          Refuse("an alloca aligned to more than 2^29");
        if (module_.types()[inst.type].address_space !=
            conversion_.layout().alloca_address_space()) {
          Refuse("an alloca in another address space than the data layout's");
        }
        return false;
      case Opcode::kLoad:
      case Opcode::kStore:
        if (inst.alignment() > kLargestOldAlignment && conversion_.Before(14)) {
          inst.set_access(kLargestOldAlignment, inst.ordering(), inst.sync_scope());
        }
        return inst.ordering() != Ordering::kNotAtomic && NeedsOtherType(conversion_, ir(), id);
      case Opcode::kCmpXchg:
      case Opcode::kAtomicRmw:
        FitAtomic(conversion_, *body_, id);
        has_loops_ |= NeedsExchangeLoop(conversion_, ir(), id);
        return NeedsOtherType(conversion_, ir(), id);
      case Opcode::kPtrToAddr:  // Its result is as wide as an index, so this keeps just the
                                // address.
        if (conversion_.Lacks(Feature::kPtrToAddr)) {
          body_->ReplaceInst(id, {.opcode = Opcode::kPtrToInt, .type = inst.type},
                             std::array{body_->operand(id, 0)});
          ++expansions_;
        }
        return false;
      case Opcode::kBitCast:
        return IsLackedBitCast(conversion_, ir(), body_->operand(id, 0), inst.type);
      case Opcode::kFNeg:
      case Opcode::kFreeze:
        return conversion_.Lacks(InfoOf(inst.opcode).needs);
      default:
        return false;
    }
  }

  void FitFlags(Inst& inst) {
    const FlagFamily family = InfoOf(inst.opcode).flags;
    uint8_t kept = KeptFlags(conversion_, inst.opcode, inst.flags);
    if (family == FlagFamily::kFastMath && inst.opcode != Opcode::kFCmp) {
      const TypeKind kind = module_.types()[inst.type].kind;
      const bool merges = inst.opcode == Opcode::kPhi || inst.opcode == Opcode::kSelect;
      if ((merges || kind == TypeKind::kArray) && conversion_.Lacks(Feature::kPhiFastMath))
        kept = 0;
      if (kind == TypeKind::kStruct && conversion_.Before(20)) kept = 0;
    }
    dropped_hints_ += kept != inst.flags ? 1 : 0;
    inst.flags = kept;
  }

  const IntrinsicPlan* PlanFor(InstId call) const {
    const GlobalId callee = body_->operand(call, 0).global();
    return callee.index() < plans_.size() ? plans_[callee.index()].get() : nullptr;
  }

  bool SurveyCall(InstId id) {
    const CallView call(*body_, id);
    const Inst& inst = body_->inst(id);
    if (inst.calling_convention() != 0)
      CheckConvention(conversion_, body_->function(), inst.calling_convention());
    if (call.bundle_count() != 0) SurveyBundles(id);
    if (inst.opcode == Opcode::kCall && conversion_.Before(22) && call.callee().is_global())
      FitArguments(id);
    const IntrinsicPlan* plan = PlanFor(id);
    if (plan == nullptr) return false;
    const Global& callee = module_.global(call.callee().global());
    if (!plan->refusal.empty() || inst.opcode != Opcode::kCall ||
        call.function_type() != callee.value_type) {
      Refuse(plan->refusal.empty() ? callee.name : plan->refusal);
      return false;
    }
    has_scopes_ |= callee.intrinsic->id == Intrinsic::kScopeDeclaration;
    // Since LLVM 22 a marker must name a slot. If one cannot, the others might leave it dead.
    if (callee.intrinsic->Has(CallTrait::kLifetimeMarker) && !conversion_.Before(22)) {
      keeps_lifetimes_ &= static_cast<bool>(SlotAt(ir(), call.arguments().back()));
    }
    return true;
  }

  // Those that not every release with the intrinsic takes.
  void FitArguments(InstId id) {
    const CallView call(*body_, id);
    const Global& callee = module_.global(call.callee().global());
    if (!IsIntrinsicName(callee.name)) return;
    const IntrinsicInfo& row = *callee.intrinsic;
    const std::span<const ValueId> arguments = call.arguments();
    if (row.id != Intrinsic::kOther && row.name.ends_with(".inline")) {
      if (conversion_.Before(19) && !arguments[2].is_constant())
        Refuse(std::string(row.name) + " of a size that is not constant");
    } else if (row.name == "llvm.masked.load" || row.name == "llvm.masked.store") {
      const uint32_t position = row.name == "llvm.masked.load" ? 1 : 2;
      // An alignment of 0 once left it to the type.
      if (arguments.size() == 4 && ir().AsInteger(arguments[position]) == 0)
        body_->mutable_operands(id)[1 + position] = body_->constants().AddScalar(kInt32Type, 1);
    } else if (conversion_.Before(11)) {
      for (const ValueId argument : arguments) {
        if (argument.is_metadata() && ir().AsString(argument.metadata()) == "round.tonearestaway")
          Refuse("the rounding mode round.tonearestaway");
      }
    }
  }

  void SurveyBundles(InstId id) {
    const CallView call(*body_, id);
    if (ir().IntrinsicOf(id).id == Intrinsic::kAssume) {
      // Each release understands other ones.
      if (conversion_.to() == conversion_.from()) return;
      body_->ReplaceInst(id, body_->inst(id), std::array{call.callee(), call.arguments()[0]},
                         CallView::Immediates(call.function_type(), call.attributes()));
      ++dropped_hints_;
      return;
    }
    for (uint32_t index = 0; index < call.bundle_count(); ++index) {
      const OperandBundle bundle = call.bundle(index);
      const std::string_view tag = module_.bundle_tags()[bundle.tag];
      bool is_lacked = false;
      for (const BundleRelease& row : kBundleReleases)
        is_lacked |= row.tag == tag && conversion_.Before(row.since);
      for (const ValueId operand : bundle.operands)
        is_lacked |= operand.is_metadata() && conversion_.Before(20);
      if (is_lacked) Refuse("the operand bundle \"" + std::string(tag) + '"');
    }
  }

  // From the end of each block, so that no instruction moves twice.
  void ExpandLoops(Emitter& out) {
    const std::vector<BlockId> blocks(body_->blocks().begin(), body_->blocks().end());
    for (const BlockId block : blocks) {
      for (uint32_t position = body_->insts(block).size(); position-- != 0;) {
        if (!NeedsExchangeLoop(conversion_, ir(), body_->insts(block)[position])) continue;
        ExpandToExchangeLoop(out, block, position);
        ++expansions_;
      }
    }
    blocks_.assign(body_->blocks().begin(), body_->blocks().end());
  }

  // Returns whether the instruction has been placed or replaced.
  bool RewriteOne(Emitter& out, InstId id) {
    const Inst inst = body_->inst(id);
    if (inst.opcode == Opcode::kCall) return RewriteCall(out, id);
    if (inst.opcode == Opcode::kFreeze && conversion_.Lacks(Feature::kFreeze)) {
      out.Replace(id, out.Frozen(body_->operand(id, 0)));
    } else if (inst.opcode == Opcode::kFNeg && conversion_.Lacks(Feature::kFNeg)) {
      out.Replace(id, Negate(out, body_->operand(id, 0), inst.flags));
    } else if (inst.opcode == Opcode::kBitCast &&
               IsLackedBitCast(conversion_, ir(), body_->operand(id, 0), inst.type)) {
      out.Replace(
          id, out.AddressAs(out.Lane(body_->operand(id, 0), 0), out.types()[inst.type].element));
    } else if (AccessView::Fits(*body_, id) && inst.ordering() != Ordering::kNotAtomic &&
               NeedsOtherType(conversion_, ir(), id)) {
      ChangeAtomicType(out, id);
    } else {
      return false;
    }
    ++expansions_;
    return true;
  }

  // A subtraction need not change the sign of a NaN.
  static ValueId Negate(Emitter& out, ValueId value, uint8_t flags) {
    constexpr uint8_t kNoNans = 2;
    const TypeId type = out.TypeOf(value);
    const uint32_t width = out.WidthOf(value);
    const bool is_pair = out.ScalarOf(type).kind == TypeKind::kPpcFp128;
    if ((flags & kNoNans) != 0 && !is_pair) {
      return out.Binary(Opcode::kFSub, out.Mask(type, width - 1, width), value, flags);
    }
    ValueId bits = out.BitsOf(value);
    bits = out.Binary(Opcode::kXor, bits, out.Mask(out.TypeOf(bits), width - 1, width));
    if (is_pair)
      bits = out.Binary(Opcode::kXor, bits, out.Mask(out.TypeOf(bits), width / 2 - 1, width / 2));
    return out.Cast(Opcode::kBitCast, bits, type);
  }

  bool RewriteCall(Emitter& out, InstId id) {
    const IntrinsicPlan* plan = PlanFor(id);
    if (plan == nullptr || !plan->refusal.empty()) return false;
    const CallView call(*body_, id);
    const Global callee = module_.global(call.callee().global());
    if (call.function_type() != callee.value_type) return false;
    if (callee.intrinsic->Has(CallTrait::kLifetimeMarker) &&
        (!keeps_lifetimes_ || ir().IsUndefOrPoison(call.arguments().back()))) {
      out.Replace(id, {});
      ++dropped_hints_;
      return true;
    }
    bool is_done = false;
    if (plan->reformer) {
      is_done = plan->reformer->Reform(out, id);
    } else if (!HasHugeInteger(call.function_type())) {
      const Inst inst = body_->inst(id);
      arguments_.assign(call.arguments().begin(), call.arguments().end());
      const Expanded result =
          plan->expansion->expand(out, {plan->expansion->stem, inst.type, inst.flags, arguments_});
      is_done = result && (*result || !inst.has_result());
      if (is_done) out.Replace(id, *result);
      ++expansions_;
    }
    if (!is_done) Refuse(callee.name);
    return is_done;
  }

  // An expansion makes constants as wide as its types.
  bool HasHugeInteger(TypeId function_type) const {
    constexpr uint32_t kWidest = 1U << 12;
    const TypeTable& types = module_.types();
    bool is_huge = types[types.ScalarOf(types[function_type].element)].bits > kWidest;
    for (const TypeId type : types[function_type].members)
      is_huge |= types[types.ScalarOf(type)].bits > kWidest;
    return is_huge;
  }

  // Without their declarations, scopes would also hold between the turns of a loop.
  void DropAliasScopes() {
    const AttachmentKind no_alias = module_.FindAttachmentKind("noalias");
    const AttachmentKind scope = module_.FindAttachmentKind("alias.scope");
    body_->ChangeAttachments([&](AttachmentKind kind, MetadataId node) {
      if (kind != no_alias && kind != scope) return node;
      ++dropped_hints_;
      return MetadataId();
    });
  }

  Conversion& conversion_;
  Module& module_;
  const std::vector<std::unique_ptr<IntrinsicPlan>> plans_;
  uint64_t dropped_hints_ = 0;
  uint64_t expansions_ = 0;

  Body* body_ = nullptr;
  bool has_loops_ = false;
  bool has_scopes_ = false;
  bool keeps_lifetimes_ = true;
  std::vector<BlockId> blocks_;  // Those to rewrite.
  std::vector<ValueId> arguments_;
};

}  // namespace

std::span<const BundleRelease> BundleReleases() { return kBundleReleases; }

uint8_t KeptFlags(const Conversion& conversion, Opcode opcode, uint8_t flags) {
  const FlagFamily family = InfoOf(opcode).flags;
  if (family == FlagFamily::kCastFastMath && conversion.Lacks(Feature::kCastFastMath)) return 0;
  uint8_t kept = 0;
  for (const FlagInfo& flag : FlagsOf(family)) {
    if ((flags & flag.bits) == flag.bits && !conversion.Lacks(flag.needs)) kept |= flag.bits;
  }
  return kept;
}

bool IsLackedBitCast(const Conversion& conversion, const IrView& ir, ValueId operand, TypeId type) {
  if (!conversion.Before(8) || !ir.types()[type].is_pointer()) return false;
  const Type& from = ir.types()[ir.TypeOf(operand)];
  return from.is_vector() && ir.types()[from.element].is_pointer();
}

void ConvertInstructions(Conversion& conversion) {
  InstructionConverter converter(conversion);
  for (const GlobalId function : conversion.functions())
    converter.Convert(*conversion.module().body(function));
  converter.Finish();
}

}  // namespace cfgkit::convert
