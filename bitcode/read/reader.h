// Reads one module of LLVM bitcode, from any producer since LLVM 3.2, into the model.

#ifndef BITCODE_READ_READER_H_
#define BITCODE_READ_READER_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// Where a module lies; `FindModules` gives the first three. The module refers to these bytes for as
// long as it lives.
struct ModuleBytes {
  std::string_view stream;  // From its magic number.
  size_t offset = 4;        // Of the module's first block, in bytes.
  std::string_view string_table = {};
  // What keeps the bytes alive, which the module then holds. If null, the caller must.
  std::shared_ptr<const void> owner = nullptr;
  // Told, on any thread, of long runs of bodies that have been decoded. They may be read again.
  std::function<void(std::string_view)> passed = nullptr;
};

// A file that exceeds a limit is refused with kResourceExhausted. The defaults are far above real
// files. Metadata and control flow may nest to any depth.
struct ReadLimits {
  // How deep types may nest, where an identified struct counts as a leaf; and constants, where a
  // global does.
  uint32_t max_nesting = internal::SizeLimits().nesting;
  // How many parts one type or constant may have once shared parts are spelt out, as in assembly.
  uint32_t max_type_parts = internal::SizeLimits().type_parts;
  uint32_t max_constant_parts = internal::SizeLimits().constant_parts;
  uint32_t max_parameters = internal::SizeLimits().parameters;
};

struct ReadOptions {
  // Leaves every function body for a BodyLoader to decode, on any thread.
  bool lazy = false;
  // For decoding bodies, unless `lazy`.
  int threads = 1;
  ReadLimits limits = {};
  // Told, once each, of the things in the file that are unknown to this library: on the caller's
  // thread, and in the same order on any number. With `lazy`, not of those inside functions, which
  // `BodySource::Omissions` lists.
  std::function<void(std::string_view)> warn = nullptr;
};

// An error gives its cause, function, block and bit offset, and is the same on any number of
// threads. Damage is kInvalidArgument, and what a newer LLVM may have added is kUnimplemented. A
// body with the latter does not fail the module: it draws a warning and stays undecoded, and the
// error goes to whoever asks for that body.
//
// Every id in the result is in range. Whether the program is well formed is for `Verify` to say.
absl::StatusOr<Module> ReadModule(const ModuleBytes& bytes, const ReadOptions& options = {});

}  // namespace cfgkit

#endif  // BITCODE_READ_READER_H_
