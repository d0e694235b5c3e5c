#include "cfg/ir/body_loader.h"

#include <string>
#include <vector>

#include "cfg/support/parallel.h"

namespace cfgkit {

absl::StatusOr<const Body*> BodyLoader::Peek(GlobalId function) {
  if (const Body* loaded = module_.body(function)) return loaded;
  return Decode(function);
}

absl::StatusOr<Body*> BodyLoader::Decode(GlobalId function) {
  const Global& global = module_.global(function);
  if (!global.has_body || module_.body_source() == nullptr) {
    return absl::FailedPreconditionError("@" + std::string(global.name) + " has no body");
  }
  if (!decoder_) decoder_ = module_.body_source()->NewDecoder(module_);
  scratch_.Reset(function);
  if (absl::Status status = decoder_->Decode(scratch_); !status.ok()) return status;
  return &scratch_;
}

absl::StatusOr<Body*> BodyLoader::Load(Module& module, GlobalId function) {
  if (Body* loaded = module.body(function)) return loaded;
  const absl::StatusOr<const Body*> decoded = Peek(function);
  if (!decoded.ok()) return decoded.status();
  return &module.SetBody((*decoded)->Clone(&slabs_));
}

absl::Status LoadAllBodies(Module& module, int threads) {
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  return RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    BodyLoader loader(module);
    queue.Drain([&](size_t index) { return loader.Load(module, functions[index]).status(); },
                WorkQueue::BatchFor(functions.size()));
  });
}

}  // namespace cfgkit
