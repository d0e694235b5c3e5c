#include "bitcode/write/writer.h"

#include <cstddef>

#include "bitcode/ordered_output.h"
#include "bitcode/write/module_writer.h"
#include "cfg/ir/body_loader.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {

absl::Status WriteModule(const Module& module, const ByteSink& sink, const WriteOptions& options) {
  using write::ModuleWriter;
  CFGKIT_ASSIGN_OR_RETURN(ModuleWriter writer,
                          ModuleWriter::Start(module, ModuleWriter::Numbers::kFromBodies, options));
  const std::span<const GlobalId> functions = writer.functions();
  CFGKIT_RETURN_IF_ERROR(RunInParallel(functions.size(), options.threads, [&](WorkQueue& queue) {
    writer.WriteAhead();
    ModuleWriter::Encoder encoder(writer);
    BodyLoader loader(module);
    queue.Drain([&](size_t job) -> absl::Status {
      CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(functions[job]));
      return encoder.Encode(job, *body);
    });
  }));
  return writer.Finish(sink);
}

absl::StatusOr<std::string> WriteModule(const Module& module, const WriteOptions& options) {
  std::string bytes;
  CFGKIT_RETURN_IF_ERROR(WriteModule(module, AppendTo(bytes), options));
  return bytes;
}

}  // namespace cfgkit
