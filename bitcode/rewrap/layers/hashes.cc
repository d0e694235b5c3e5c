#include "bitcode/rewrap/layers/hashes.h"

#include <md5.h>
#include <sha2.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace cfgkit::rewrap {
namespace {

const uint8_t* Unsigned(std::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

std::string LittleEndianWord(uint32_t value) {
  std::string bytes;
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

}  // namespace

std::string Md5(std::string_view bytes) {
  std::string hash(MD5_DIGEST_LENGTH, '\0');
  MD5_CTX state;
  MD5Init(&state);
  MD5Update(&state, Unsigned(bytes), bytes.size());
  MD5Final(reinterpret_cast<uint8_t*>(hash.data()), &state);
  return hash;
}

std::string Sha256(std::string_view bytes) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  SHA2_CTX state;
  SHA256Init(&state);
  SHA256Update(&state, Unsigned(bytes), bytes.size());
  SHA256Final(reinterpret_cast<uint8_t*>(hash.data()), &state);
  return hash;
}

// The last block starts with the length in bits, and ends with twice the length in bytes plus one.
// The data's last bytes and MD5's end mark lie between the two if they fit, or else in a block
// before.
std::string DxbcDigest(std::string_view bytes) {
  constexpr size_t kWordSize = 4;
  const size_t whole = bytes.size() - bytes.size() % MD5_BLOCK_LENGTH;
  const std::string bits = LittleEndianWord(bytes.size() * 8);
  std::string ending = std::string(bytes.substr(whole)) + '\x80';
  if (ending.size() + 2 * kWordSize <= MD5_BLOCK_LENGTH) {
    ending.insert(0, bits);
  } else {
    ending.resize(MD5_BLOCK_LENGTH);
    ending += bits;
  }
  ending.append(-(ending.size() + kWordSize) % MD5_BLOCK_LENGTH, '\0');
  ending += LittleEndianWord(bytes.size() * 2 + 1);

  MD5_CTX state;
  MD5Init(&state);
  MD5Update(&state, Unsigned(bytes), whole);
  MD5Update(&state, Unsigned(ending), ending.size());
  std::string digest;
  for (const uint32_t word : state.state) digest += LittleEndianWord(word);
  return digest;
}

}  // namespace cfgkit::rewrap
