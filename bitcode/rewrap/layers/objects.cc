// Apple's wrapper and universal files, and ELF objects.

#include <bit>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/container/elf.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/format.h"
#include "bitcode/container/parts.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {

absl::Status RewriteWrapper(const Splices& splices, std::string& result) {
  const container::Fields header(splices.old());
  const uint64_t offset = header[container::kWrapperOffset];
  const uint64_t size = header[container::kWrapperSize];
  result = splices.Apply(0, offset + size);
  if (header.size() % container::kWrapperPadding == 0) {
    result.append(-result.size() % container::kWrapperPadding, '\0');
  }
  Patcher patcher(result);
  patcher.Put(container::kWrapperSize.In(0), splices.NewSize(offset, size));
  return patcher.status();
}

absl::Status RewriteUniversal(const Splices& splices, std::string& result) {
  CFGKIT_ASSIGN_OR_RETURN(std::vector<container::Part> slices,
                          container::UniversalParts(splices.old()));
  return Reflow(splices, std::move(slices), std::endian::big, result);
}

absl::Status RewriteElf(const Splices& splices, std::string& result) {
  CFGKIT_ASSIGN_OR_RETURN(container::ElfSections elf, container::ReadElfSections(splices.old()));
  elf.sections.push_back(elf.table);
  return Reflow(splices, std::move(elf.sections), elf.order, result);
}

}  // namespace cfgkit::rewrap
