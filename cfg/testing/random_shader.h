// Seeded compute shaders, as clang's HLSL front end would write them for Vulkan.

#ifndef CFG_TESTING_RANDOM_SHADER_H_
#define CFG_TESTING_RANDOM_SHADER_H_

#include <cstdint>
#include <string>

#include "cfg/testing/lock_step.h"

namespace cfgkit::testing {

inline constexpr uint32_t kShaderLanes = 8;

// Assembly that defines `void @f()`, with its variables in allocas. It has subgroup operations in
// loops and switches and before jumps, which may leave or repeat any enclosing loop, or return.
// Lanes read buffer 0, and each writes its own words of buffer 1. It always ends, and has no
// undefined behaviour. With tokens, an operation names the loop that is round it in the source.
std::string RandomShader(uint32_t seed, bool has_tokens);

// The lanes and buffers on which such a shader runs.
LockStepOptions ShaderOptions(uint32_t seed);

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_RANDOM_SHADER_H_
