#include "cfg/analysis/gpu/dxil_operations.h"

#include <cstdint>
#include <optional>
#include <span>

#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {
namespace {

constexpr DxilOperation kPure = {LaneBehavior::kFollowsOperands, false};
constexpr DxilOperation kWaveWide = {LaneBehavior::kUniform, true};
constexpr DxilOperation kCrossLane = {LaneBehavior::kDivergent, true};

constexpr uint64_t kLastKnownOpcode = 257;

struct Row {
  uint16_t first;
  uint16_t last;
  DxilOperation operation;
};

// The other known operations have a result of their own in each lane, and involve no other lane.
constexpr Row kRows[] = {
    {6, 59, kPure},          // Arithmetic, CreateHandle, CBufferLoad, CBufferLoadLegacy
    {60, 61, kCrossLane},    // Sample, SampleBias
    {62, 63, kPure},         // SampleLevel, SampleGrad
    {64, 64, kCrossLane},    // SampleCmp
    {65, 66, kPure},         // SampleCmpLevelZero, TextureLoad
    {68, 68, kPure},         // BufferLoad
    {71, 74, kPure},         // CheckAccessFullyMapped, GetDimensions, TextureGather(Cmp)
    {80, 81, kCrossLane},    // Barrier, CalculateLOD
    {83, 86, kCrossLane},    // Derivatives
    {94, 94, kPure},         // GroupId
    {101, 102, kPure},       // MakeDouble, SplitDouble
    {110, 110, kCrossLane},  // WaveIsFirstLane
    {112, 112, kPure},       // WaveGetLaneCount
    {113, 116, kWaveWide},   // WaveAnyTrue, WaveAllTrue, WaveActiveAllEqual, WaveActiveBallot
    {117, 117, kCrossLane},  // WaveReadLaneAt, whose lane may vary
    {118, 120, kWaveWide},   // WaveReadLaneFirst, WaveActiveOp, WaveActiveBit
    {121, 123, kCrossLane},  // WavePrefixOp, QuadReadLaneAt, QuadOp
    {124, 134, kPure},       // Bit casts and legacy conversions
    {135, 135, kWaveWide},   // WaveAllBitCount
    {136, 136, kCrossLane},  // WavePrefixBitCount
    {139, 139, kPure},       // RawBufferLoad
    {160, 160, kPure},       // CreateHandleForLib
    {162, 164, kPure},       // Packed dot products
    {165, 168, kCrossLane},  // WaveMatch, WaveMultiPrefix..., SetMeshOutputCounts
    {173, 175, kCrossLane},  // DispatchMesh, WriteSamplerFeedback(Bias)
    {216, 220, kPure},       // AnnotateHandle, CreateHandleFrom..., Unpack4x8, Pack4x8
    {222, 222, kCrossLane},  // QuadVote
    {226, 238, kCrossLane},  // Wave matrices, AllocateNodeOutputRecords
    {241, 246, kCrossLane},  // Node output across a group, BarrierBy...
    {255, 255, kCrossLane},  // SampleCmpBias
};

}  // namespace

DxilOperation DescribeDxilOperation(const IrView& ir, InstId call) {
  const std::span<const ValueId> arguments = CallView(ir.body(), call).arguments();
  const std::optional<uint64_t> opcode =
      arguments.empty() ? std::nullopt : ir.AsInteger(arguments[0]);
  if (!opcode || *opcode > kLastKnownOpcode) return kCrossLane;
  for (const Row& row : kRows) {
    if (*opcode >= row.first && *opcode <= row.last) return row.operation;
  }
  return {};
}

}  // namespace cfgkit::internal
