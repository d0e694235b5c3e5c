#include "passes/convert/convert.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_macros.h"
#include "passes/convert/attributes.h"
#include "passes/convert/constants.h"
#include "passes/convert/conversion.h"
#include "passes/convert/debug_info/debug_info.h"
#include "passes/convert/endless_loops.h"
#include "passes/convert/globals.h"
#include "passes/convert/instructions.h"
#include "passes/convert/lacked_types.h"
#include "passes/convert/layout/layout.h"
#include "passes/convert/metadata.h"
#include "passes/convert/nvvm/annotations.h"
#include "passes/convert/nvvm/atomics.h"
#include "passes/convert/openmp.h"
#include "passes/convert/pointers/opaque_pointers.h"
#include "passes/convert/pointers/typed_pointers.h"
#include "passes/convert/value_attributes.h"

namespace cfgkit {
namespace convert {
namespace {

constexpr LlvmVersion kLastWithTypedPointers = Llvm(16);

// Lists the losses too, which would else stop the next run.
absl::Status CheckRefusals(const Module& module, LlvmVersion release, const ConvertOptions& options,
                           const Report& report) {
  if (!report.has_refusals()) return absl::OkStatus();
  std::string message = ReleaseName(release) + " has no equal of:";
  for (const std::string& refusal : report.Refusals(module)) message += "\n  " + refusal;
  if (!options.allow_loss) {
    for (const std::string& loss : report.losses()) message += "\n  debug info: " + loss;
  }
  return absl::FailedPreconditionError(message);
}

absl::Status CheckDebugLosses(const Report& report, const ConvertOptions& options) {
  std::string all;
  for (const std::string& loss : report.losses()) {
    if (options.allow_loss && options.warn) options.warn("the output leaves out " + loss);
    all += (all.empty() ? "" : "; ") + loss;
  }
  if (all.empty() || options.allow_loss) return absl::OkStatus();
  return absl::DataLossError("the output would lack " + all);
}

// All but pointers and debug info.
void ConvertProgram(Conversion conversion) {
  RefuseLackedTypes(conversion);
  RefuseOtherOpenMpInterfaces(conversion);
  ReplaceRetiredExpressions(conversion);
  ConvertLayout(conversion);
  LowerNvvmAtomics(conversion);
  ConvertInstructions(conversion);
  KeepEndlessLoops(conversion);
  ConvertGlobals(conversion);
  AddNvvmAnnotations(conversion);
  ConvertMetadata(conversion);
  FitAttributesToValues(conversion);
  ConvertAttributes(conversion);
  ConvertConstants(conversion);
}

absl::Status Convert(Module& module, LlvmVersion release, const ConvertOptions& options,
                     Report& report) {
  const int major = MajorOf(release);
  const GlobalId first_new(module.global_count());
  const auto is_typed = [&] { return !module.dialect().Has(Feature::kOpaquePointers); };
  // Changing the kind of pointer replaces the types, which a layout holds on to.
  const auto start = [&] { return Conversion(module, release, *DataLayout::Of(module), report); };
  Dialect dialect = Dialect::Of(release);
  if (is_typed() && release <= kLastWithTypedPointers)
    dialect.features.Remove(Feature::kOpaquePointers);
  const bool ends_typed = !dialect.Has(Feature::kOpaquePointers);

  if (is_typed() && (!ends_typed || LayoutNeedsPadding(start()))) {
    CFGKIT_RETURN_IF_ERROR(ToOpaquePointers(module, options.threads, report));
  }
  ConvertDebugInfo(module, major, report);
  ConvertProgram(start());
  // Giving types to pointers refuses nothing, so only the last step could add to the list.
  if (report.has_refusals()) RefuseAddressesOfRetired(module, report);
  CFGKIT_RETURN_IF_ERROR(CheckRefusals(module, release, options, report));
  CFGKIT_RETURN_IF_ERROR(CheckDebugLosses(report, options));
  if (is_typed()) {
    FitTypedAttributes(module, major);
  } else if (ends_typed) {
    CFGKIT_RETURN_IF_ERROR(ToTypedPointers(module, major, options.threads, report));
  }
  RemoveDeadIntrinsics(module, release, first_new, report);
  CFGKIT_RETURN_IF_ERROR(CheckRefusals(module, release, options, report));

  ModuleHeader& header = module.header();
  // Readers take the dialect from the producer.
  if (header.dialect.version != release)
    header.producer = absl::StrCat("LLVM", major, ".0.0-cfgkit");
  header.dialect = dialect;
  header.has_exact_dialect = true;
  return absl::OkStatus();
}

}  // namespace
}  // namespace convert

absl::StatusOr<ConvertStats> ConvertModule(Module& module, LlvmVersion release,
                                           const ConvertOptions& options) {
  if (release < kOldestConversionTarget || release > kNewestLlvm || MinorOf(release) != 0) {
    return absl::InvalidArgumentError(absl::StrCat("a module can be converted to LLVM ",
                                                   MajorOf(kOldestConversionTarget), " to ",
                                                   MajorOf(kNewestLlvm)));
  }
  CFGKIT_RETURN_IF_ERROR(LoadAllBodies(module, options.threads));
  if (options.verify_input) CFGKIT_RETURN_IF_ERROR(Verify(module, options.threads));
  if (const absl::Status status = DataLayout::Of(module).status(); !status.ok()) {
    return absl::FailedPreconditionError(status.message());
  }
  // Later releases have stricter rules, which no table of the conversion holds.
  const bool goes_up = module.dialect().version < release;
  convert::Report report;
  CFGKIT_RETURN_IF_ERROR(convert::Convert(module, release, options, report));
  if (goes_up) {
    if (const absl::Status status = Verify(module, options.threads); !status.ok()) {
      return absl::FailedPreconditionError(
          absl::StrCat(convert::ReleaseName(release), " does not allow this: ", status.message()));
    }
  }
  return ConvertStats{report.dropped_hints(), report.lost_locations(), report.expansions(),
                      report.pointer_casts()};
}

}  // namespace cfgkit
