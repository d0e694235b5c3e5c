// What a module keeps of its summary for link-time optimisation, and of its hash.

#ifndef BITCODE_LTO_SUMMARY_H_
#define BITCODE_LTO_SUMMARY_H_

#include <cstdint>
#include <optional>

#include "bitcode/lto/digests.h"
#include "bitcode/stream/cursor.h"

namespace cfgkit::lto {

// The writer makes both anew. This says that it should, and where the old ones are.
struct Summary {
  enum class Source : uint8_t {
    kNone,  // The module has only a hash.
    kBitcode,
    kAssembly,
    kAssemblyOfIndex,  // It describes other modules, as a linker's index does.
  };

  Source source = Source::kNone;
  bool text_has_memprof = false;
  // For kBitcode: the block is decoded only when the module is written.
  std::optional<Cursor> cursor = {};
  BlockExtent block = {};
  std::optional<ModuleHash> hash = {};
};

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_SUMMARY_H_
