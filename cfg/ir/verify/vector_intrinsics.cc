#include "cfg/ir/verify/vector_intrinsics.h"

#include <algorithm>
#include <cstdint>

namespace cfgkit::verify {
namespace {

Fault CheckSubvector(const Type& whole, const Type& part, uint64_t start) {
  if (start % part.length != 0) return "its index is no multiple of the subvector's length";
  if (whole.scalable != part.scalable) return {};
  return Require(start < whole.length && part.length <= whole.length - start,
                 "its subvector overruns the vector");
}

// The fewest elements that the result can have in this function.
uint64_t LeastLength(const Call& call) {
  const Attribute* range = call.ir.module().attributes().Find(
      call.ir.function().attributes, AttributeSlot::kFunction, AttributeKind::kVScaleRange);
  const bool is_scaled = call.result_type().scalable && range != nullptr;
  return call.result_type().length * (is_scaled ? std::max(range->integer >> 32, uint64_t{1}) : 1);
}

constexpr const char* kSpliceOverruns = "its offset is not a constant, or lies beyond the vector";

Fault CheckMatrix(const Call& call, const Type& matrix, size_t rows, size_t columns) {
  if (call.ir.types()[matrix.element].bits == 0) return "a matrix does not hold numbers";
  return Require(!matrix.scalable && matrix.length == call.Number(rows) * call.Number(columns),
                 "a matrix does not have as many elements as its rows and columns give");
}

// The stride, whether it is volatile, and the rows and columns are the last arguments.
Fault CheckMatrixAccess(const Call& call, const Type& matrix) {
  const size_t stride = call.arguments.size() - 4;
  if (call.TypeOf(stride).bits > 64) return "its stride has more than 64 bits";
  if (call.Number(stride) < call.Number(stride + 2)) return "its stride is less than its rows";
  return CheckMatrix(call, matrix, stride + 2, stride + 3);
}

}  // namespace

Fault CheckVectorInsert(const Call& call) {
  return CheckSubvector(call.TypeOf(0), call.TypeOf(1), call.Number(2));
}

Fault CheckVectorExtract(const Call& call) {
  return CheckSubvector(call.TypeOf(0), call.result_type(), call.Number(1));
}

Fault CheckSpliceLeft(const Call& call) {
  return Require(call.Number(2) < LeastLength(call) || call.context.Since(23), kSpliceOverruns);
}

Fault CheckSpliceRight(const Call& call) {
  return Require(call.Number(2) <= LeastLength(call) || call.context.Since(23), kSpliceOverruns);
}

Fault CheckSignedSplice(const Call& call) {
  const int64_t offset = SignExtend(call.Number(2), 32);
  return Require(static_cast<uint64_t>(offset < 0 ? -offset - 1 : offset) < LeastLength(call),
                 kSpliceOverruns);
}

Fault CheckStepVector(const Call& call) {
  return Require(call.ir.types()[call.result_type().element].bits >= 8,
                 "its elements have fewer than 8 bits");
}

Fault CheckVectorMatch(const Call& call) {
  return Require(!call.TypeOf(1).scalable, "what it searches for is a scalable vector");
}

Fault CheckPartialReduction(const Call& call) {
  return Require(call.TypeOf(1).length % call.TypeOf(0).length == 0,
                 "its input's length is no multiple of its accumulator's");
}

Fault CheckMatrixMultiply(const Call& call) {
  Fault fault = CheckMatrix(call, call.TypeOf(0), 2, 3);
  if (!fault) fault = CheckMatrix(call, call.TypeOf(1), 3, 4);
  return fault ? fault : CheckMatrix(call, call.result_type(), 2, 4);
}

Fault CheckMatrixTranspose(const Call& call) { return CheckMatrix(call, call.result_type(), 1, 2); }
Fault CheckMatrixLoad(const Call& call) { return CheckMatrixAccess(call, call.result_type()); }
Fault CheckMatrixStore(const Call& call) { return CheckMatrixAccess(call, call.TypeOf(0)); }

}  // namespace cfgkit::verify
