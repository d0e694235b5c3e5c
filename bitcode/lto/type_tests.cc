#include "bitcode/lto/type_tests.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/use_index.h"

namespace cfgkit::lto {
namespace {

class TypeUseFinder {
 public:
  TypeUseFinder(const IrView& ir, DataLayout& layout, const LtoDigests& digests)
      : ir_(ir), body_(ir.body()), index_(ir.body()), layout_(layout), digests_(digests) {}

  void Add(InstId call) {
    const bool is_checked = ir_.IntrinsicOf(call).Has(CallTrait::kLoadsFromVtable);
    const std::span<const ValueId> arguments = CallView(body_, call).arguments();
    if (arguments.size() != (is_checked ? 3U : 2U)) return;
    // A type that is a node, and no name, is private to the module.
    const std::optional<std::string_view> name = ir_.AsString(arguments.back().metadata());
    if (!name) return;
    const uint64_t type = digests_.guid(*name);
    const bool is_answer_used =
        is_checked ? AddCheckedLoad(call, type, arguments[1]) : AddTest(call, type, arguments[0]);
    if (is_answer_used) found_.tests.insert(type);
  }

  TypeUses Take() && { return std::move(found_); }

 private:
  // These two return whether the test itself has to be made.
  bool AddTest(InstId test, uint64_t type, ValueId pointer) {
    bool is_assumed = false;
    bool is_used = false;
    for (const Use use : index_.uses(ValueId(test))) {
      if (ir_.IsDebug(use.user)) continue;
      (ir_.IntrinsicOf(use.user).id == Intrinsic::kAssume ? is_assumed : is_used) = true;
    }
    if (is_assumed) AddCallsFromVtable(Uncast(pointer), type);
    return is_used;
  }

  bool AddCheckedLoad(InstId load, uint64_t type, ValueId offset) {
    const std::optional<uint64_t> constant = ir_.AsInteger(offset);
    if (!constant) return true;
    bool has_other_uses = false;
    for (const Use use : index_.uses(ValueId(load))) {
      if (body_.opcode(use.user) != Opcode::kExtractValue) {
        has_other_uses |= !ir_.IsDebug(use.user);
      } else if (body_.immediate(use.user, 0) == 0) {
        has_other_uses |= AddCallsOf(use.user, {true, type, *constant, {}});
      }
    }
    return has_other_uses;
  }

  // It lists a call that the test does not dominate, too. That only makes the linker look at one
  // more slot.
  void AddCallsFromVtable(ValueId vtable, uint64_t type) {
    if (!examined_.emplace(vtable.bits(), type).second) return;
    std::vector<std::pair<ValueId, uint64_t>> pending = {{vtable, 0}};
    while (!pending.empty()) {
      const auto [address, offset] = pending.back();
      pending.pop_back();
      for (const Use use : index_.uses(address)) {
        const ValueId user(use.user);
        if (user == vtable) continue;  // Unreachable code may form a cycle.
        if (body_.opcode(use.user) == Opcode::kLoad) {
          AddCallsOf(use.user, {false, type, offset, {}});
        } else if (const std::optional<uint64_t> step = StepOf(use.user);
                   step && use.position == 0) {
          pending.emplace_back(user, offset + *step);
        } else if (use.position == 1 && ir_.IntrinsicOf(use.user).id == Intrinsic::kLoadRelative) {
          const std::optional<uint64_t> slot = ir_.AsInteger(body_.operands(use.user).back());
          if (slot) AddCallsOf(use.user, {false, type, offset + *slot, {}});
        }
      }
    }
  }

  // Returns whether anything else uses the pointer.
  bool AddCallsOf(InstId function_pointer, VirtualCall call) {
    bool has_other_uses = false;
    std::vector<InstId> pending = {function_pointer};
    while (!pending.empty()) {
      const ValueId pointer(pending.back());
      pending.pop_back();
      for (const Use use : index_.uses(pointer)) {
        const Opcode opcode = body_.opcode(use.user);
        if (opcode == Opcode::kBitCast) {
          pending.push_back(use.user);
        } else if ((opcode == Opcode::kCall || opcode == Opcode::kInvoke) && use.position == 0) {
          call.arguments = ConstantArguments(use.user);
          found_.calls.insert(call);
        } else {
          has_other_uses |= !ir_.IsDebug(use.user);
        }
      }
    }
    return has_other_uses;
  }

  std::optional<std::vector<uint64_t>> ConstantArguments(InstId call) const {
    const std::span<const ValueId> all = CallView(body_, call).arguments();
    std::vector<uint64_t> numbers;
    for (const ValueId argument : all.subspan(all.empty() ? 0 : 1)) {
      const std::optional<uint64_t> number = ir_.AsInteger(argument);
      if (!number || ir_.types()[ir_.TypeOf(argument)].bits > 64) return std::nullopt;
      numbers.push_back(*number);
    }
    return numbers;
  }

  // The constant that an instruction adds to the address which is its first operand.
  std::optional<uint64_t> StepOf(InstId inst) {
    if (body_.opcode(inst) == Opcode::kBitCast) return 0;
    const std::optional<GepOffset> offset = layout_.OffsetOf(ir_, ValueId(inst));
    if (!offset || !offset->terms.empty()) return std::nullopt;
    return offset->constant;
  }

  ValueId Uncast(ValueId pointer) {
    for (uint32_t steps = 0; pointer.is_inst() && steps < body_.inst_count(); ++steps) {
      const InstId inst(pointer.index());
      if (body_.opcode(inst) != Opcode::kAddrSpaceCast && StepOf(inst) != uint64_t{0}) break;
      pointer = body_.operand(inst, 0);
    }
    return pointer;
  }

  const IrView ir_;
  const Body& body_;
  const UseIndex index_;
  DataLayout& layout_;
  const LtoDigests& digests_;
  std::set<std::pair<uint32_t, uint64_t>> examined_;  // Vtable pointers, each with a type.
  TypeUses found_;
};

}  // namespace

TypeUses FindTypeUses(const IrView& ir, std::span<const InstId> intrinsic_calls, DataLayout& layout,
                      const LtoDigests& digests) {
  TypeUseFinder finder(ir, layout, digests);
  for (const InstId call : intrinsic_calls) finder.Add(call);
  return std::move(finder).Take();
}

}  // namespace cfgkit::lto
