#include "passes/structurize/tile_values.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/use_index.h"

namespace cfgkit::rewriting {
namespace {

constexpr TypeId kTileType = PrimitiveType(TypeKind::kX86Amx);

// A back end takes a cast's shape from the tile instruction next to it, so no cast may feed
// another.
class TileFlattener {
 public:
  explicit TileFlattener(Editor& editor)
      : editor_(editor),
        body_(editor.body()),
        vector_type_(editor.ir().types().Vector(kInt32Type, kAmxBits / 32)),
        uses_(body_),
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

  // The operand of a bitcast or of one of the two intrinsics that do the same; else none.
  ValueId CastOperand(InstId inst) const {
    if (body_.opcode(inst) == Opcode::kBitCast) return body_.operand(inst, 0);
    const auto call = TryAs<CallView>(body_, inst);
    return call && call->arguments().size() == 1 ? call->arguments().front() : ValueId();
  }

  InstId MakeCast(ValueId value, TypeId type, InstId neighbour) {
    const InstId cast =
        body_.AddInst({.opcode = Opcode::kBitCast, .type = type}, std::array{value});
    body_.SetLocation(cast, body_.location_of(neighbour));
    return cast;
  }

  ValueId VectorOf(InstId tile) {
    if (IsPhi(tile)) return tile;
    const ValueId source = CastOperand(tile);
    if (source && editor_.ir().TypeOf(source) == vector_type_) return source;
    if (!vectors_[tile]) vectors_[tile] = MakeCast(tile, vector_type_, tile);
    return vectors_[tile];
  }

  void Flatten(InstId tile, const Use& use) {
    if (editor_.ir().IsDebug(use.user)) return;
    if (IsPhi(use.user)) return editor_.SetOperand(use.user, use.position, VectorOf(tile));
    if (!IsPhi(tile) && uses_.block(tile) == uses_.block(use.user)) return;
    if (CastOperand(use.user) && body_.inst(use.user).type == vector_type_) {
      replacements_[use.user] = VectorOf(tile);
      return;
    }
    casts_before_[use.user].push_back(MakeCast(VectorOf(tile), kTileType, use.user));
    editor_.SetOperand(use.user, use.position, casts_before_[use.user].back());
  }

  void FlattenPhi(InstId phi) {
    body_.mutable_inst(phi).type = vector_type_;
    for (uint32_t position = 0; position < body_.operands(phi).size(); ++position) {
      const ValueId input = body_.operand(phi, position);
      if (input.is_constant() && editor_.ir().TypeOf(input) == kTileType) {
        editor_.SetOperand(phi, position, editor_.Undef(vector_type_));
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
  const UseIndex uses_;
  IdMap<InstId, InstId> vectors_;  // The cast that follows a tile's definition.
  IdMap<InstId, ValueId> replacements_;
  IdMap<InstId, std::vector<InstId>> casts_before_;
};

}  // namespace

void KeepTilesInTheirBlocks(Editor& editor) { TileFlattener(editor).Run(); }

}  // namespace cfgkit::rewriting
