#include "passes/simplify/debug_values.h"

#include <cstdint>
#include <vector>

#include "cfg/ir/builder.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/debug_operations.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::internal {
namespace {

// Whether the expression means the same of a value as of the address that holds it.
bool SuitsValue(const IrView& ir, ValueId operand) {
  if (!operand.metadata()) return false;
  const MetadataView expression = ir.metadata(operand.metadata());
  if (expression.kind() != MetadataKind::kExpression) return false;
  if (expression.size() <= 1) return true;
  const uint64_t first = expression.field(1);
  return first == operation::kFragment || first == operation::kBitPiece ||
         (first == operation::kDeref && expression.size() == 2);
}

}  // namespace

ValueId DeclaredAddress(const IrView& ir, InstId inst) {
  const Body& body = ir.body();
  if (body.opcode(inst) == Opcode::kDebugRecord) {
    const DebugRecordView record(body, inst);
    return record.kind() == DebugRecordKind::kDeclare ? record.arguments().front() : ValueId();
  }
  if (ir.IntrinsicOf(inst).id != Intrinsic::kDebugDeclare) return {};
  const std::span<const ValueId> arguments = CallView(body, inst).arguments();
  return arguments.size() >= 2 ? arguments.front() : ValueId();
}

// Its parameters are those of `llvm.dbg.declare`, and before LLVM 6 an offset.
GlobalId DebugValueMaker::ValueIntrinsic(GlobalId declare_intrinsic) {
  if (!intrinsic_) intrinsic_ = module_.FindGlobal(InfoOf(Intrinsic::kDebugValue).name);
  if (intrinsic_) return intrinsic_;
  Global function = module_.global(declare_intrinsic);
  const std::span<const TypeId> members = module_.types()[function.value_type].members;
  std::vector<TypeId> parameters(members.begin(), members.end());
  if (module_.dialect().version < Llvm(6) && !parameters.empty()) {
    parameters.insert(parameters.begin() + 1, kInt64Type);
  }
  function.name = InfoOf(Intrinsic::kDebugValue).name;
  function.value_type = module_.types().Function(kVoidType, parameters);
  function.type =
      module_.PointerTo(function.value_type, module_.types()[function.type].address_space);
  return intrinsic_ = module_.AddGlobal(function);
}

InstId DebugValueMaker::Make(Body& body, InstId declare, ValueId value) {
  const IrView ir(module_, body);
  if (body.opcode(declare) == Opcode::kDebugRecord) {
    if (!SuitsValue(ir, DebugRecordView(body, declare).arguments()[2])) return {};
    const InstId record = body.CopyInst(declare);
    body.mutable_inst(record).set_debug_record_kind(DebugRecordKind::kValue);
    body.mutable_operands(record).front() = value;
    return record;
  }
  const std::span<const ValueId> arguments = CallView(body, declare).arguments();
  if (arguments.size() > 2 && !SuitsValue(ir, arguments[2])) return {};
  const GlobalId intrinsic = ValueIntrinsic(ir.CalledFunction(declare));
  const TypeId type = module_.global(intrinsic).value_type;
  std::vector<ValueId> operands = {intrinsic, value};
  if (module_.types()[type].members.size() > arguments.size()) {
    operands.push_back(Builder(module_, body).Null(kInt64Type));
  }
  operands.insert(operands.end(), arguments.begin() + 1, arguments.end());
  const InstId call = body.AddInst(body.inst(declare), operands, CallView::Immediates(type, {}));
  body.SetLocation(call, body.location_of(declare));
  return call;
}

}  // namespace cfgkit::internal
