#include "passes/convert/layout/layout.h"

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "passes/convert/attributes.h"
#include "passes/convert/emitter.h"
#include "passes/convert/layout/layout_text.h"
#include "passes/convert/layout/padded_types.h"
#include "passes/utils/constant_walk.h"

namespace cfgkit::convert {
namespace {

// A value is loaded or stored with two instructions for each part that moves as one.
constexpr size_t kMostRepackedParts = 1U << 14;

struct LayoutPair {
  std::string text;  // The new one.
  DataLayout before;
  DataLayout after;
};

LayoutPair FindLayouts(const Conversion& conversion, Report& report) {
  Module& module = conversion.module();
  ModuleHeader& header = module.header();
  const auto parse = [&](std::string text) {
    std::swap(header.data_layout, text);
    DataLayout layout = *DataLayout::Of(module);
    std::swap(header.data_layout, text);
    return layout;
  };
  const auto in = [&](std::string_view layout, LlvmVersion from, LlvmVersion to) {
    return LayoutFor(layout, header.triple, from, to, report);
  };
  if (!header.data_layout.empty()) {
    const std::string text = in(header.data_layout, conversion.from(), conversion.to());
    return {text, parse(header.data_layout), parse(text)};
  }
  // It has its back end's.
  if (!header.triple.starts_with("x86_64")) return {"", parse(""), parse("")};
  constexpr std::string_view kOldX86 = "e-i64:64-f80:128";
  return {"", parse(in(kOldX86, kOldestLlvm, conversion.from())),
          parse(in(kOldX86, kOldestLlvm, conversion.to()))};
}

bool IsRealigned(LayoutPair& layouts, TypeId type) {
  const TypeLayout before = layouts.before.LayoutOf(type).value_or(TypeLayout());
  const TypeLayout after = layouts.after.LayoutOf(type).value_or(TypeLayout());
  return before.alignment != after.alignment || before.alloc_bytes != after.alloc_bytes;
}

// No aggregate moves unless a part does.
bool MovesData(const TypeTable& types, LayoutPair& layouts) {
  for (const TypeId type : IdRange<TypeId>(types.size())) {
    if (type.index() < kPrimitiveTypeCount || types[type].is_aggregate()) continue;
    if (IsRealigned(layouts, type)) return true;
  }
  return IsRealigned(layouts, PrimitiveType(TypeKind::kX86Fp80));
}

class Padder {
 public:
  Padder(Conversion& conversion, LayoutPair& layouts)
      : conversion_(conversion),
        module_(conversion.module()),
        layouts_(layouts),
        padded_(module_.types(), layouts.before, layouts.after) {}

  void Run() {
    PadOffsets(IrView(module_), module_.constants());
    for (const GlobalId id : module_.globals()) {
      user_ = id;
      Global& global = module_.global(id);
      global.attributes = PadAttributes(global.attributes);
      if (!global.is_function()) PadVariable(global);
      if (Body* body = module_.body(id)) PadBody(*body);
    }
  }

 private:
  // A type with no equal is refused, and stays.
  TypeId Pad(TypeId type) {
    const TypeId padded = padded_.Of(type);
    if (!padded)
      conversion_.report().Refuse(user_,
                                  "a number or vector that has another size in its data layout");
    return padded ? padded : type;
  }

  // What `stated` meant, if it left the alignment to a layout that now gives another.
  Alignment Pinned(Alignment stated, TypeId type,
                   uint64_t TypeLayout::*which = &TypeLayout::alignment) {
    if (stated != Alignment::kUnspecified ||
        (padded_.Of(type) == type && !IsRealigned(layouts_, type)))
      return stated;
    return AlignmentOf(layouts_.before.LayoutOf(type).value_or(TypeLayout()).*which);
  }

  // One number that grows needs no padding.
  TypeId PadObject(TypeId type) {
    const bool grows = layouts_.after.LayoutOf(type).value_or(TypeLayout()).alloc_bytes >=
                       layouts_.before.LayoutOf(type).value_or(TypeLayout()).alloc_bytes;
    return grows && !module_.types()[type].is_aggregate() ? type : Pad(type);
  }

  void PadVariable(Global& global) {
    const TypeId type = global.value_type;
    global.value_type = PadObject(type);
    if (global.kind != GlobalKind::kVariable) return;
    global.alignment = Pinned(global.alignment, type);
    if (global.value_type != type && global.initializer)
      global.initializer = PadConstant(global.initializer);
  }

  ValueId PadConstant(ValueId root) {
    const IrView ir(module_);
    ConstantPool& pool = module_.constants();
    const auto moves = [&](ValueId each) {
      return each.is_constant() && Pad(ir.TypeOf(each)) != ir.TypeOf(each);
    };
    internal::VisitBottomUp(
        ir, root, [&](ValueId each) { return moves(each) && !constants_.contains(each); },
        [&](ValueId each) {
          const ConstantKind kind = ir.constant(each).kind();
          const TypeId old = ir.TypeOf(each);
          const TypeId type = Pad(old);
          if (kind != ConstantKind::kAggregate) {
            if (kind == ConstantKind::kExpression)
              conversion_.report().Refuse(user_, "an expression of a struct that moves");
            constants_[each] =
                pool.AddPlain(kind <= ConstantKind::kPoison ? kind : ConstantKind::kNull, type);
            return;
          }
          const Type& shape = module_.types()[type];
          std::vector<ValueId> members(shape.element ? shape.length : shape.members.size());
          for (uint32_t at = 0; at < ir.constant(each).operands().size(); ++at) {
            const ValueId member = ir.constant(each).operands()[at];
            members[padded_.PositionOf(old, at)] = moves(member) ? constants_[member] : member;
          }
          for (uint32_t at = 0; at < members.size(); ++at) {
            if (!members[at]) members[at] = pool.AddPlain(ConstantKind::kNull, shape.members[at]);
          }
          constants_[each] = pool.AddWithOperands(kind, type, members);
        });
    return constants_[root];
  }

  // `operands` are those of a getelementptr.
  void PadIndices(const IrView& ir, ConstantPool& pool, TypeId type,
                  std::vector<ValueId>& operands) {
    for (size_t at = 2; at < operands.size(); ++at) {
      if (ir.types()[type].kind != TypeKind::kStruct) {
        type = ir.types()[type].element;
        continue;
      }
      const std::optional<uint64_t> field = ir.AsInteger(operands[at]);
      if (!field)
        return conversion_.report().Refuse(user_, "a vector of indices into a struct that moves");
      const uint32_t position = padded_.PositionOf(type, *field);
      if (position != *field) operands[at] = pool.AddScalar(ir.TypeOf(operands[at]), position);
      type = ir.types().MemberOf(type, *field);
    }
  }

  void PadOffsets(const IrView& ir, ConstantPool& pool) {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      if (pool[index].kind() != ConstantKind::kExpression) continue;
      Expression expression = pool[index].expression();
      const TypeId type = expression.source_type;
      if (!type || Pad(type) == type) continue;
      std::vector<ValueId> operands(pool[index].operands().begin(), pool[index].operands().end());
      PadIndices(ir, pool, type, operands);
      expression.source_type = Pad(type);
      pool.AddExpression(pool[index].type(), expression, operands);
      pool.MoveLastTo(index);
    }
  }

  AttributeListId PadAttributes(AttributeListId list) {
    if (!list) return list;
    AttributeTable& table = module_.attributes();
    lists_.Grow(table.list_count());
    if (lists_[list]) return lists_[list];
    AttributeListId padded = list;
    for (const auto& [slot, set] : table.list(list)) {
      for (Attribute attribute : table.set(set)) {
        const TypeId type = attribute.type;
        if (!type) continue;
        const Alignment alignment = Pinned(Alignment::kUnspecified, type);
        if (alignment == Alignment::kUnspecified) continue;
        attribute.type = PadObject(type);
        padded = WithAttribute(table, padded, slot, attribute);
        if (attribute.kind != AttributeKind::kByVal ||
            table.Find(list, slot, AttributeKind::kAlign) != nullptr)
          continue;
        padded = WithAttribute(table, padded, slot,
                               {.kind = AttributeKind::kAlign,
                                .form = AttributeForm::kInteger,
                                .integer = BytesOf(alignment)});
      }
    }
    return lists_[list] = padded;
  }

  void PadBody(Body& body) {
    PadOffsets(IrView(module_, body), body.constants());
    std::vector<BlockId> blocks;
    for (const BlockId block : body.blocks()) {
      bool repacks = false;
      for (const InstId inst : body.insts(block)) repacks |= PadInst(body, inst);
      if (repacks) blocks.push_back(block);
    }
    if (blocks.empty()) return;
    Emitter out(conversion_, body);
    for (const BlockId block : blocks) {
      out.Rewrite(block, [&](InstId inst) { return RepackAccess(out, inst); });
    }
    out.Close();
  }

  // Of a load or store of an aggregate that moves; else none.
  TypeId MovedAggregate(const Body& body, InstId inst) {
    if (body.opcode(inst) != Opcode::kLoad && body.opcode(inst) != Opcode::kStore) return {};
    const TypeId type = AccessedType(IrView(module_, body), inst);
    return module_.types()[type].is_aggregate() && Pad(type) != type ? type : TypeId();
  }

  // Returns whether it is an access to repack.
  bool PadInst(Body& body, InstId id) {
    const IrView ir(module_, body);
    Inst inst = body.inst(id);
    if (inst.opcode == Opcode::kLoad || inst.opcode == Opcode::kStore) {
      inst.set_access(Pinned(inst.alignment(), AccessedType(ir, id)), inst.ordering(),
                      inst.sync_scope());
      body.mutable_inst(id) = inst;
      return static_cast<bool>(MovedAggregate(body, id));
    }
    if (inst.opcode == Opcode::kVaArg && IsRealigned(layouts_, inst.type)) {
      conversion_.report().Refuse(user_,
                                  "va_arg of a type that has another alignment in its data layout");
    }
    const bool is_call = IsCall(inst.opcode);
    if (!is_call && inst.opcode != Opcode::kAlloca && inst.opcode != Opcode::kGetElementPtr)
      return false;
    const TypeId type(body.immediate(id, 0));
    const uint32_t position = is_call ? 1 : 0;
    uint32_t padded = 0;
    if (is_call) {
      padded = PadAttributes(CallView(body, id).attributes()).index();
    } else if (inst.opcode == Opcode::kAlloca) {
      body.mutable_inst(id).set_access(
          Pinned(inst.alignment(), type, &TypeLayout::preferred_alignment));
      padded =
          (ir.AsInteger(AllocaView(body, id).count()) == 1 ? PadObject(type) : Pad(type)).index();
    } else {
      padded = Pad(type).index();
    }
    if (padded == body.immediate(id, position)) return false;
    std::vector<ValueId> operands(body.operands(id).begin(), body.operands(id).end());
    std::vector<uint32_t> immediates = ImmediatesOf(body, id);
    immediates[position] = padded;
    if (inst.opcode == Opcode::kGetElementPtr) PadIndices(ir, body.constants(), type, operands);
    body.ReplaceInst(id, body.inst(id), operands, immediates);
    return false;
  }

  bool RepackAccess(Emitter& out, InstId id) {
    const TypeId type = MovedAggregate(out.body(), id);
    if (!type) return false;
    Inst inst = out.body().inst(id);
    const ValueId address = out.body().operand(id, 0);
    if (inst.opcode == Opcode::kLoad) {
      inst.type = Pad(type);
      out.Replace(id, Repack(out, out.Add(inst, {&address, 1}), type));
    } else {
      out.Add(inst, std::array{address, Repack(out, out.body().operand(id, 1), type)});
      out.Replace(id, {});
    }
    return true;
  }

  // From a value of `type` to one of its padded type, or back.
  ValueId Repack(Emitter& out, ValueId value, TypeId type) {
    struct Part {
      TypeId type;
      std::vector<uint32_t> path;
      std::vector<uint32_t> padded_path;
    };
    const bool pads = out.TypeOf(value) == type;
    ValueId result = out.Undef(pads ? Pad(type) : type);
    std::vector<Part> parts = {{type, {}, {}}};
    for (size_t next = 0; next < parts.size(); ++next) {
      const Part part = std::move(parts[next]);
      if (Pad(part.type) == part.type) {
        const ValueId member = out.Add({.opcode = Opcode::kExtractValue, .type = part.type},
                                       {&value, 1}, pads ? part.path : part.padded_path);
        result = out.Add({.opcode = Opcode::kInsertValue, .type = out.TypeOf(result)},
                         std::array{result, member}, pads ? part.padded_path : part.path);
        continue;
      }
      const Type& shape = out.types()[part.type];
      const uint64_t count = shape.element ? shape.length : shape.members.size();
      if (count + parts.size() > kMostRepackedParts || part.path.size() == Body::kMaxImmediates) {
        conversion_.report().Refuse(user_, "a load or store of so large a struct that moves");
        break;
      }
      for (uint32_t at = 0; at < count; ++at) {
        Part& member = parts.emplace_back(
            Part{out.types().MemberOf(part.type, at), part.path, part.padded_path});
        member.path.push_back(at);
        member.padded_path.push_back(padded_.PositionOf(part.type, at));
      }
    }
    return result;
  }

  Conversion& conversion_;
  Module& module_;
  LayoutPair& layouts_;
  PaddedTypes padded_;
  GlobalId user_;
  absl::flat_hash_map<ValueId, ValueId> constants_;
  IdMap<AttributeListId, AttributeListId> lists_;
};

}  // namespace

bool LayoutNeedsPadding(const Conversion& conversion) {
  Report unused;
  LayoutPair layouts = FindLayouts(conversion, unused);
  const TypeTable& types = conversion.types();
  for (const TypeId type : IdRange<TypeId>(types.size())) {
    if (types[type].kind != TypeKind::kStruct) continue;
    for (const TypeId member : types[type].members) {
      if (IsRealigned(layouts, member)) return true;
    }
  }
  return false;
}

void ConvertLayout(Conversion& conversion) {
  LayoutPair layouts = FindLayouts(conversion, conversion.report());
  const TypeTable& types = conversion.types();
  for (const TypeId id : IdRange<TypeId>(types.size())) {
    const uint32_t space = types[id].address_space;
    if (types[id].is_pointer() &&
        layouts.before.PointerBits(space) != layouts.after.PointerBits(space)) {
      conversion.report().Refuse(
          {}, "pointers of the width that address space " + std::to_string(space) + " has");
    }
  }
  if (MovesData(types, layouts)) Padder(conversion, layouts).Run();
  conversion.module().header().data_layout = layouts.text;
  conversion.layout() = std::move(layouts.after);
}

}  // namespace cfgkit::convert
