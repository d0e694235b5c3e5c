// What the printer works out once for a module, and all its threads then read.

#ifndef BITCODE_ASSEMBLY_PRINT_MODULE_CONTEXT_H_
#define BITCODE_ASSEMBLY_PRINT_MODULE_CONTEXT_H_

#include <optional>
#include <span>
#include <vector>

#include "cfg/ir/local_names.h"
#include "cfg/ir/module.h"
#include "cfg/ir/old_debug_info.h"

namespace cfgkit::assembly {

class ModuleContext {
 public:
  explicit ModuleContext(const Module& module);

  const Module& module() const { return module_; }
  const GlobalNames& global_names() const { return global_names_; }

  // The oldest release that is to read the text.
  LlvmVersion reader() const { return reader_; }

  // Whether the global has a name that needs no quotes.
  bool has_plain_name(GlobalId global) const { return plain_names_[global]; }

  // The identified structs, in the order of their definitions.
  std::span<const TypeId> structs() const { return structs_; }
  const Name& struct_name(TypeId type) const { return struct_names_[type.index()]; }

  // Whether functions are elsewhere by default, so that address space 0 must be spelt out.
  bool has_program_address_space() const { return has_program_address_space_; }

  // These stand in for the module's own, which may be too old to spell. `body` may be null.
  MetadataView metadata(MetadataId id, const Body* body) const {
    return (id.owner() == Owner::kBody ? body->metadata() : *metadata_)[id.index()];
  }
  uint32_t metadata_count() const { return metadata_->size(); }
  std::vector<Attachment<GlobalId>> Attachments(GlobalId global, const Body* body) const;

 private:
  void NameStructs();

  const Module& module_;
  LlvmVersion reader_;
  GlobalNames global_names_;
  IdMap<GlobalId, bool> plain_names_;
  std::vector<TypeId> structs_;
  std::vector<Name> struct_names_;
  internal::NameDeduplicator deduplicator_;
  bool has_program_address_space_;
  std::optional<internal::RespeltDebugInfo> respelt_;
  const MetadataPool* metadata_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_MODULE_CONTEXT_H_
