#include "cfg/ir/verify/preallocation.h"

#include <cstdint>
#include <optional>
#include <span>

namespace cfgkit::verify {
namespace {

// The number of arguments that the call which yields `token` sets up; none if it is no such call.
std::optional<uint64_t> CountSetUp(const IrView& ir, ValueId token) {
  if (!IsResultOf(ir, token, "llvm.call.preallocated.setup")) return std::nullopt;
  const std::span<const ValueId> arguments = CallView(ir.body(), token.inst()).arguments();
  return arguments.size() == 1 ? ir.AsInteger(arguments[0]) : std::nullopt;
}

}  // namespace

Fault CheckPreallocatedTeardown(const Call& call) {
  return Require(CountSetUp(call.ir, call.arguments[0]).has_value(),
                 "its token is not that of llvm.call.preallocated.setup");
}

Fault CheckPreallocatedArgument(const Call& call) {
  if (const Fault fault = CheckPreallocatedTeardown(call)) return fault;
  if (call.Number(1) >= CountSetUp(call.ir, call.arguments[0]))
    return "its index names no argument that was set up";
  return Require(
      call.OwnAttribute(AttributeSlot::kFunction, AttributeKind::kPreallocated) != nullptr,
      "it lacks the attribute preallocated");
}

Fault CheckPreallocatedCall(const Call& call, ValueId setup) {
  uint64_t count = 0;
  for (uint32_t position = 0; position < call.arguments.size(); ++position) {
    if (call.ir.FindCallAttribute(call.id, AttributeKind::kPreallocated, ParameterSlot(position)) !=
        nullptr)
      ++count;
  }
  return Require(count != 0 && count == CountSetUp(call.ir, setup),
                 "it does not have as many preallocated arguments as were set up");
}

}  // namespace cfgkit::verify
