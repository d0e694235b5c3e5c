#include "passes/convert/constants.h"

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cfg/ir/constant_folder.h"
#include "cfg/ir/schema/metadata.h"
#include "passes/convert/instructions.h"
#include "passes/lower/expand_constant_expressions.h"
#include "passes/utils/constant_walk.h"

namespace cfgkit::convert {
namespace {

// A splat takes an operand for each lane.
constexpr uint64_t kLongestSplat = 1U << 16;

bool IsRetiredExpression(ConstantView constant, LlvmVersion release) {
  return constant.kind() == ConstantKind::kExpression &&
         InfoOf(constant.expression().opcode).last_as_constant < release;
}

// Returns whether any is left.
bool FoldRetired(Conversion& conversion, const IrView& ir, ConstantPool& pool, Owner owner) {
  internal::ConstantFolder folder(conversion.module());
  bool is_left = false;
  for (uint32_t index = 0; index < pool.size(); ++index) {
    if (!IsRetiredExpression(pool[index], conversion.to())) continue;
    conversion.report().CountExpansions();
    const TypeId type = pool[index].type();
    const std::optional<uint64_t> number = folder.NumberOf(ir, ValueId::Constant(owner, index));
    if (number && ir.types()[type].is_integer()) {
      *number == 0 ? pool.AddPlain(ConstantKind::kNull, type) : pool.AddScalar(type, *number);
      pool.MoveLastTo(index);
    } else {
      is_left = true;
    }
  }
  return is_left;
}

// Converts the constants of the module, and then of each body.
class ConstantConverter {
 public:
  explicit ConstantConverter(Conversion& conversion)
      : conversion_(conversion), module_(conversion.module()), ir_(module_) {}

  void Run() {
    ConvertPool(module_.constants(), Owner::kModule);
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_.global(id);
      if (!module_faults_.empty()) {
        for (const ValueId value :
             {global.initializer, global.personality, global.prefix, global.prologue}) {
          RefuseUse(id, value);
        }
      }
      if (Body* body = module_.body(id)) ConvertBody(*body);
    }
    ir_ = IrView(module_);
    if (!module_faults_.empty()) NoteLossesIn(module_.metadata());
    Blank(module_.constants(), module_faults_);
  }

 private:
  // What is wrong with a constant, or with a part of it.
  struct Fault {
    bool is_own = false;
    bool is_settled = false;
    std::string what = {};
  };

  void ConvertBody(Body& body) {
    ir_ = IrView(module_, body);
    body_faults_.clear();
    ConvertPool(body.constants(), Owner::kBody);
    if (module_faults_.empty() && body_faults_.empty()) return;
    body_faults_.resize(body.constants().size());
    for (const BlockId block : body.blocks()) {
      for (const InstId inst : body.insts(block)) {
        for (ValueId& operand : body.mutable_operands(inst)) {
          if (!ir_.IsDebug(inst)) {
            RefuseUse(body.function(), operand);
          } else if (!FaultIn(operand).empty()) {
            operand = body.constants().AddPlain(ConstantKind::kUndef, ir_.TypeOf(operand));
            body_faults_.emplace_back();
            conversion_.report().CountLostLocations();
          }
        }
      }
    }
    NoteLossesIn(std::as_const(body).metadata());
    Blank(body.constants(), body_faults_);
  }

  void ConvertPool(ConstantPool& pool, Owner owner) {
    std::vector<Fault>& faults = owner == Owner::kModule ? module_faults_ : body_faults_;
    const uint32_t size = pool.size();
    for (uint32_t index = 0; index < size; ++index) {
      const uint32_t old_size = pool.size();
      std::string fault = Convert(pool, pool[index]);
      if (pool.size() != old_size) pool.MoveLastTo(index);
      if (fault.empty()) continue;
      faults.resize(size);
      faults[index] = {.is_own = true, .is_settled = true, .what = std::move(fault)};
    }
    if (!faults.empty()) faults.resize(pool.size());
  }

  // Adds any replacement last, or returns what has no equal.
  std::string Convert(ConstantPool& pool, ConstantView constant) {
    switch (constant.kind()) {
      case ConstantKind::kPoison:
        if (conversion_.Lacks(Feature::kPoison))
          pool.AddPlain(ConstantKind::kUndef, constant.type());
        return {};
      case ConstantKind::kScalar:
      case ConstantKind::kWideScalar:
        if (!module_.types()[constant.type()].is_vector() || !conversion_.Before(19)) return {};
        return AddSplat(pool, constant) ? "" : "a splat of so many lanes";
      case ConstantKind::kExpression:
        return ConvertExpression(pool, constant);
      case ConstantKind::kDsoLocalEquivalent:
        return ConvertLocalEquivalent(pool, constant);
      case ConstantKind::kNoCfi:
        return conversion_.Before(14) ? "no_cfi" : "";
      case ConstantKind::kPtrAuth:
        return conversion_.Before(constant.operands().size() > 4 ? 22 : 19) ? "a ptrauth constant"
                                                                            : "";
      case ConstantKind::kInlineAsm: {
        const bool unwinds = (constant.inline_asm().flags & InlineAsm::kUnwind) != 0;
        return unwinds && conversion_.Before(13) ? "inline assembly that unwinds" : "";
      }
      default:
        return {};
    }
  }

  // A local function is its own equivalent. Before LLVM 16, text could name none that came later.
  std::string ConvertLocalEquivalent(ConstantPool& pool, ConstantView constant) {
    const GlobalId function = constant.operands()[0].global();
    if (!conversion_.Before(16) || !function || !module_.global(function).dso_local) {
      return conversion_.Before(12) ? "dso_local_equivalent" : "";
    }
    pool.AddExpression(constant.type(), {.opcode = Opcode::kBitCast}, constant.operands());
    return {};
  }

  bool AddSplat(ConstantPool& pool, ConstantView splat) {
    const Type& type = module_.types()[splat.type()];
    if (type.length > kLongestSplat) return false;
    std::vector<uint64_t> words((module_.types()[type.element].bits + 63) / 64);
    for (uint32_t at = 0; at < words.size(); ++at) words[at] = splat.word(at);
    const ValueId element = words.size() == 1 ? pool.AddScalar(type.element, words[0])
                                              : pool.AddWideScalar(type.element, words);
    if (!type.scalable) {
      pool.AddWithOperands(ConstantKind::kAggregate, splat.type(),
                           std::vector(type.length, element));
      return true;
    }
    const ValueId blank = pool.AddPlain(ConstantKind::kUndef, splat.type());
    const ValueId first = pool.AddExpression(
        splat.type(), {.opcode = Opcode::kInsertElement},
        std::array{blank, element, pool.AddPlain(ConstantKind::kNull, kInt32Type)});
    const ValueId mask =
        pool.AddPlain(ConstantKind::kNull, module_.types().ShapedLike(splat.type(), kInt32Type));
    pool.AddExpression(splat.type(), {.opcode = Opcode::kShuffleVector},
                       std::array{first, blank, mask});
    return true;
  }

  std::string ConvertExpression(ConstantPool& pool, ConstantView constant) {
    const Expression old = constant.expression();
    Expression expression = old;
    if (old.opcode == Opcode::kPtrToAddr && conversion_.Lacks(Feature::kPtrToAddr)) {
      expression.opcode = Opcode::kPtrToInt;
    } else if (conversion_.Lacks(InfoOf(old.opcode).needs) ||
               IsRetiredExpression(constant, conversion_.to())) {
      return "the constant expression " + std::string(InfoOf(old.opcode).spelling);
    }
    if (old.opcode == Opcode::kBitCast &&
        IsLackedBitCast(conversion_, ir_, constant.operands()[0], constant.type())) {
      return "a constant bitcast of a vector to a pointer";
    }
    if (old.flags != 0) expression.flags = KeptFlags(conversion_, old.opcode, old.flags);
    if (old.in_range.form ==
        (conversion_.Before(19) ? InRange::Form::kOffsets : InRange::Form::kIndex)) {
      expression.in_range = {};
    }
    const bool drops_hint =
        expression.flags != old.flags || expression.in_range.form != old.in_range.form;
    if (drops_hint) conversion_.report().CountDroppedHints();
    if (drops_hint || expression.opcode != old.opcode)
      pool.AddExpression(constant.type(), expression, constant.operands());
    return {};
  }

  // Null if it has none, nor has any constant that it may use.
  Fault* FaultOf(ValueId value) {
    if (!value.is_constant()) return nullptr;
    std::vector<Fault>& faults =
        value.kind() == ValueKind::kModuleConstant ? module_faults_ : body_faults_;
    return faults.empty() ? nullptr : &faults[value.index()];
  }

  std::string_view FaultIn(ValueId root) {
    internal::VisitBottomUp(
        ir_, root,
        [&](ValueId each) { return FaultOf(each) != nullptr && !FaultOf(each)->is_settled; },
        [&](ValueId each) {
          Fault& fault = *FaultOf(each);
          fault.is_settled = true;
          for (const ValueId operand : ir_.constant(each).operands()) {
            if (fault.what.empty() && FaultOf(operand) != nullptr)
              fault.what = FaultOf(operand)->what;
          }
        });
    return FaultOf(root) != nullptr ? FaultOf(root)->what : std::string_view();
  }

  void RefuseUse(GlobalId user, ValueId value) {
    if (const std::string_view fault = FaultIn(value); !fault.empty()) {
      conversion_.report().Refuse(user, std::string(fault));
    }
  }

  void NoteLossesIn(const MetadataPool& pool) {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      ForEachReference(pool[index], [&](uint32_t, MetadataId target) {
        const MetadataView entry = ir_.metadata(target);
        if (entry.kind() != MetadataKind::kValue) return;
        if (const std::string_view fault = FaultIn(entry.value()); !fault.empty()) {
          conversion_.report().Lose(std::string(fault) + " in metadata");
        }
      });
    }
  }

  // A pool is written whole, even what no code uses.
  static void Blank(ConstantPool& pool, const std::vector<Fault>& faults) {
    for (uint32_t index = 0; index < faults.size(); ++index) {
      if (!faults[index].is_own) continue;
      pool.AddPlain(ConstantKind::kUndef, pool[index].type());
      pool.MoveLastTo(index);
    }
  }

  Conversion& conversion_;
  Module& module_;
  IrView ir_;
  std::vector<Fault> module_faults_;  // Each is empty, or as long as its pool.
  std::vector<Fault> body_faults_;
};

}  // namespace

void ReplaceRetiredExpressions(Conversion& conversion) {
  if (conversion.to() <= InfoOf(Opcode::kUDiv).last_as_constant) return;
  Module& module = conversion.module();
  const bool module_has_any =
      FoldRetired(conversion, IrView(module), module.constants(), Owner::kModule);
  for (const GlobalId function : conversion.functions()) {
    Body& body = *module.body(function);
    if (FoldRetired(conversion, IrView(module, body), body.constants(), Owner::kBody) ||
        module_has_any) {
      ExpandRetiredExpressions(module, body, conversion.to());
    }
  }
}

void ConvertConstants(Conversion& conversion) { ConstantConverter(conversion).Run(); }

}  // namespace cfgkit::convert
