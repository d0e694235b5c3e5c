// ELF objects and programs, of either word size and byte order.

#ifndef BITCODE_CONTAINER_ELF_H_
#define BITCODE_CONTAINER_ELF_H_

#include <bit>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {

struct ElfSections {
  std::endian order;
  // The section table itself, whose size has no slot.
  Part table;
  // Those with bytes in the file. `why_fixed` says why one may not change its size.
  std::vector<Part> sections;
};

absl::StatusOr<ElfSections> ReadElfSections(std::string_view file);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_ELF_H_
