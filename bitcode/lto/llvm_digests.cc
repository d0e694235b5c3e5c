#include "bitcode/lto/llvm_digests.h"

#include <md5.h>
#include <sha1.h>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace cfgkit {
namespace {

const uint8_t* BytesOf(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

ModuleHash Sha1Words(std::span<const std::string_view> pieces) {
  SHA1_CTX context;
  SHA1Init(&context);
  for (const std::string_view piece : pieces) SHA1Update(&context, BytesOf(piece), piece.size());
  std::array<uint8_t, SHA1_DIGEST_LENGTH> digest;
  SHA1Final(digest.data(), &context);
  ModuleHash words = {};
  for (size_t at = 0; at < digest.size(); ++at) words[at / 4] = words[at / 4] << 8 | digest[at];
  return words;
}

uint64_t Md5Guid(std::string_view name) {
  MD5_CTX context;
  MD5Init(&context);
  MD5Update(&context, BytesOf(name), name.size());
  std::array<uint8_t, MD5_DIGEST_LENGTH> digest;
  MD5Final(digest.data(), &context);
  uint64_t guid = 0;
  for (size_t at = 0; at < sizeof(guid); ++at) guid |= uint64_t{digest[at]} << 8 * at;
  return guid;
}

}  // namespace

constinit const LtoDigests kLlvmDigests = {.module_hash = Sha1Words, .guid = Md5Guid};

}  // namespace cfgkit
