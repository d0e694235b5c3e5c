// Writes a module as LLVM bitcode.

#ifndef BITCODE_WRITE_WRITER_H_
#define BITCODE_WRITE_WRITER_H_

#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/lto/digests.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct WriteOptions {
  // The bytes are the same on any number.
  int threads = 1;
  // Told of each part of the input that the output leaves out.
  std::function<void(std::string_view)> warn = nullptr;
  // Without this, output that would lack a part of the input is a kDataLoss error.
  bool allow_loss = false;
  // For a module with an LTO summary or a hash. Without `&kLlvmDigests` here, its new hash is not
  // SHA-1, which linkers do not mind, and a summary with type tests is a loss.
  const LtoDigests* lto_digests = nullptr;
};

// Takes the bytes in order, in large pieces, on the caller's thread. An error stops the writing.
using ByteSink = std::function<absl::Status(std::string_view)>;

// The output is bare bitcode in the module's dialect; one older than LLVM 3.7 comes out as 3.7. The
// module must be one that `Verify` accepts. Bodies that are not loaded are decoded, written and
// dropped, and one that cannot be decoded is an error. The sink gets nothing until all is encoded.
// A module that is beyond the limits of the reader is kResourceExhausted.
absl::Status WriteModule(const Module& module, const ByteSink& sink,
                         const WriteOptions& options = {});
absl::StatusOr<std::string> WriteModule(const Module& module, const WriteOptions& options = {});

}  // namespace cfgkit

#endif  // BITCODE_WRITE_WRITER_H_
