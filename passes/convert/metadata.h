// Fits attachments and module flags to the target. Debug info has its own steps.

#ifndef PASSES_CONVERT_METADATA_H_
#define PASSES_CONVERT_METADATA_H_

#include <span>
#include <string_view>

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// A kind that came, or last changed, after LLVM 7. Any other kind is kept.
struct AttachmentRelease {
  std::string_view kind;
  int since;
  bool is_hint = true;  // Otherwise it is refused.
};
std::span<const AttachmentRelease> AttachmentReleases();

void ConvertMetadata(Conversion& conversion);

// `number` as an i32 of the module, wrapped as metadata.
MetadataId WrapInt32(Module& module, uint32_t number);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_METADATA_H_
