// A module: the tables that all functions share, and their bodies, decoded or not.

#ifndef CFG_IR_MODULE_H_
#define CFG_IR_MODULE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/types.h"
#include "cfg/support/arena.h"
#include "cfg/support/check.h"
#include "cfg/support/storage.h"

namespace cfgkit {

class BodySource;
namespace lto {
struct Summary;
}

namespace internal {
// Limits that the parser keeps as well as the reader, so that what is written can be read.
inline constexpr uint32_t kMaxAttachmentKinds = 4096;
inline constexpr uint32_t kMaxRangeBits = 4096;
// Names may overlap in a string table, and the module copies these.
inline constexpr uint32_t kMaxPartitionName = 1024;
// Each user of a list gets a copy. LLVM's own passes stop at 16 values.
inline constexpr uint32_t kMaxArgListSize = 1024;
// The pools of the model have 32-bit offsets.
inline constexpr uint64_t kMaxStreamBytes = uint64_t{1} << 32;

// Those that a caller can raise: see `ReadLimits`.
struct SizeLimits {
  uint32_t nesting = 256;
  uint32_t type_parts = 1U << 22;
  uint32_t constant_parts = 1U << 26;
  uint32_t parameters = 1U << 16;
};
}  // namespace internal

struct NamedMetadata {
  std::string name;
  std::vector<MetadataId> operands;
};

// An operand of named metadata, such as `nvvm.annotations`, that is a tuple about a function.
struct Annotation {
  GlobalId function;
  std::string_view list_name;
  MetadataId tuple;
};

// What the module's own assembly is for, from `offset` in it up to the next such offset.
struct AsmTarget {
  size_t offset = 0;
  std::string features = {};
  std::string cpu = {};
};

// What a module says about itself.
struct ModuleHeader {
  Dialect dialect;
  std::string producer;  // Empty if the file names none.
  std::string source_filename;
  std::string triple;
  std::string data_layout;
  std::string inline_asm;
  std::vector<AsmTarget> asm_targets = {};  // In order of offset. Since LLVM 23.
  // A conversion sets this. Text is then for that very release, however old.
  bool has_exact_dialect = false;
};

// Any number of threads may read a module, and each may load, change or drop a body that no other
// is using. Every other change needs the module to itself. A module may be moved while no
// BodyLoader or view refers to it.
class Module {
 public:
  explicit Module(Dialect dialect);
  Module(Module&&) noexcept;
  Module& operator=(Module&&) noexcept;
  ~Module();

  const ModuleHeader& header() const { return header_; }
  ModuleHeader& header() { return header_; }
  const Dialect& dialect() const { return header_.dialect; }

  const TypeTable& types() const { return *types_; }
  TypeTable& types() { return *types_; }
  // Starts an empty table, and returns the old one. The caller must replace every type that the
  // module holds, so all bodies must be loaded, and none may be dropped afterwards.
  std::unique_ptr<TypeTable> TakeTypes();
  // The pointer type of this module's dialect: typed or opaque.
  TypeId PointerTo(TypeId pointee, uint32_t address_space = 0) const;

  const AttributeTable& attributes() const { return attributes_; }
  AttributeTable& attributes() { return attributes_; }
  const ConstantPool& constants() const { return constants_; }
  ConstantPool& constants() { return constants_; }
  const MetadataPool& metadata() const { return metadata_; }
  MetadataPool& metadata() { return metadata_; }
  const std::vector<NamedMetadata>& named_metadata() const { return named_metadata_; }
  std::vector<NamedMetadata>& named_metadata() { return named_metadata_; }
  // Those that mark the entry points of a GPU, sorted by function, once `SurveyGpuCalls` has run.
  const std::optional<std::vector<Annotation>>& annotations() const { return annotations_; }
  void SetAnnotations(std::vector<Annotation> sorted);

  // ---- Globals, in the order of the file ----

  uint32_t global_count() const { return globals_.size(); }
  IdRange<GlobalId> globals() const { return IdRange<GlobalId>(global_count()); }
  const Global& global(GlobalId id) const { return At(globals_, id); }
  Global& global(GlobalId id) { return At(globals_, id); }
  GlobalId AddGlobal(const Global& global);
  // Copies the name.
  void Rename(GlobalId id, std::string_view name);
  // Removes declarations that no code or constant uses, and renumbers the globals after them. Every
  // body must be loaded, and none may be dropped afterwards. Takes linear time.
  void RemoveGlobals(std::span<const GlobalId> unused);
  // The id of each global that the module had before any was removed, or none. Empty until then.
  std::span<const GlobalId> renumbered_globals() const;
  // Takes linear time. None if there is no such global.
  GlobalId FindGlobal(std::string_view name) const;
  // The functions that have a body, loaded or not.
  std::vector<GlobalId> DefinedFunctions() const;

  std::span<const Comdat> comdats() const;
  const Comdat& comdat(ComdatId id) const { return At(comdats_, id); }
  Comdat& comdat(ComdatId id) { return At(comdats_, id); }
  ComdatId AddComdat(const Comdat& comdat);

  // Those of a variable or declaration, where a kind may repeat. A definition's are in its body.
  std::span<const Attachment<GlobalId>> attachments(GlobalId id) const;
  // Fastest in order of global.
  void AddAttachment(GlobalId id, AttachmentKind kind, MetadataId node);

  // As `Body::ChangeAttachments` does.
  template <typename Change>
  void ChangeAttachments(Change change) {
    size_t kept = 0;
    for (Attachment<GlobalId> each : attachments_) {
      each.node = change(each.kind, each.node);
      if (each.node) attachments_[kept++] = each;
    }
    TruncateAttachments(kept);
  }

  // Since LLVM 23, bitcode lists the GUIDs of globals for link-time optimisation, which does not
  // read their `!guid` attachments. Zero for a global that the list lacks.
  uint64_t guid(GlobalId id) const { return id.index() < guids_.size() ? guids_[id.index()] : 0; }
  bool has_guids() const { return !guids_.empty(); }
  void SetGuids(std::vector<uint64_t> by_global);

  // ---- Bodies ----

  // Null for a declaration, and for a body that is not decoded yet: a BodyLoader does that.
  const Body* body(GlobalId function) const { return At(bodies_, function).get(); }
  Body* body(GlobalId function) { return At(bodies_, function).get(); }
  // Makes `body.function()` a definition.
  Body& SetBody(Body body);
  // Frees a body that came from the input, with any changes. It can be loaded again.
  void DropBody(GlobalId function);

  // Null for a module that was not read from bitcode. It keeps alive the input that the module
  // owns.
  const BodySource* body_source() const { return body_source_.get(); }
  void SetBodySource(std::unique_ptr<BodySource> source);

  // ---- Names ----

  // Returns a copy that lives as long as the module.
  std::string_view Save(std::string_view text) { return arena_.Copy(text); }

  // The names of sections, partitions and garbage collectors. Empty for none.
  std::string_view string(StringId id) const { return id ? At(strings_, id) : ""; }
  StringId AddString(std::string_view text);

  // The position in each of these lists is the number that instructions hold. The functions that
  // add a name do not look for it first.
  std::span<const std::string_view> attachment_kinds() const;
  AttachmentKind FindAttachmentKind(std::string_view name) const;
  AttachmentKind AddAttachmentKind(std::string_view name);
  std::span<const std::string_view> sync_scopes() const;
  uint32_t AddSyncScope(std::string_view name) { return AddName(sync_scopes_, name); }
  std::span<const std::string_view> bundle_tags() const;
  uint32_t AddBundleTag(std::string_view name) { return AddName(bundle_tags_, name); }

  // ---- What else the input held ----

  // What it held outside functions that the model does not, such as an unknown record. Writing and
  // printing then fail, unless a loss is allowed.
  const std::vector<std::string>& omissions() const { return omissions_; }
  void AddOmission(std::string what);

  // Its summary for link-time optimisation, which only the writer understands. Null for none.
  const lto::Summary* lto_summary() const { return lto_summary_.get(); }
  void SetLtoSummary(std::shared_ptr<const lto::Summary> summary);

  // The defaults, or any higher limits that it was read under. The writer keeps to them.
  const internal::SizeLimits& size_limits() const { return size_limits_; }
  internal::SizeLimits& size_limits() { return size_limits_; }

  // Gives back the spare capacity of the tables.
  void ShrinkToFit();
  // All that the module holds, its input aside.
  size_t HeapBytes() const;

 private:
  template <typename Table, typename Tag>
  static auto At(Table& table, Id<Tag> id) -> decltype(table[0]) {
    CFGKIT_CHECK(id.index() < table.size(), "the id names nothing in this module");
    return table[id.index()];
  }

  void TruncateAttachments(size_t count);
  uint32_t AddName(std::vector<std::string_view>& names, std::string_view name);

  ModuleHeader header_;
  std::unique_ptr<BodySource> body_source_;
  internal::Arena arena_;
  std::unique_ptr<TypeTable> types_;
  AttributeTable attributes_;
  ConstantPool constants_{Owner::kModule};
  MetadataPool metadata_{Owner::kModule};
  std::vector<NamedMetadata> named_metadata_;
  std::optional<std::vector<Annotation>> annotations_;
  internal::Array<Global> globals_;
  std::vector<std::unique_ptr<Body>> bodies_;
  std::vector<GlobalId> renumbered_globals_;
  std::vector<uint64_t> guids_;
  std::vector<Comdat> comdats_;
  std::vector<Attachment<GlobalId>> attachments_;  // Sorted by global.
  std::vector<std::string_view> strings_;
  std::vector<std::string_view> attachment_kinds_;
  std::vector<std::string_view> sync_scopes_;
  std::vector<std::string_view> bundle_tags_;
  std::vector<std::string> omissions_;
  std::shared_ptr<const lto::Summary> lto_summary_;
  internal::SizeLimits size_limits_;
};

}  // namespace cfgkit

#endif  // CFG_IR_MODULE_H_
