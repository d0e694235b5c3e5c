// Decoding function bodies on request.

#ifndef CFG_IR_BODY_LOADER_H_
#define CFG_IR_BODY_LOADER_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// The working memory of one thread that decodes bodies.
class BodyDecoder {
 public:
  virtual ~BodyDecoder() = default;
  // Fills `body`, which is empty and names its function.
  virtual absl::Status Decode(Body& body) = 0;
};

// Where a module's undecoded bodies are. It must not hold on to the module, which may move.
class BodySource {
 public:
  virtual ~BodySource() = default;
  // Any thread may call this.
  virtual std::unique_ptr<BodyDecoder> NewDecoder(const Module& module) const = 0;
  // What the input held in `function` that the model does not, once it has been decoded. If that is
  // none, the same for all functions, in their order and without repeats.
  virtual std::vector<std::string> Omissions(GlobalId /*function*/) const { return {}; }
  // The types that the input lists, in its order. A body may imply others.
  virtual std::span<const TypeId> types() const { return {}; }
  // Its tables, without the input.
  virtual size_t HeapBytes() const = 0;
};

// Gives one thread the bodies of a module. Reuse it from function to function.
class BodyLoader {
 public:
  explicit BodyLoader(const Module& module) : module_(module) {}

  // The loaded body if there is one, and else a decoded copy that lasts until the next call.
  absl::StatusOr<const Body*> Peek(GlobalId function);

  // Decodes the function afresh, into a body that is the caller's to change until the next call.
  absl::StatusOr<Body*> Decode(GlobalId function);

  // The loaded body, which is decoded and kept if need be. `module` is the one given before.
  absl::StatusOr<Body*> Load(Module& module, GlobalId function);

 private:
  const Module& module_;
  std::unique_ptr<BodyDecoder> decoder_;
  Body scratch_;
  internal::SlabPool slabs_;
};

// Loads every body. The error is that of the first function that fails, on any number of threads.
absl::Status LoadAllBodies(Module& module, int threads = 1);

}  // namespace cfgkit

#endif  // CFG_IR_BODY_LOADER_H_
