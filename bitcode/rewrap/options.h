// What `Rewrap` takes.

#ifndef BITCODE_REWRAP_OPTIONS_H_
#define BITCODE_REWRAP_OPTIONS_H_

#include <cstddef>
#include <functional>
#include <string_view>

namespace cfgkit {

struct NewModule {
  // Of the module that it replaces.
  size_t index;
  // A file of one module: what `WriteModule` gives, or `PrintModule` in place of assembly.
  std::string_view bytes;
};

struct RewrapOptions {
  // Gives each DXBC container its real digest, which by convention says that Microsoft's validator
  // has passed the shader. Otherwise one that changes gets the bypass digest.
  bool real_dxbc_digest = false;
  // For finding the symbols of an archive's index. The bytes are the same on any number.
  int threads = 1;
  // Told of each part that is dropped because it describes the old code.
  std::function<void(std::string_view)> warn = nullptr;
};

}  // namespace cfgkit

#endif  // BITCODE_REWRAP_OPTIONS_H_
