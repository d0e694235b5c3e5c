// Typed views of the instructions whose operands and immediates have a layout to know. A view lasts
// until the next change to its body. Its constructor needs an instruction that it `Fits`; TryAs
// takes any.

#ifndef CFG_IR_INST_VIEWS_H_
#define CFG_IR_INST_VIEWS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/support/check.h"

namespace cfgkit {

// The values of the instruction's `!DIArgList` operand, if it has one.
inline std::span<const ValueId> ArgListValues(std::span<const ValueId> operands) {
  for (ValueId operand : operands) {
    if (operand.kind() == ValueKind::kArgList) return operands.last(operand.index());
  }
  return {};
}

struct OperandBundle {
  uint32_t tag;  // An index into `Module::bundle_tags`.
  std::span<const ValueId> operands;
};

// A call, invoke or callbr.
//
//   operands:    callee, argument..., bundle operand..., DIArgList value...
//   immediates:  function type, attribute list, (bundle tag, its number of operands)...
//
// Where the parameter's type is `metadata`, an argument that is not metadata is that value wrapped:
// `metadata i32 %x`.
class CallView {
 public:
  static constexpr uint32_t kFixedImmediates = 2;
  // The immediates of a call without bundles.
  static std::array<uint32_t, kFixedImmediates> Immediates(TypeId function_type,
                                                           AttributeListId attributes) {
    return {function_type.index(), attributes.index()};
  }

  static bool Fits(const Body& body, InstId inst) { return IsCall(body.opcode(inst)); }
  CallView(const Body& body, InstId inst) : body_(body), inst_(inst) {
    CFGKIT_CHECK(Fits(body, inst), "CallView of another instruction");
  }

  ValueId callee() const { return body_.operand(inst_, 0); }
  TypeId function_type() const { return TypeId(body_.immediate(inst_, 0)); }
  AttributeListId attributes() const { return AttributeListId(body_.immediate(inst_, 1)); }

  std::span<const ValueId> arguments() const {
    const std::span<const ValueId> all = body_.operands(inst_).subspan(1);
    size_t count = all.size() - ArgListValues(all).size();
    for (uint32_t index = 0; index < bundle_count(); ++index) count -= bundle_size(index);
    return all.first(count);
  }

  uint32_t bundle_count() const { return (body_.immediate_count(inst_) - kFixedImmediates) / 2; }
  OperandBundle bundle(uint32_t index) const {
    CFGKIT_CHECK(index < bundle_count(), "the call has no such bundle");
    size_t start = 1 + arguments().size();
    for (uint32_t earlier = 0; earlier < index; ++earlier) start += bundle_size(earlier);
    return {body_.immediate(inst_, kFixedImmediates + 2 * index),
            body_.operands(inst_).subspan(start, bundle_size(index))};
  }

 private:
  uint32_t bundle_size(uint32_t index) const {
    return body_.immediate(inst_, kFixedImmediates + 2 * index + 1);
  }

  const Body& body_;
  InstId inst_;
};

// A debug record, which is held as an instruction so that it is moved and cloned like one.
//
//   operands:  the arguments that assembly shows, DILocation last; DIArgList value...
//
// An argument that is not metadata is a wrapped value, as in a call.
class DebugRecordView {
 public:
  static bool Fits(const Body& body, InstId inst) {
    return body.opcode(inst) == Opcode::kDebugRecord;
  }
  DebugRecordView(const Body& body, InstId inst) : body_(body), inst_(inst) {
    CFGKIT_CHECK(Fits(body, inst), "DebugRecordView of another instruction");
  }

  static constexpr uint32_t ArgumentCount(DebugRecordKind kind) {
    if (kind == DebugRecordKind::kLabel) return 2;
    return kind == DebugRecordKind::kAssign ? 7 : 4;
  }

  DebugRecordKind kind() const { return body_.inst(inst_).debug_record_kind(); }
  std::span<const ValueId> arguments() const {
    return body_.operands(inst_).first(ArgumentCount(kind()));
  }
  MetadataId location() const { return arguments().back().metadata(); }

 private:
  const Body& body_;
  InstId inst_;
};

// A block that ends in a switch.
class SwitchView {
 public:
  static bool Fits(const Body& body, BlockId block) {
    return body.opcode(body.terminator(block)) == Opcode::kSwitch;
  }
  SwitchView(const Body& body, BlockId block)
      : operands_(body.operands(body.terminator(block))), edges_(body.out_edges(block)) {
    CFGKIT_CHECK(Fits(body, block), "SwitchView of another terminator");
  }

  ValueId condition() const { return operands_[0]; }
  EdgeId default_edge() const { return edges_[0]; }
  // These two run parallel.
  std::span<const ValueId> case_values() const { return operands_.subspan(1); }
  std::span<const EdgeId> case_edges() const { return edges_.subspan(1); }

 private:
  std::span<const ValueId> operands_;
  std::span<const EdgeId> edges_;
};

// A block that ends in a br.
class BranchView {
 public:
  static bool Fits(const Body& body, BlockId block) {
    return body.opcode(body.terminator(block)) == Opcode::kBr;
  }
  BranchView(const Body& body, BlockId block)
      : operands_(body.operands(body.terminator(block))), edges_(body.out_edges(block)) {
    CFGKIT_CHECK(Fits(body, block), "BranchView of another terminator");
  }

  bool is_conditional() const { return !operands_.empty(); }
  ValueId condition() const {
    CFGKIT_CHECK(is_conditional(), "the branch has no condition");
    return operands_[0];
  }
  // Of an unconditional branch, both are its one edge.
  EdgeId true_edge() const { return edges_.front(); }
  EdgeId false_edge() const { return edges_.back(); }

 private:
  std::span<const ValueId> operands_;
  std::span<const EdgeId> edges_;
};

class GepView {
 public:
  static bool Fits(const Body& body, InstId inst) {
    return body.opcode(inst) == Opcode::kGetElementPtr;
  }
  GepView(const Body& body, InstId inst) : body_(body), inst_(inst) {
    CFGKIT_CHECK(Fits(body, inst), "GepView of another instruction");
  }

  TypeId source_type() const { return TypeId(body_.immediate(inst_, 0)); }
  ValueId base() const { return body_.operand(inst_, 0); }
  std::span<const ValueId> indices() const { return body_.operands(inst_).subspan(1); }

 private:
  const Body& body_;
  InstId inst_;
};

class AllocaView {
 public:
  static bool Fits(const Body& body, InstId inst) { return body.opcode(inst) == Opcode::kAlloca; }
  AllocaView(const Body& body, InstId inst) : body_(body), inst_(inst) {
    CFGKIT_CHECK(Fits(body, inst), "AllocaView of another instruction");
  }

  TypeId allocated_type() const { return TypeId(body_.immediate(inst_, 0)); }
  ValueId count() const { return body_.operand(inst_, 0); }

 private:
  const Body& body_;
  InstId inst_;
};

// A load, store, cmpxchg or atomicrmw.
class AccessView {
 public:
  static bool Fits(const Body& body, InstId inst) { return IsAccess(body.opcode(inst)); }
  AccessView(const Body& body, InstId inst) : body_(body), inst_(inst) {
    CFGKIT_CHECK(Fits(body, inst), "AccessView of another instruction");
  }

  ValueId address() const { return body_.operand(inst_, 0); }
  // What is written to memory, or combined with it. A load has none.
  ValueId value() const {
    CFGKIT_CHECK(body_.opcode(inst_) != Opcode::kLoad, "a load writes no value");
    return body_.operands(inst_).back();
  }
  // Neither volatile nor atomic.
  bool is_simple() const {
    const Inst& inst = body_.inst(inst_);
    return !inst.has_flag(kVolatile) && inst.ordering() == Ordering::kNotAtomic;
  }

 private:
  const Body& body_;
  InstId inst_;
};

// The view, or nothing if it does not fit: `if (auto call = TryAs<CallView>(body, inst))`.
template <typename View, typename Subject>
std::optional<View> TryAs(const Body& body, Subject inst_or_block) {
  if (!View::Fits(body, inst_or_block)) return std::nullopt;
  return View(body, inst_or_block);
}

}  // namespace cfgkit

#endif  // CFG_IR_INST_VIEWS_H_
