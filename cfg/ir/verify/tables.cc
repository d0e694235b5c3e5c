// Runs the checks on all of a module but its bodies, in an order in which each may rely on those
// before.

#include <optional>
#include <string_view>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verifier.h"
#include "cfg/ir/verify/aliases.h"
#include "cfg/ir/verify/attachments.h"
#include "cfg/ir/verify/constants.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/functions.h"
#include "cfg/ir/verify/linkage.h"
#include "cfg/ir/verify/named_metadata.h"
#include "cfg/ir/verify/operations.h"
#include "cfg/ir/verify/places.h"
#include "cfg/ir/verify/types.h"
#include "cfg/ir/verify/variables.h"
#include "cfg/ir/verify/vocabulary.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace verify {
namespace {

class TableChecker {
 public:
  explicit TableChecker(const Module& module)
      : module_(module), ir_(module), names_(module.global_count()), aliases_(context_, module) {
    context_.Start(module);
  }

  absl::Status Check() {
    CFGKIT_RETURN_IF_ERROR(CheckTypes(module_));
    CFGKIT_RETURN_IF_ERROR(EachGlobal(&TableChecker::CheckNameAndType));
    Fault fault = CheckVocabulary(context_);
    if (!fault) fault = CheckConstants(context_, ir_);
    if (fault) return absl::InvalidArgumentError(fault.text());
    CFGKIT_RETURN_IF_ERROR(EachGlobal(&TableChecker::CheckOperands));
    CFGKIT_RETURN_IF_ERROR(EachGlobal(&TableChecker::CheckGlobal));
    return CheckNamedMetadata(context_);
  }

 private:
  absl::Status EachGlobal(Fault (TableChecker::*check)(GlobalId, const Global&)) {
    for (GlobalId id : module_.globals()) {
      if (const Fault fault = (this->*check)(id, module_.global(id))) {
        return absl::InvalidArgumentError(absl::StrCat(PlaceOf(module_, id), ": ", fault.text()));
      }
    }
    return absl::OkStatus();
  }

  Fault CheckNameAndType(GlobalId, const Global& global) {
    if (!global.name.empty() && !names_.insert(global.name).second)
      return "another global has the same name";
    const TypeTable& types = module_.types();
    if (global.type.index() >= types.size() || global.value_type.index() >= types.size() ||
        !MayPointTo(types, global.type, global.value_type)) {
      return "its type is not a pointer to what it holds";
    }
    return Require(!global.is_function() || types[global.value_type].kind == TypeKind::kFunction,
                   "it has no function type");
  }

  Fault CheckOperands(GlobalId, const Global& global) {
    if (global.has_body && !global.is_function()) return "only a function can have a body";
    for (ValueId operand :
         {global.initializer, global.personality, global.prefix, global.prologue}) {
      if (!operand) continue;
      if (const Fault fault = CheckConstantOperand(ir_, operand)) return fault;
    }
    if (global.attributes && global.attributes.index() >= module_.attributes().list_count()) {
      return "its attribute list does not exist";
    }
    return Require(global.alignment <= Alignment::kLargest, "its alignment is too large");
  }

  Fault CheckGlobal(GlobalId id, const Global& global) {
    Fault fault = CheckByKind(id, global);
    if (!fault) fault = CheckLinkage(context_, global);
    if (!fault) fault = CheckGlobalAttachments(context_, ir_, module_.attachments(id));
    if (fault || global.intrinsic->id != Intrinsic::kDeoptimize) return fault;
    if (!deoptimize_convention_) deoptimize_convention_ = global.calling_convention;
    return Require(deoptimize_convention_ == global.calling_convention,
                   "another overload of it has another calling convention");
  }

  Fault CheckByKind(GlobalId id, const Global& global) {
    switch (global.kind) {
      case GlobalKind::kVariable:
        return CheckVariable(context_, global);
      case GlobalKind::kFunction:
        return CheckFunction(context_, global);
      case GlobalKind::kAlias:
        return aliases_.CheckAlias(id);
      case GlobalKind::kIFunc:
        return aliases_.CheckIFunc(global);
    }
    return "it is of no known kind";
  }

  const Module& module_;
  IrView ir_;
  Context context_;
  absl::flat_hash_set<std::string_view> names_;
  AliasChecker aliases_;
  std::optional<uint16_t> deoptimize_convention_;
};

}  // namespace
}  // namespace verify

absl::Status VerifyTables(const Module& module) { return verify::TableChecker(module).Check(); }

}  // namespace cfgkit
