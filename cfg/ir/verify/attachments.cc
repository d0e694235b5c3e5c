#include "cfg/ir/verify/attachments.h"

#include <bit>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/verify/alias_scopes.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/profiles.h"
#include "cfg/ir/verify/ranges.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/tbaa.h"

namespace cfgkit::verify {
namespace {

// What a rule sees.
struct Attached {
  Context& context;
  const IrView& ir;
  BlockId block;
  InstId id;
  const Inst& inst;
  Operand node;
};

// The instructions that an attachment may be on, as bits.
enum Carrier : uint16_t {
  kOnLoad = 1,
  kOnStore = 2,
  kOnCall = 4,
  kOnInvoke = 8,
  kOnCallBr = 16,
  kOnAtomic = 32,  // cmpxchg and atomicrmw.
  kOnFence = 64,
  kOnVaArg = 128,
  kOnIntToPtr = 256,
  kOnOther = 512,
  kOnAccess = kOnLoad | kOnStore | kOnAtomic,
  kOnAnyCall = kOnCall | kOnInvoke | kOnCallBr,
  kOnAnything = 1023,
};

Carrier CarrierOf(Opcode opcode) {
  switch (opcode) {
    case Opcode::kLoad:
      return kOnLoad;
    case Opcode::kStore:
      return kOnStore;
    case Opcode::kCall:
      return kOnCall;
    case Opcode::kInvoke:
      return kOnInvoke;
    case Opcode::kCallBr:
      return kOnCallBr;
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
      return kOnAtomic;
    case Opcode::kFence:
      return kOnFence;
    case Opcode::kVaArg:
      return kOnVaArg;
    case Opcode::kIntToPtr:
      return kOnIntToPtr;
    default:
      return kOnOther;
  }
}

// ---- Rules on the instruction ----

Fault YieldsPointer(const Attached& on) {
  return Require(on.ir.types()[on.inst.type].is_pointer(), "the instruction yields no pointer");
}

Fault YieldsFloat(const Attached& on) {
  const TypeTable& types = on.ir.types();
  return Require(types[types.ScalarOf(on.inst.type)].is_float(),
                 "the instruction yields no floating-point number");
}

Fault YieldsTypeOfBounds(const Attached& on) {
  return Require(on.node[0].type() == on.ir.types().ScalarOf(on.inst.type),
                 "a bound is not an integer of the type that it bounds");
}

Fault StoresPointer(const Attached& on) {
  return Require(on.ir.types()[on.ir.TypeOf(AccessView(on.ir.body(), on.id).value())].is_pointer(),
                 "the instruction stores no pointer");
}

Fault MayTouchMemory(const Attached& on) {
  if (!IsCall(on.inst.opcode)) return {};
  constexpr uint64_t kAccessBits = (uint64_t{1} << 56) - 1;  // Below the version of the encoding.
  const Attribute* memory = on.ir.FindCallAttribute(on.id, AttributeKind::kMemory);
  return Require(memory == nullptr || (memory->integer & kAccessBits) != 0,
                 "the call touches no memory");
}

Fault FitsProfile(const Attached& on) {
  return CheckInstProfile(on.context, on.ir, on.block, on.id, on.node);
}

// ---- Rules on the node ----

Fault IsEmptyNode(const Attached& on) {
  return Require(on.node.is_tuple() && on.node.size() == 0, "it is not empty");
}

Fault IsByteCount(const Attached& on) {
  return Require(on.node.size() == 1 && on.node[0].integer_bits() == 64, "it is not one i64");
}

Fault IsAlignment(const Attached& on) {
  const uint64_t bytes = on.node[0].integer().value_or(0);
  if (const Fault fault = IsByteCount(on)) return fault;
  return Require(std::has_single_bit(bytes) && bytes <= BytesOf(Alignment::kLargest),
                 "it is not a power of two up to 2^32");
}

Fault IsAccuracy(const Attached& on) {
  const ValueId value = on.node[0].value();
  if (on.node.size() != 1 || !IsPlainNumber(on.ir, value) ||
      on.node[0].type() != PrimitiveType(TypeKind::kFloat)) {
    return "it is not one float";
  }
  constexpr uint64_t kInfinity = 0x7F800000;  // Negative numbers and NaNs lie above it.
  const uint64_t bits = on.ir.constant(value).scalar();
  return Require(bits != 0 && bits < kInfinity, "it is not positive and finite");
}

Fault IsValueRanges(const Attached& on) {
  return CheckRanges(on.ir, on.node, on.node[0].integer_bits());
}
Fault IsAddressSpaceRanges(const Attached& on) { return CheckRanges(on.ir, on.node, 32); }
Fault IsScopeList(const Attached& on) { return CheckScopeList(on.context, on.node); }
Fault IsCallStack(const Attached& on) { return CheckCallStack(on.node); }
Fault IsAllocationProfile(const Attached& on) { return CheckAllocationProfile(on.node); }
Fault IsAccessTag(const Attached& on) { return CheckTbaaAttachment(on.context, on.node); }

Fault IsAccessGroups(const Attached& on) {
  const auto is_group = [](Operand node) { return node.is_distinct() && node.size() == 0; };
  return Require(on.node.All(is_group), "it is not a distinct empty node, or a list of them");
}

Fault IsAnnotation(const Attached& on) {
  const auto is_remark = [](Operand each) {
    return each.is_string() || (each.is_tuple() && each.All(&Operand::is_string));
  };
  return Require(on.node.size() != 0 && on.node.All(is_remark),
                 "it is not a list of strings, or of lists of them");
}

Fault IsRelaxations(const Attached& on) {
  const auto is_tag = [](Operand node) {
    return node.size() == 2 && node.All(&Operand::is_string);
  };
  return Require(on.node.is_tuple() && (is_tag(on.node) || on.node.All(is_tag)),
                 "it is not a pair of strings, or a list of them");
}

Fault IsCaptureList(const Attached& on) {
  const auto is_component = [](Operand each) {
    return each.string() == "address" || each.string() == "address_is_null" ||
           each.string() == "provenance" || each.string() == "read_provenance";
  };
  return Require(on.node.size() != 0 && on.node.All(is_component),
                 "it is not a list of what is captured");
}

Fault IsAllocationToken(const Attached& on) {
  return Require(on.node.size() == 2 && on.node[0].is_string() && on.node[1].is_integer(),
                 "it is not a string and an integer");
}

Fault IsCalleeTypes(const Attached& on) {
  const auto is_type = [](Operand type) {
    return type.size() == 2 && type[0].integer() == 0 && type[1].string().ends_with(".generalized");
  };
  return Require(on.node.All(is_type), "it is not a list of generalized types");
}

Fault IsLoopHints(const Attached& on) {
  const auto is_sound = [](Operand hint) {
    return hint[0].string() != "llvm.loop.estimated_trip_count" ||
           (hint.size() == 2 && hint[1].is_integer() && hint[1].integer_bits() <= 32);
  };
  return Require(on.node.All(is_sound),
                 "its estimated trip count is not one integer of up to 32 bits");
}

struct AttachmentRule {
  std::string_view name;
  int since;  // The release that began to insist.
  int carriers;
  Fault (*check_node)(const Attached&);  // Asked once for each node.
  Fault (*check_inst)(const Attached&) = nullptr;
};

constexpr AttachmentRule kAttachmentRules[] = {
    {"align", 4, kOnLoad, IsAlignment, YieldsPointer},
    {"alias.scope", 14, kOnAnything, IsScopeList},
    {"alloc_token", 22, kOnAnyCall, IsAllocationToken},
    {"annotation", 12, kOnAnything, IsAnnotation},
    {"callee_type", 22, kOnAnyCall, IsCalleeTypes},
    {"callsite", 15, kOnAnyCall, IsCallStack},
    {"captures", 22, kOnStore, IsCaptureList, StoresPointer},
    {"dereferenceable", 4, kOnLoad | kOnIntToPtr, IsByteCount, YieldsPointer},
    {"dereferenceable_or_null", 4, kOnLoad | kOnIntToPtr, IsByteCount, YieldsPointer},
    {"fpmath", 4, kOnAnything, IsAccuracy, YieldsFloat},
    {"invariant.group", 13, kOnLoad | kOnStore, nullptr},
    {"llvm.access.group", 15, kOnAnything, IsAccessGroups},
    {"llvm.loop", 22, kOnAnything, IsLoopHints},
    {"memprof", 15, kOnAnyCall, IsAllocationProfile},
    {"mmra", 19, kOnAccess | kOnFence | kOnAnyCall, IsRelaxations, MayTouchMemory},
    {"noalias", 14, kOnAnything, IsScopeList},
    {"noalias.addrspace", 20, kOnAccess | kOnCall, IsAddressSpaceRanges},
    {"nofree", 22, kOnIntToPtr, IsEmptyNode, YieldsPointer},
    {"nonnull", 4, kOnLoad, nullptr, YieldsPointer},
    {"nonnull", 16, kOnLoad, IsEmptyNode, YieldsPointer},
    {"prof", 10, kOnAnything, nullptr, FitsProfile},
    {"range", 3, kOnLoad | kOnCall | kOnInvoke, IsValueRanges, YieldsTypeOfBounds},
    {"tbaa", 4, kOnAccess | kOnCall | kOnVaArg, IsAccessTag},
};
constexpr uint8_t kNoAttachmentRule = UINT8_MAX;

// One more than the last row that holds for the kind.
uint8_t FindAttachmentRule(const Context& context, std::string_view name) {
  // LLVM drops all the tags of a bitcode file in which one is malformed.
  if (name == "tbaa" && context.is_bitcode()) return kNoAttachmentRule;
  for (size_t row = std::size(kAttachmentRules); row != 0; --row) {
    if (kAttachmentRules[row - 1].name == name && context.Since(kAttachmentRules[row - 1].since))
      return row;
  }
  return kNoAttachmentRule;
}

Fault Apply(uint8_t row, const Attached& on) {
  const AttachmentRule& rule = kAttachmentRules[row - 1];
  if ((rule.carriers & CarrierOf(on.inst.opcode)) == 0) return "this instruction cannot have it";
  if (rule.check_node != nullptr && on.context.facts(on.node.id()).sound_rule != row) {
    if (const Fault fault = rule.check_node(on)) return fault;
    on.context.facts(on.node.id()).sound_rule = row;
  }
  return rule.check_inst == nullptr ? Fault() : rule.check_inst(on);
}

// ---- Globals ----

Fault CheckNamesOther(const IrView& ir, GlobalId subject, Operand node) {
  if (node.size() != 1 || !node[0].value() || !ir.types()[node[0].type()].is_pointer())
    return "it is not one pointer";
  const ValueId target = Uncast(ir, node[0].value());
  return Require(target != ValueId(subject) && ir.ResolveGlobal(target) != subject,
                 "it names the global itself");
}

Fault CheckGlobalAttachment(Context& context, const IrView& ir, GlobalId id, std::string_view name,
                            Operand node) {
  const Global& global = ir.module().global(id);
  if (name == "associated" && context.Since(16)) {
    // LLVM leaves a null where it has deleted the other global.
    return context.is_bitcode() && node[0].is_null() ? Fault() : CheckNamesOther(ir, id, node);
  }
  if (name == "implicit.ref")
    return global.is_declaration() ? "it is on a declaration" : CheckNamesOther(ir, id, node);
  if (name == "absolute_symbol" && context.Since(17) && context.layout() != nullptr) {
    return CheckRanges(ir, node,
                       context.layout()->PointerBits(ir.types()[global.type].address_space),
                       /*may_be_full=*/true);
  }
  if (!global.is_function()) return {};
  if (name == "prof")
    return global.has_body ? CheckFunctionProfile(node) : "it is on a declaration";
  return Require(name != "kcfi_type" || (node.size() == 1 && node[0].integer_bits() == 32),
                 "it is not one i32");
}

}  // namespace

Fault CheckInstAttachment(Context& context, const IrView& ir, BlockId block,
                          const Attachment<InstId>& attachment) {
  const auto name = [&] { return ir.module().attachment_kinds()[attachment.kind.index()]; };
  uint8_t& row = context.rule_of(attachment.kind);
  if (row == 0) row = FindAttachmentRule(context, name());
  if (row == kNoAttachmentRule) return {};
  const Fault fault =
      Apply(row, {context, ir, block, attachment.subject, ir.body().inst(attachment.subject),
                  Operand(ir, attachment.node)});
  return fault ? context.Say({"!", name(), ": ", fault.text()}) : Fault();
}

Fault CheckGlobalAttachments(Context& context, const IrView& ir,
                             std::span<const Attachment<GlobalId>> attachments) {
  int profiles = 0;
  int type_hashes = 0;
  for (const auto& [global, kind, node] : attachments) {
    if (const Fault fault = CheckAttachment(ir, kind, node)) return fault;
    if (kind == kDbgAttachment) continue;
    const std::string_view name = ir.module().attachment_kinds()[kind.index()];
    Fault fault = CheckGlobalAttachment(context, ir, global, name, Operand(ir, node));
    if (ir.has_body() &&
        ((name == "prof" && ++profiles > 1) || (name == "kcfi_type" && ++type_hashes > 1))) {
      fault = "the function has two";
    }
    if (fault) return context.Say({"!", name, ": ", fault.text()});
  }
  return {};
}

}  // namespace cfgkit::verify
