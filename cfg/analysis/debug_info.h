// Debug info without tag numbers: subprograms, variables, types and members. They read the same in
// every dialect since LLVM 3.7; an older module has none.
//
//   absl::StatusOr<DebugCatalog> catalog = DebugCatalog::Build(module);
//   for (const DebugMember& member : catalog->FindType("point").members()) ...
//
// A view may be none, which is false; its names are then empty, and its links none. That is also
// the answer where the debug info is silent or damaged. Views and their strings last as long as
// their DebugInfo and their body, and until metadata is added.

#ifndef CFG_ANALYSIS_DEBUG_INFO_H_
#define CFG_ANALYSIS_DEBUG_INFO_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/module.h"
#include "cfg/ir/source_location.h"

namespace cfgkit {

class DebugInfo;
class DebugMember;
class DebugSubprogram;

// Any node. Each typed view is made from one, and is none if the node is of another kind.
class DebugNode {
 public:
  DebugNode() = default;
  // `body` is the one that owns the node, and may be null if the module does.
  DebugNode(const DebugInfo& info, const Body* body, MetadataId id);

  explicit operator bool() const { return static_cast<bool>(id_); }
  bool operator==(const DebugNode& other) const { return id_ == other.id_ && body_ == other.body_; }
  MetadataId id() const { return id_; }
  // Null if the module owns the node.
  const Body* body() const { return body_; }
  // kUnknown for none.
  MetadataKind node_kind() const;

  // As the source has it, without mangling.
  std::string_view name() const { return Text("name"); }
  // With the namespaces, types and functions round it: `std::vector<int>::size`.
  std::string qualified_name() const;
  // Where it is declared. `function` is left empty.
  SourceLocation location() const;
  DebugNode scope() const { return Link("scope"); }

  // Any field, by its name in assembly. `Number` is `FindField`.
  std::optional<uint64_t> Number(std::string_view field) const;
  std::string_view Text(std::string_view field) const;
  DebugNode Link(std::string_view field) const;
  // The operands of the tuple that the field refers to.
  std::vector<DebugNode> List(std::string_view field) const;

 protected:
  DebugNode(const DebugNode& node, bool fits) : DebugNode(fits ? node : DebugNode()) {}
  bool HasFlag(uint64_t flag) const { return (Number("flags").value_or(0) & flag) != 0; }

 private:
  IrView ir() const;
  DebugNode Follow(MetadataId target) const;

  const DebugInfo* info_ = nullptr;
  const Body* body_ = nullptr;
  MetadataId id_;
};

enum class DebugTypeKind : uint8_t {
  kVoid,  // The view is none.
  kBasic,
  kPointer,
  kReference,
  kRValueReference,
  kMemberPointer,
  kTypedef,
  kConst,
  kVolatile,
  kRestrict,
  kAtomic,
  kStruct,
  kClass,
  kUnion,
  kEnum,
  kArray,
  kFunction,
  kOther,
};

// "struct", "pointer", "rvalue_reference".
std::string_view Spelling(DebugTypeKind kind);

struct DebugEnumerator {
  std::string_view name;
  std::optional<uint64_t> value;  // In two's complement. None if it needs over 64 bits.
  bool is_unsigned = false;
};

class DebugType : public DebugNode {
 public:
  DebugType() = default;
  explicit DebugType(const DebugNode& node);

  DebugTypeKind kind() const;
  // Much as C spells it: `const char *`, `int[4]`, `void (*)(int)`. A very long one has `...`.
  std::string Spell() const;
  // Whether the module has only its name, as after `struct s;`.
  bool is_declaration() const;
  // Through typedefs and qualifiers. None if unknown, or known only at run time.
  std::optional<uint64_t> size_in_bits() const;

  // What it points to, names or qualifies; an array's element; an enum's integer.
  DebugType base() const { return DebugType(Link("baseType")); }
  // Itself, without typedefs and qualifiers.
  DebugType underlying() const;

  // These are of the underlying type, and are empty for one of another kind.

  // What takes room in an object: base classes and fields, but no static member. A Rust enum has
  // its discriminant and each variant.
  std::vector<DebugMember> members() const;
  std::vector<DebugSubprogram> methods() const;
  std::vector<DebugEnumerator> enumerators() const;
  // An array's lengths, as the source lists them. None for one that is no constant.
  std::vector<std::optional<uint64_t>> dimensions() const;
  // A function's result, and then its parameters. A last parameter that is none stands for `...`.
  std::vector<DebugType> signature() const;
};

// A field or a base class.
class DebugMember : public DebugNode {
 public:
  DebugMember() = default;
  explicit DebugMember(const DebugNode& node);

  DebugType type() const { return DebugType(Link("baseType")); }
  // From the start of the object. None if known only at run time, as for a virtual base.
  std::optional<uint64_t> offset_in_bits() const;
  // A bit-field's width, and else the size of its type.
  std::optional<uint64_t> size_in_bits() const;
  bool is_bit_field() const;
  bool is_base_class() const;
};

// A global, a local or a parameter.
class DebugVariable : public DebugNode {
 public:
  DebugVariable() = default;
  // Also takes a DIGlobalVariableExpression.
  explicit DebugVariable(const DebugNode& node);

  DebugType type() const { return DebugType(Link("type")); }
  std::string_view linkage_name() const { return Text("linkageName"); }
  bool is_global() const { return node_kind() == MetadataKind::kGlobalVariable; }
  // From 1; 0 if it is no parameter.
  uint32_t parameter_number() const;
  // The function that declares it, which may have been inlined.
  DebugSubprogram subprogram() const;
};

// A function of the source.
class DebugSubprogram : public DebugNode {
 public:
  DebugSubprogram() = default;
  explicit DebugSubprogram(const DebugNode& node);

  // Empty where it is the same as `name`, as in C.
  std::string_view linkage_name() const { return Text("linkageName"); }
  DebugType type() const { return DebugType(Link("type")); }
  bool is_definition() const { return Number("isDefinition").value_or(0) != 0; }
  // Whether other units cannot name it.
  bool is_local() const { return Number("isLocal").value_or(0) != 0; }
};

// From a module's functions, globals and instructions to their debug info. Making one takes a pass
// over the module's own metadata, and decodes no body. Any number of threads may share it.
class DebugInfo {
 public:
  explicit DebugInfo(const Module& module);
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;

  const Module& module() const { return module_; }

  DebugSubprogram SubprogramOf(const Body& body) const;
  // Of a function that the module only declares.
  DebugSubprogram SubprogramOf(GlobalId declaration) const;
  // The source's variables that a global holds: several, if globals were merged.
  std::vector<DebugVariable> VariablesOf(GlobalId global) const;
  // The variable that a debug record or an `llvm.dbg` call describes. Any instruction may be asked.
  DebugVariable VariableOf(const Body& body, InstId inst) const;
  // Each once: those that the subprogram lists, and then those that the instructions describe,
  // which include the variables of inlined functions.
  std::vector<DebugVariable> VariablesOf(const Body& body) const;

 private:
  friend class DebugNode;

  // The type that a string stands for, before LLVM 3.9; or none.
  MetadataId TypeIdentifiedBy(std::string_view identifier) const;
  // The `!dbg` attachments of a global, and the nodes that name it, as they did before LLVM 4.
  std::vector<DebugNode> NodesOf(GlobalId global) const;

  const Module& module_;
  // Both are sorted.
  std::vector<std::pair<std::string_view, MetadataId>> identified_types_;
  std::vector<std::pair<GlobalId, MetadataId>> old_links_;
};

// All that a module describes. Bitcode keeps a node that only one function uses in that function's
// body, so every body is decoded. The catalog keeps a copy of those that have such nodes, unless
// they are loaded. It lasts until the module moves or changes.
class DebugCatalog {
 public:
  static absl::StatusOr<DebugCatalog> Build(const Module& module);

  const DebugInfo& info() const { return *info_; }

  // The module's own, and then those of each body.
  std::span<const DebugSubprogram> subprograms() const { return subprograms_; }
  std::span<const DebugVariable> variables() const { return variables_; }
  std::span<const DebugType> types() const { return types_; }

  // The first type with this qualified name, or else with this plain name; and of those a
  // definition, if there is one. Takes linear time.
  DebugType FindType(std::string_view name) const;

 private:
  DebugCatalog() = default;
  void AddPool(const Body* body);

  std::unique_ptr<DebugInfo> info_;
  std::vector<std::unique_ptr<Body>> bodies_;
  std::vector<DebugSubprogram> subprograms_;
  std::vector<DebugVariable> variables_;
  std::vector<DebugType> types_;
};

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_DEBUG_INFO_H_
