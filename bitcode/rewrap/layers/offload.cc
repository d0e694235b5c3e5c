// Clang's offload bundles and offload binaries.

#include <bit>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bitcode/container/offload.h"

#include "absl/status/status.h"
#include "bitcode/compression/compression.h"
#include "bitcode/container/parts.h"
#include "bitcode/rewrap/layers/hashes.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {

absl::Status RewriteBundle(const Splices& splices, std::string& result) {
  CFGKIT_ASSIGN_OR_RETURN(std::vector<container::Part> entries,
                          container::BundleParts(splices.old()));
  return Reflow(splices, std::move(entries), std::endian::little, result);
}

absl::Status RewriteCompressedBundle(std::string_view bundle, const Splices& splices,
                                     std::string& result) {
  const std::string content = splices.Apply();
  if (content == splices.old()) {
    result = bundle;
    return absl::OkStatus();
  }
  CFGKIT_ASSIGN_OR_RETURN(const container::CompressedBundle old,
                          container::ReadCompressedBundle(bundle));
  result = old.header;
  CFGKIT_RETURN_IF_ERROR(Compress(old.method, content, result));
  Patcher patcher(result);
  patcher.Put(old.total_size.In(0), result.size());
  patcher.Put(old.content_size.In(0), content.size());
  patcher.Put(old.content_hash.offset, Md5(content).substr(0, old.content_hash.width));
  return patcher.status();
}

absl::Status RewriteOffloadBinary(const Splices& splices, std::string& result) {
  if (splices.Touches(0, container::LastOffloadTable(splices.old()))) {
    return absl::UnimplementedError("an image lies before the tables of its offload binary");
  }
  CFGKIT_ASSIGN_OR_RETURN(std::vector<container::Part> images,
                          container::OffloadBinaryParts(splices.old()));
  CFGKIT_RETURN_IF_ERROR(Reflow(splices, std::move(images), std::endian::little, result));
  Patcher patcher(result);
  patcher.Put(container::kOffloadBinarySize.In(0), result.size());
  return patcher.status();
}

}  // namespace cfgkit::rewrap
