#include "bitcode/read/reader.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bitcode/read/body_reader.h"
#include "bitcode/read/module_reader.h"
#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "bitcode/read/warnings.h"
#include "bitcode/stream/cursor.h"
#include "cfg/ir/body_loader.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace read {
namespace {

// Reports the input that it leaves behind.
class PassingReader final : public BodyDecoder {
 public:
  PassingReader(const Module& module, const Records& records, const ModuleBytes& bytes)
      : reader_(module, records), bytes_(bytes) {}

  absl::Status Decode(Body& body) override {
    // Other threads are seldom that far behind. Structurizing PostgreSQL on two threads peaks at 49
    // MB with 32 to 512 KB, at 51 with 2 MB, and at 55 if nothing is reported.
    constexpr size_t kRunBytes = size_t{512} << 10;
    CFGKIT_RETURN_IF_ERROR(reader_.Decode(body));
    const size_t offset = reader_.last_offset();
    run_start_ = std::min(run_start_, offset);
    if (offset - run_start_ >= 2 * kRunBytes) {
      const size_t start = std::exchange(run_start_, offset - kRunBytes);
      bytes_.passed(bytes_.stream.substr(start, run_start_ - start));
    }
    return absl::OkStatus();
  }

 private:
  BodyReader reader_;
  const ModuleBytes& bytes_;
  size_t run_start_ = SIZE_MAX;
};

// What a module keeps of its input.
class BitcodeSource final : public BodySource {
 public:
  BitcodeSource(const ModuleBytes& bytes, const ReadOptions& options)
      : bytes_(bytes),
        limits_(options.limits),
        warnings_(options.warn),
        in_(Cursor(bytes.stream), numbering_, limits_, warnings_) {}

  absl::Status ReadTables(Module& module) {
    Records in = in_.Fork();
    in.cursor().SeekTopLevel(bytes_.offset);
    ReadModuleTables(in, bytes_.string_table, numbering_, module);
    in_.cursor() = in.cursor().Fork();
    numbering_.ShrinkToFit();
    return in.status();
  }

  std::unique_ptr<BodyDecoder> NewDecoder(const Module& module) const override {
    if (bytes_.passed) return std::make_unique<PassingReader>(module, in_, bytes_);
    return std::make_unique<BodyReader>(module, in_);
  }
  std::vector<std::string> Omissions(GlobalId function) const override {
    return warnings_.Omissions(function);
  }
  std::span<const TypeId> types() const override { return numbering_.types.span(); }
  size_t HeapBytes() const override { return sizeof(*this) + numbering_.HeapBytes(); }

  const Records& records() const { return in_; }
  Warnings& warnings() const { return warnings_; }

 private:
  ModuleBytes bytes_;
  ReadLimits limits_;
  mutable Warnings warnings_;
  Numbering numbering_;
  Records in_;  // Only for forking.
};

// The same constant in the module's pool. Only a cast is copied, which is all that compilers write.
ValueId HoistPersonality(Module& module, const Body& body, ValueId personality) {
  if (personality.is_global() || personality.kind() == ValueKind::kModuleConstant) {
    return personality;
  }
  if (personality.kind() != ValueKind::kBodyConstant) return {};
  const ConstantView constant = body.constants()[personality.index()];
  if (constant.kind() != ConstantKind::kExpression || constant.operands().size() != 1 ||
      !constant.operands()[0].is_global()) {
    return {};
  }
  return module.constants().AddExpression(constant.type(), constant.expression(),
                                          constant.operands());
}

// Before LLVM 3.7, only a function's landingpads name its personality. A damaged body gives its
// error when someone asks for it.
void FindOldPersonalities(Module& module, const BitcodeSource& source) {
  BodyReader reader(module, source.records());
  Body body;
  for (const GlobalId function : module.DefinedFunctions()) {
    body.Reset(function);
    if (!reader.Decode(body).ok() || !reader.old_personality()) continue;
    module.global(function).personality = HoistPersonality(module, body, reader.old_personality());
  }
}

absl::Status LoadKnownBodies(Module& module, int threads, Warnings& warnings) {
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  std::vector<absl::Status> lost(functions.size());
  CFGKIT_RETURN_IF_ERROR(RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    BodyLoader loader(module);
    queue.Drain(
        [&](size_t index) {
          absl::Status status = loader.Load(module, functions[index]).status();
          if (status.code() == absl::StatusCode::kUnimplemented) std::swap(status, lost[index]);
          return status;
        },
        WorkQueue::BatchFor(functions.size()));
  }));
  for (const std::string& what : warnings.Omissions(GlobalId())) warnings.Add("skipped " + what);
  for (const absl::Status& status : lost) {
    if (!status.ok()) warnings.Add(std::string(status.message()));
  }
  return absl::OkStatus();
}

void RaiseLimits(const ReadLimits& given, internal::SizeLimits& limits) {
  limits = {.nesting = std::max(limits.nesting, given.max_nesting),
            .type_parts = std::max(limits.type_parts, given.max_type_parts),
            .constant_parts = std::max(limits.constant_parts, given.max_constant_parts),
            .parameters = std::max(limits.parameters, given.max_parameters)};
}

}  // namespace
}  // namespace read

absl::StatusOr<Module> ReadModule(const ModuleBytes& bytes, const ReadOptions& options) {
  Module module(Dialect::Of(kOldestLlvm));
  read::RaiseLimits(options.limits, module.size_limits());
  auto owned_source = std::make_unique<read::BitcodeSource>(bytes, options);
  read::BitcodeSource& source = *owned_source;
  module.SetBodySource(std::move(owned_source));
  CFGKIT_RETURN_IF_ERROR(source.ReadTables(module));
  if (module.dialect().version < Llvm(3, 7)) read::FindOldPersonalities(module, source);
  module.ShrinkToFit();
  if (!options.lazy) {
    CFGKIT_RETURN_IF_ERROR(read::LoadKnownBodies(module, options.threads, source.warnings()));
  }
  return module;
}

}  // namespace cfgkit
