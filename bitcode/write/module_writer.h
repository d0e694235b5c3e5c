// Writes a module whose bodies are handed over one at a time, on any threads and in any order.

#ifndef BITCODE_WRITE_MODULE_WRITER_H_
#define BITCODE_WRITE_MODULE_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/body.h"
#include "cfg/ir/module.h"

namespace cfgkit::write {

// A body's records hold the numbers of types, attributes and metadata, so those are settled first.
// The module's tables must not change while this lives, but for new types.
class ModuleWriter {
 public:
  enum class Numbers : uint8_t {
    // For just what the module's bodies use, which takes a walk over them.
    kFromBodies,
    // For all that its input lists, so a body may be changed before it is handed over. One that has
    // another type, or a block's address, is kept until `Finish`. Unused attributes and metadata
    // are left blank.
    kFromInput,
  };

  // One thread's working memory.
  class Encoder {
   public:
    explicit Encoder(ModuleWriter& writer);
    ~Encoder();

    // `job` is the place of its function in `functions()`.
    absl::Status Encode(size_t job, const Body& body);

   private:
    class Worker;
    std::unique_ptr<Worker> worker_;
  };

  static absl::StatusOr<ModuleWriter> Start(const Module& module, Numbers numbers,
                                            const WriteOptions& options);
  ModuleWriter(ModuleWriter&&) noexcept;
  ~ModuleWriter();

  std::span<const GlobalId> functions() const;

  // Does the part of `Finish` that need not wait for the bodies, on the first thread that asks.
  void WriteAhead();
  // Once every function is encoded, and no Encoder is left.
  absl::Status Finish(const ByteSink& sink);

 private:
  struct State;
  explicit ModuleWriter(std::unique_ptr<State> state);

  absl::Status EncodeKeptBodies();

  std::unique_ptr<State> state_;
};

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_MODULE_WRITER_H_
