#include "passes/structurize/tile_values.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/use_index.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewriting {
namespace {

constexpr TypeId kTileType = PrimitiveType(TypeKind::kX86Amx);

// For an instruction that makes or takes a tile: its operand if it is a bitcast, or one of the two
// intrinsics that do the same; else none.
ValueId CastOperand(const Body& body, InstId inst) {
  if (body.opcode(inst) == Opcode::kBitCast) return body.operand(inst, 0);
  const auto call = TryAs<CallView>(body, inst);
  return call && call->arguments().size() == 1 ? call->arguments().front() : ValueId();
}

absl::Status CheckTileUsers(const IrView& ir, const UseIndex& index) {
  const Body& body = ir.body();
  const auto is_tile = [&](ValueId value) { return ir.TypeOf(value) == kTileType; };
  // A back end sets up all tiles at one place, which each shape must dominate.
  const auto is_late_shape = [&](ValueId value) {
    return value.is_inst() && ir.TypeOf(value) == kInt16Type &&
           index.block(value.inst()) != kEntryBlock;
  };
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (ir.IsDebug(inst) ||
          (!is_tile(inst) && std::ranges::none_of(body.operands(inst), is_tile)))
        continue;
      if (std::ranges::any_of(body.operands(inst), is_late_shape)) {
        return absl::FailedPreconditionError(
            "the shape of an AMX tile is computed after the entry block");
      }
      const ValueId source = CastOperand(body, inst);
      if (!source) continue;
      const Type& vector = ir.types()[ir.TypeOf(is_tile(inst) ? source : inst)];
      if (!vector.is_vector() || vector.length * ir.types()[vector.element].bits != kAmxBits) {
        return absl::FailedPreconditionError(
            "an AMX tile is cast to or from a type of another size");
      }
    }
  }
  return absl::OkStatus();
}

// A back end takes a cast's shape from the tile instruction next to it, so no cast may feed
// another.
class TileFlattener {
 public:
  TileFlattener(Editor& editor, const UseIndex& uses)
      : editor_(editor),
        body_(editor.body()),
        vector_type_(editor.ir().types().Vector(kInt32Type, kAmxBits / 32)),
        uses_(uses),
        vectors_(body_.inst_count()),
        replacements_(body_.inst_count()),
        casts_before_(body_.inst_count()) {}

  void Run() {
    std::vector<InstId> tiles;
    for (InstId inst : IdRange<InstId>(body_.inst_count())) {
      if (body_.inst(inst).type == kTileType && body_.opcode(inst) != Opcode::kRemoved)
        tiles.push_back(inst);
    }
    for (InstId tile : tiles) {
      for (const Use& use : uses_.uses(tile)) Flatten(tile, use);
    }
    for (InstId tile : tiles) {
      if (IsPhi(tile)) FlattenPhi(tile);
    }
    PlaceCasts();
    editor_.ReplaceAllUses(replacements_);
    editor_.Finish();
  }

 private:
  bool IsPhi(InstId inst) const { return body_.opcode(inst) == Opcode::kPhi; }

  InstId MakeCast(ValueId value, TypeId type, InstId neighbour) {
    const InstId cast =
        body_.AddInst({.opcode = Opcode::kBitCast, .type = type}, std::array{value});
    body_.SetLocation(cast, body_.location_of(neighbour));
    return cast;
  }

  ValueId VectorOf(InstId tile) {
    if (IsPhi(tile)) return tile;
    const ValueId source = CastOperand(body_, tile);
    if (source && editor_.ir().TypeOf(source) == vector_type_) return source;
    if (!vectors_[tile]) vectors_[tile] = MakeCast(source ? source : tile, vector_type_, tile);
    return vectors_[tile];
  }

  ValueId VectorOfConstant(ValueId tile) {
    const ConstantView constant = editor_.ir().constant(tile);
    if (constant.is_undef_or_poison()) return editor_.Undef(vector_type_);
    if (constant.kind() != ConstantKind::kExpression) return editor_.Null(vector_type_);
    const ValueId source = constant.operands().front();
    if (editor_.ir().TypeOf(source) == vector_type_) return source;
    return body_.constants().AddExpression(vector_type_, {.opcode = Opcode::kBitCast},
                                           std::array{source});
  }

  void Flatten(InstId tile, const Use& use) {
    if (editor_.ir().IsDebug(use.user)) return;
    if (IsPhi(use.user)) return editor_.SetOperand(use.user, use.position, VectorOf(tile));
    if (!IsPhi(tile) && uses_.block(tile) == uses_.block(use.user)) return;
    const bool is_cast = static_cast<bool>(CastOperand(body_, use.user));
    const TypeId wanted = is_cast ? body_.inst(use.user).type : kTileType;
    ValueId value = VectorOf(tile);
    if (wanted != vector_type_) {
      casts_before_[use.user].push_back(MakeCast(value, wanted, use.user));
      value = casts_before_[use.user].back();
    }
    if (is_cast) {
      replacements_[use.user] = value;
    } else {
      editor_.SetOperand(use.user, use.position, value);
    }
  }

  void FlattenPhi(InstId phi) {
    body_.mutable_inst(phi).type = vector_type_;
    for (uint32_t position = 0; position < body_.operands(phi).size(); ++position) {
      const ValueId input = body_.operand(phi, position);
      if (input.is_constant() && editor_.ir().TypeOf(input) == kTileType) {
        editor_.SetOperand(phi, position, VectorOfConstant(input));
      }
    }
  }

  void PlaceCasts() {
    replacements_.Grow(body_.inst_count());
    std::vector<InstId> insts;
    for (BlockId block : body_.blocks()) {
      insts.clear();
      for (InstId inst : body_.insts(block)) {
        insts.insert(insts.end(), casts_before_[inst].begin(), casts_before_[inst].end());
        insts.push_back(inst);
        if (vectors_[inst]) insts.push_back(vectors_[inst]);
      }
      body_.SetInsts(block, insts);
      editor_.EraseIf(block, [&](InstId inst) { return static_cast<bool>(replacements_[inst]); });
    }
  }

  Editor& editor_;
  Body& body_;
  const TypeId vector_type_;
  const UseIndex& uses_;
  IdMap<InstId, InstId> vectors_;  // The cast that follows a tile's definition.
  IdMap<InstId, ValueId> replacements_;
  IdMap<InstId, std::vector<InstId>> casts_before_;
};

}  // namespace

absl::Status KeepTilesInTheirBlocks(Editor& editor) {
  const UseIndex uses(editor.body());
  CFGKIT_RETURN_IF_ERROR(CheckTileUsers(editor.ir(), uses));
  TileFlattener(editor, uses).Run();
  return absl::OkStatus();
}

}  // namespace cfgkit::rewriting
