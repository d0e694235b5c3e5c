#include "cfg/ir/schema/dxil_operations.h"

#include <cstdint>
#include <optional>

#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {
namespace dxil_rows {
namespace {

// These mean what the functions of those names in intrinsic_rows.h do.
constexpr DxilOperation kPerLane = {LaneBehavior::kDivergent, false};
constexpr DxilOperation kLookup = {LaneBehavior::kFollowsOperands, false};
constexpr DxilOperation kWaveWide = {LaneBehavior::kUniform, true};

struct Row {
  uint16_t first;
  uint16_t last;
  DxilOperation operation;
};

// The gaps hold what takes a derivative, barriers, the other wave and quad operations, what a whole
// group must do together, and the calls of other shaders, after which waves may be formed anew.
constexpr Row kRows[] = {
    {0, 5, kPerLane},       // Temporary registers, LoadInput, StoreOutput
    {6, 59, kLookup},       // Arithmetic, CreateHandle, CBufferLoad, CBufferLoadLegacy
    {62, 63, kLookup},      // SampleLevel, SampleGrad
    {65, 66, kLookup},      // SampleCmpLevelZero, TextureLoad
    {67, 67, kPerLane},     // TextureStore
    {68, 68, kLookup},      // BufferLoad
    {69, 70, kPerLane},     // BufferStore, BufferUpdateCounter
    {71, 74, kLookup},      // CheckAccessFullyMapped, GetDimensions, TextureGather(Cmp)
    {75, 79, kPerLane},     // Sample positions and counts, atomic operations
    {82, 82, kPerLane},     // Discard
    {90, 93, kPerLane},     // SampleIndex, Coverage, InnerCoverage, ThreadId
    {94, 94, kLookup},      // GroupId
    {95, 100, kPerLane},    // Thread ids in the group, geometry streams, GSInstanceID
    {101, 102, kLookup},    // MakeDouble, SplitDouble
    {103, 109, kPerLane},   // Tessellation, PrimitiveID, CycleCounterLegacy
    {111, 111, kPerLane},   // WaveGetLaneIndex
    {112, 112, kLookup},    // WaveGetLaneCount
    {113, 116, kWaveWide},  // WaveAnyTrue, WaveAllTrue, WaveActiveAllEqual, WaveActiveBallot
    {118, 120, kWaveWide},  // WaveReadLaneFirst, WaveActiveOp, WaveActiveBit
    {124, 134, kLookup},    // Bit casts and legacy conversions
    {135, 135, kWaveWide},  // WaveAllBitCount
    {137, 138, kPerLane},   // AttributeAtVertex, ViewID
    {139, 139, kLookup},    // RawBufferLoad
    {140, 156, kPerLane},   // RawBufferStore, the state of a ray, IgnoreHit, AcceptHit...
    {160, 160, kLookup},    // CreateHandleForLib
    {161, 161, kPerLane},   // PrimitiveIndex
    {162, 164, kLookup},    // Packed dot products
    {169, 172, kPerLane},   // A mesh's indices, payload and outputs
    {176, 177, kPerLane},   // WriteSamplerFeedbackLevel, WriteSamplerFeedbackGrad
    {179, 215, kPerLane},   // Ray queries, GeometryIndex
    {216, 220, kLookup},    // AnnotateHandle, CreateHandleFrom..., Unpack4x8, Pack4x8
    {221, 221, kPerLane},   // IsHelperLane
    {223, 225, kPerLane},   // TextureGatherRaw, SampleCmpLevel, TextureStoreSample
    {239, 239, kPerLane},   // GetNodeRecordPtr
    {247, 254, kPerLane},   // Node handles and their state, SampleCmpGrad
    {256, 257, kPerLane},   // StartVertexLocation, StartInstanceLocation
};

}  // namespace
}  // namespace dxil_rows

DxilOperation FindDxilOperation(std::optional<uint64_t> opcode) {
  for (const dxil_rows::Row& row : dxil_rows::kRows) {
    if (opcode && *opcode >= row.first && *opcode <= row.last) return row.operation;
  }
  return {};
}

}  // namespace cfgkit::internal
