// What the checks of one module share, so that each type, attribute list, callee and metadata node
// is examined once however often it is used.

#ifndef CFG_IR_VERIFY_CONTEXT_H_
#define CFG_IR_VERIFY_CONTEXT_H_

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/gpu_target.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/memo.h"
#include "cfg/ir/verify/signatures.h"
#include "cfg/ir/verify/type_traits.h"

namespace cfgkit::verify {

class AttributeMask {
 public:
  void Add(AttributeKind kind) { bits_.set(static_cast<size_t>(kind)); }
  void Add(const AttributeMask& other) { bits_ |= other.bits_; }
  bool Has(AttributeKind kind) const { return bits_[static_cast<size_t>(kind)]; }
  bool HasAny(std::initializer_list<AttributeKind> kinds) const {
    for (AttributeKind kind : kinds) {
      if (Has(kind)) return true;
    }
    return false;
  }

 private:
  std::bitset<192> bits_;  // Only for the kinds that the schema has.
};

struct SetFacts {
  AttributeMask kinds;
  bool is_known = false;     // Whether `kinds` is.
  uint8_t sound_places = 0;  // Bits of `AttributeInfo::places`.
  bool depends_on_function = false;
  TypeId sound_type;  // The last that it was found to fit.
};

struct ListFacts {
  bool is_known = false;         // Whether the next four are.
  bool marks_arguments = false;  // An attribute asks something of a call's callee or arguments.
  bool is_unusual = false;       // That, or another has rules that reach beyond the list.
  bool is_naked = false;
  AttributeMask on_parameters;
  // It is sound for any types, given this many arguments.
  uint32_t least_arguments = UINT32_MAX;
  // It is sound for any call with this function type and this many arguments.
  TypeId function_type;
  uint32_t argument_count = 0;
};

struct Call;
using CallRule = Fault (*)(const Call& call);

struct IntrinsicFacts {
  bool has_signature = false;
  bool may_take_tile = false;
  bool has_wrong_type = false;
  bool is_unusual = false;  // Each call needs more than its arguments' types checked.
  // A run of `Context::argument_rules`.
  uint32_t first_argument_rule = 0;
  uint32_t argument_rule_count = 0;
  CallRule rule = nullptr;
};

// The parts that a node can play, as bits.
enum class NodeRole : uint8_t {
  kAccessTag = 1,
  kScalarType = 2,
  kBaseType = 4,
  kNewBaseType = 8,
  kScopeList = 16,
};

struct NodeFacts {
  uint8_t sound_roles = 0;
  uint8_t sound_rule = 0;  // One more than the last row of attachments that it passed.
};

class Context {
 public:
  // Forgets the last module.
  void Start(const Module& module);
  void StartBody() { body_nodes_.Forget(); }

  const Module& module() const { return *module_; }
  // A rule that a release brought in holds only for its modules and later ones.
  bool Since(int major) const { return module_->dialect().version >= Llvm(major); }
  // LLVM repairs some faults as it reads bitcode, since its own releases wrote them.
  bool is_bitcode() const { return module_->body_source() != nullptr; }

  GpuTarget gpu() const { return gpu_; }  // By the triple alone.
  bool has_every_primitive() const { return has_every_primitive_; }

  TypeTraits TraitsOf(TypeId type) {
    const TypeTraits traits = types_[type.index()];
    return traits.is_known ? traits : LearnTraits(module_->types(), type, types_);
  }
  // Null if the module's is malformed.
  DataLayout* layout();

  SetFacts& facts(AttributeSetId set) { return sets_[set.index()]; }
  ListFacts& facts(AttributeListId list) { return lists_[list.index()]; }
  absl::flat_hash_map<GlobalId, IntrinsicFacts>& intrinsics() { return intrinsics_; }
  NodeFacts& facts(MetadataId node) {
    return (node.owner() == Owner::kBody ? body_nodes_ : module_nodes_)[node.index()];
  }
  std::vector<ArgumentRule>& argument_rules() { return argument_rules_; }
  // Zero until it is looked up.
  uint8_t& rule_of(AttachmentKind kind) { return attachment_rules_[kind.index()]; }

  bool IsSound(MetadataId node, NodeRole role) {
    return (facts(node).sound_roles & static_cast<uint8_t>(role)) != 0;
  }
  void NoteSound(MetadataId node, NodeRole role) {
    facts(node).sound_roles |= static_cast<uint8_t>(role);
  }

  // None if there is no such global.
  GlobalId FindGlobal(std::string_view name);

  // A fault whose text is made of parts. It lasts until the next, of which it may be a part.
  Fault Say(std::initializer_list<std::string_view> parts);

 private:
  const Module* module_ = nullptr;
  GpuTarget gpu_ = GpuTarget::kNone;
  bool has_every_primitive_ = false;
  Memo<TypeTraits> types_;
  Memo<SetFacts> sets_;
  Memo<ListFacts> lists_;
  absl::flat_hash_map<GlobalId, IntrinsicFacts> intrinsics_;
  Memo<NodeFacts> module_nodes_;
  Memo<NodeFacts> body_nodes_;
  Memo<uint8_t> attachment_rules_;
  std::vector<ArgumentRule> argument_rules_;
  std::optional<absl::StatusOr<DataLayout>> layout_;
  absl::flat_hash_map<std::string_view, GlobalId> globals_;
  std::string message_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CONTEXT_H_
