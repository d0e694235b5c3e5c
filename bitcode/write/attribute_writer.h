// Writes the groups and lists of attributes.

#ifndef BITCODE_WRITE_ATTRIBUTE_WRITER_H_
#define BITCODE_WRITE_ATTRIBUTE_WRITER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/stream/stream_writer.h"
#include "bitcode/write/numbering.h"
#include "cfg/ir/attributes.h"

namespace cfgkit::write {

class AttributeWriter {
 public:
  using Operands = std::vector<uint64_t>;

  // Makes the records of the lists that are `used`, each distinct one once, and enters them in
  // `numbering`. Fails on a string with a NUL, where it would end in bitcode.
  absl::Status Prepare(const AttributeTable& table, std::span<const uint8_t> used,
                       ModuleNumbering& numbering);
  // Drops the contents of the other lists. Those that are left keep their numbers.
  void KeepOnly(std::span<const uint8_t> used, const ModuleNumbering& numbering);
  void Write(StreamWriter& stream) const;

 private:
  std::vector<Operands> groups_;  // One that is dropped is empty.
  std::vector<Operands> lists_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_ATTRIBUTE_WRITER_H_
