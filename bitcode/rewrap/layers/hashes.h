// Hashes, as the bytes that containers hold.

#ifndef BITCODE_REWRAP_LAYERS_HASHES_H_
#define BITCODE_REWRAP_LAYERS_HASHES_H_

#include <string>
#include <string_view>

namespace cfgkit::rewrap {

std::string Md5(std::string_view bytes);
std::string Sha256(std::string_view bytes);

// MD5 with another ending, of all that follows the digest in a DXBC container.
std::string DxbcDigest(std::string_view bytes);

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LAYERS_HASHES_H_
