// Writes the records of globals and comdats, and their names.

#ifndef BITCODE_WRITE_GLOBAL_WRITER_H_
#define BITCODE_WRITE_GLOBAL_WRITER_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/record_layouts.h"
#include "bitcode/write/numbering.h"
#include "bitcode/write/records.h"
#include "cfg/ir/module.h"

namespace cfgkit::write {

class GlobalWriter {
 public:
  // `out` is for the module's block. `new_names` are for globals that have none.
  GlobalWriter(Records<shapes::kModule>& out, const Module& module,
               const ModuleNumbering& numbering, const std::map<GlobalId, std::string>& new_names);

  void WriteAssembly();
  void WriteGlobals();
  // Since LLVM 5 the names are in the string table, and this block is empty. LLVM still needs it
  // before the bodies to load them one at a time, and to upgrade old debug info in them.
  void WriteSymbolTable(StreamWriter& stream);
  std::string& string_table() { return string_table_; }

 private:
  // The names of sections, or of garbage collectors, numbered from 1.
  struct NameList {
    uint32_t code;
    absl::flat_hash_map<std::string_view, uint32_t> numbers = {};
  };

  void WriteGuids();
  void WriteComdat(const Comdat& comdat);
  void WriteVariable(const Global& global);
  void WriteFunction(const Global& global);
  void WriteAlias(const Global& global);
  void WriteIFunc(const Global& global);

  // Writes the record that defines the name, if it is new.
  uint32_t Define(NameList& list, StringId name);
  void AddName(GlobalId id);
  void AddToTable(std::string_view text);
  bool IsDsoLocal(const Global& global) const;
  // Drops the last operands, where they are zero and the dialect lacks them.
  void Trim(std::span<const layout::SizeSince> sizes);
  void TrimTo(size_t least_size);
  uint32_t OptionalValue(ValueId value) const { return value ? values_[value] + 1 : 0; }
  uint32_t AddressSpace(const Global& global) const {
    return module_.types()[global.type].address_space;
  }

  Records<shapes::kModule>& out_;
  const Module& module_;
  const ModuleNumbering& numbering_;
  const std::map<GlobalId, std::string>& new_names_;
  const ValueNumbers values_;
  const bool has_string_table_;
  std::string string_table_;
  std::vector<uint32_t> comdat_offsets_;
  NameList sections_ = {module_code::kSectionName};
  NameList collectors_ = {module_code::kGcName};
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_GLOBAL_WRITER_H_
