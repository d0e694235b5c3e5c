// Makes globals, constants and instructions. Nothing here checks types: the verifier does.
//
//   Module module(Dialect::Of(Llvm(22)));
//   const TypeId type = module.types().Function(kInt32Type, std::array{kInt32Type});
//   Builder builder(module, ModuleBuilder(module).DefineFunction("next", type));
//   builder.Return(builder.Binary(Opcode::kAdd, ValueId::Argument(0), builder.Int32(1)));

#ifndef CFG_IR_BUILDER_H_
#define CFG_IR_BUILDER_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit {

namespace internal {
class UseTracker;
}  // namespace internal

// Adds to a module's own tables, so it needs the module to itself. Names are copied.
class ModuleBuilder {
 public:
  explicit ModuleBuilder(Module& module) : module_(module) {}

  GlobalId DeclareFunction(std::string_view name, TypeId function_type);
  // The body has an empty entry block.
  Body& DefineFunction(std::string_view name, TypeId function_type,
                       Linkage linkage = Linkage::kExternal);
  // A declaration if there is no initializer, which is a global or a constant of the module.
  GlobalId AddVariable(std::string_view name, TypeId type, ValueId initializer = {},
                       Linkage linkage = Linkage::kExternal, uint32_t address_space = 0);

  // Constants of the module, as a Builder makes those of a body.
  ValueId Integer(TypeId type, uint64_t value);
  ValueId Null(TypeId type);
  ValueId Undef(TypeId type);
  // An array of i8 with exactly these bytes.
  ValueId Bytes(std::string_view bytes);

 private:
  Module& module_;
};

// Where a new terminator leads. To a block it leads by a new edge, on which each phi there gets
// poison until SetPhiInput. An edge that Editor::ReleaseTerminator left is taken over with its phi
// inputs.
struct Destination {
  Destination(BlockId block) : block(block) {}
  Destination(EdgeId edge) : edge(edge) {}

  BlockId block;
  EdgeId edge;
};

struct SwitchCase {
  ValueId value;
  Destination destination;
};

// Adds to one body, at an insertion point that starts at the end of the entry block. An instruction
// takes constant time, and a step for each that follows it in its block.
class Builder {
 public:
  Builder(const Module& module, Body& body) : module_(module), body_(body) {}

  const Module& module() const { return module_; }
  Body& body() const { return body_; }
  IrView ir() const { return {module_, body_}; }

  // ---- Constants ----

  // `value` is truncated or zero-extended to the type.
  ValueId Integer(TypeId type, uint64_t value);
  ValueId Int32(uint32_t value) { return Integer(kInt32Type, value); }
  ValueId Bool(bool value) { return Integer(kInt1Type, value); }
  ValueId Null(TypeId type);
  ValueId Undef(TypeId type);
  // Undef, in a dialect without poison.
  ValueId Poison(TypeId type);

  // ---- The insertion point ----

  // An empty block at the end of the layout.
  BlockId AddBlock(std::string_view name = {});

  void InsertAtEnd(BlockId block) { InsertAt(block, kEnd); }
  void InsertBeforeTerminator(BlockId block) { InsertAt(block, body_.insts(block).size() - 1); }
  // Before the instruction that is now at `position` in the block.
  void InsertAt(BlockId block, uint32_t position) {
    block_ = block;
    position_ = position;
  }
  BlockId block() const { return block_; }
  // Of the instructions that are made from now on, phis aside.
  void SetLocation(LocationId location) { location_ = location; }

  // ---- Instructions ----

  // Any instruction but a phi or terminator, with the operands that `Opcode` lists.
  InstId Add(Inst inst, std::span<const ValueId> operands,
             std::span<const uint32_t> immediates = {});
  // Places an instruction that the body made, and that is in no block.
  InstId Insert(InstId inst);

  InstId Binary(Opcode opcode, ValueId left, ValueId right, uint8_t flags = 0);
  // An icmp or fcmp.
  InstId Compare(Predicate predicate, ValueId left, ValueId right);
  InstId Cast(Opcode opcode, ValueId value, TypeId type);
  InstId Select(ValueId condition, ValueId if_true, ValueId if_false);
  // `value` itself, in a dialect without freeze.
  ValueId Freeze(ValueId value);
  InstId ExtractValue(ValueId aggregate, uint32_t index);
  InstId InsertValue(ValueId aggregate, ValueId value, uint32_t index);

  InstId Alloca(TypeId type, Alignment alignment, uint32_t address_space = 0);
  InstId Load(TypeId type, ValueId address, Alignment alignment);
  InstId Store(ValueId address, ValueId value, Alignment alignment);
  InstId GetElementPtr(TypeId source_type, ValueId base, std::span<const ValueId> indices,
                       uint8_t flags = 0);

  // With the function's type and calling convention.
  InstId Call(GlobalId function, std::span<const ValueId> arguments = {});
  InstId Call(TypeId function_type, ValueId callee, std::span<const ValueId> arguments,
              AttributeListId attributes = {});

  // ---- Phis, which go first in their block wherever the insertion point is ----

  // `inputs` run parallel to the block's incoming edges. If there are none, each is poison.
  InstId Phi(BlockId block, TypeId type, std::span<const ValueId> inputs = {});
  void SetPhiInput(InstId phi, EdgeId incoming, ValueId input) {
    SetOperand(phi, body_.edge(incoming).slot, input);
  }
  void SetOperand(InstId inst, uint32_t position, ValueId value);

  // ---- Terminators, which end the block of the insertion point ----

  InstId Return(ValueId value = {});
  InstId Unreachable();
  // Returns its edge.
  EdgeId Jump(Destination destination);
  InstId Branch(ValueId condition, Destination if_true, Destination if_false);
  InstId Switch(ValueId condition, Destination otherwise, std::span<const SwitchCase> cases);
  // Ends the block with any terminator that the body made, and that is in no block.
  InstId Terminate(InstId terminator, std::span<const Destination> destinations);

 private:
  friend class Editor;

  static constexpr uint32_t kEnd = UINT32_MAX;

  struct CachedPoison {
    TypeId type;
    ValueId value;
  };

  InstId Make(Inst inst, std::span<const ValueId> operands,
              std::span<const uint32_t> immediates = {});
  void NotePlaced(InstId inst, BlockId block);
  // Gives each phi of `to` its one of `inputs`, or poison if there are none.
  void Attach(EdgeId edge, BlockId to, std::span<const ValueId> inputs = {});

  const Module& module_;
  Body& body_;
  BlockId block_ = kEntryBlock;
  uint32_t position_ = kEnd;
  LocationId location_;
  std::array<CachedPoison, 8> poisons_;  // The most recently made come first.
  internal::UseTracker* tracker_ = nullptr;
};

}  // namespace cfgkit

#endif  // CFG_IR_BUILDER_H_
