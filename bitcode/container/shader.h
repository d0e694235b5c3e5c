// The layouts of DirectX's and Metal's shader containers.

#ifndef BITCODE_CONTAINER_SHADER_H_
#define BITCODE_CONTAINER_SHADER_H_

#include <cstdint>

#include "bitcode/container/fields.h"

namespace cfgkit::container {
namespace dxbc {

inline constexpr uint64_t kDigestOffset = 4;
inline constexpr uint64_t kDigestSize = 16;
inline constexpr Field kFileSize{24, 4};
inline constexpr Field kPartCount{28, 4};
inline constexpr uint64_t kHeaderSize = 32;
inline constexpr Field kPartOffset{0, 4};  // An entry of the table that follows the header.

inline constexpr uint64_t kPartNameLength = 4;
inline constexpr Field kPartSize{4, 4};  // Of what follows the part's header.
inline constexpr uint64_t kPartHeaderSize = 8;

// A part that holds a program goes on with two words, and then a bitcode header.
inline constexpr Field kProgramWords{12, 4};
inline constexpr uint64_t kBitcodeHeaderOffset = 16;
inline constexpr uint64_t kBitcodeHeaderSize = 16;
inline constexpr Field kBitcodeOffset{8, 4};  // From the bitcode header.
inline constexpr Field kBitcodeSize{12, 4};

}  // namespace dxbc

namespace metallib {

inline constexpr Field kFileSize{16, 8};
// Each section has an offset and a size: the functions, public and private metadata, and modules.
inline constexpr uint64_t kFunctionsSection = 24;
inline constexpr uint64_t kPublicSection = 40;
inline constexpr uint64_t kPrivateSection = 56;
inline constexpr uint64_t kModulesSection = 72;
inline constexpr Field kSectionOffset{0, 8};
inline constexpr Field kSectionSize{8, 8};
inline constexpr uint64_t kHeaderSize = 88;

}  // namespace metallib
}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_SHADER_H_
