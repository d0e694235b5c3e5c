// Reads the records that declare a module's globals, and the names that they refer to.

#ifndef BITCODE_READ_GLOBAL_READER_H_
#define BITCODE_READ_GLOBAL_READER_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/module.h"

namespace cfgkit::read {

class GlobalReader {
 public:
  GlobalReader(Records& in, Module& module, ValueTable& values, DialectEvidence& evidence)
      : in_(in), module_(module), values_(values), evidence_(evidence) {}

  // From here on, a record starts with the place of its name in `string_table`.
  void UseStringTable(std::string_view string_table);
  bool uses_string_table() const { return uses_string_table_; }

  // Each of these reads the current record.
  void ReadSectionName() { sections_.push_back(module_.AddString(in_.TakeText())); }
  void ReadCollectorName() { collectors_.push_back(module_.AddString(in_.TakeText())); }
  void ReadComdat();
  void ReadVariable();
  void ReadFunction();
  void ReadAlias();
  void ReadIFunc();
  void ReadGuids();

  // Reads the symbol table that `in` has entered, which names globals before LLVM 5.
  void ReadNames();
  // Resolves initializers and the like, once every constant is known.
  void Finish();

  GlobalId TakeGlobal();

 private:
  // These are inlined, so that `in` stays in registers.
  std::string_view TakeTableString(Operands& in);
  std::string_view TakeName(Operands& in);
  void TakeLinkage(Operands& in, Global& global);
  void TakeComdat(Operands& in, Global& global);
  void TakePartition(Operands& in, Global& global);
  void SetPartition(Global& global, std::string_view name);
  TypeId PointerTo(TypeId pointee, uint32_t address_space);
  void Add(Operands in, const Global& global);
  void KeepGuids();

  Records& in_;
  Module& module_;
  ValueTable& values_;
  DialectEvidence& evidence_;
  bool uses_string_table_ = false;
  std::string_view string_table_;
  std::vector<StringId> sections_;
  std::vector<StringId> collectors_;
  bool linkage_implies_comdat_ = false;  // Of the record being read.
  std::vector<uint64_t> guids_;          // By value number.
  std::vector<GlobalId> implicit_comdats_;
  TypeId last_pointer_;
  StringId last_partition_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_GLOBAL_READER_H_
