// The part of `Evaluator` that goes backwards: from the edge that was taken to facts about values.

#include <algorithm>
#include <array>
#include <optional>

#include "cfg/analysis/values/evaluator.h"

namespace cfgkit::internal {
namespace {

size_t PositionOf(const Body& body, EdgeId edge) {
  const std::span<const EdgeId> edges = body.out_edges(body.edge(edge).from);
  const uint32_t guess = edge.index() - edges.front().index();  // Right until they are edited.
  if (guess < edges.size() && edges[guess] == edge) return guess;
  return std::ranges::find(edges, edge) - edges.begin();
}

}  // namespace

// Draws conclusions from a value that a branch has used, and that was therefore not poison.
class Evaluator::Learner {
 public:
  Learner(const Evaluator& evaluator, std::span<const InstId> compares, std::vector<Fact>& facts)
      : evaluator_(evaluator), ir_(evaluator.ir_), compares_(compares), facts_(facts) {}

  void Learn(ValueId value, const KnownValue& known, int depth) {
    if (!known.says_something() || (!value.is_inst() && !value.is_argument())) return;
    Add(value, known.WithDefined(true));
    const std::span<const ValueId> inputs = evaluator_.Inputs(value);
    if (depth > 0 && !inputs.empty() && known.bits != 0) {
      LearnInputs(ir_.body().inst(value.inst()), inputs, known, depth - 1);
    }
  }

 private:
  void Add(ValueId value, const KnownValue& known) {
    const auto fact = std::ranges::find(facts_, value, &Fact::value);
    if (fact == facts_.end()) {
      facts_.push_back({value, known});
    } else {
      fact->known = Intersect(fact->known, known);
    }
  }

  KnownValue Constant(ValueId value) const { return evaluator_.Evaluate(value, {}, 0); }

  // Nothing is learnt through a freeze, whose operand may have been poison.
  void LearnInputs(const Inst& inst, std::span<const ValueId> inputs, const KnownValue& known,
                   int depth) {
    switch (inst.opcode) {
      case Opcode::kLoad:
        return Learn(inputs[0], known, depth);
      case Opcode::kTrunc:
      case Opcode::kZExt:
      case Opcode::kSExt:
        return Learn(inputs[0], BeforeCast(inst, inputs[0], known), depth);
      case Opcode::kAdd:
      case Opcode::kXor: {
        const Opcode inverse = inst.opcode == Opcode::kAdd ? Opcode::kSub : Opcode::kXor;
        return Learn(inputs[0], FoldBinary(inverse, known, Constant(inputs[1])), depth);
      }
      case Opcode::kAnd:
      case Opcode::kOr:
        if (known.bits == 1 && (known.low != 0) == (inst.opcode == Opcode::kAnd)) {
          for (ValueId input : inputs) Learn(input, known, depth);
        }
        return;
      case Opcode::kSelect:
        for (const bool arm : {true, false}) {
          const KnownValue other = Constant(inputs[arm ? 2 : 1]);
          if (!other.is_number() || known.Contains(other.low)) continue;
          Learn(inputs[0], KnownValue::Certainly(arm), depth);
          return Learn(inputs[arm ? 1 : 2], known, depth);
        }
        return;
      case Opcode::kICmp:
      case Opcode::kFCmp: {
        const Predicate holds = known.low != 0 ? inst.predicate() : Inverse(inst.predicate());
        LearnRelation(holds, inputs[0], inputs[1], depth);
        return LearnRelation(Swapped(holds), inputs[1], inputs[0], depth);
      }
      default:
        return;
    }
  }

  KnownValue BeforeCast(const Inst& cast, ValueId operand, const KnownValue& result) const {
    const uint32_t bits = evaluator_.BitsOf(ir_.TypeOf(operand));
    if (bits == 0) return {};
    if (cast.opcode != Opcode::kTrunc) {
      const KnownValue possible = FoldCast(cast.opcode, KnownValue::Any(bits), result.bits);
      return FoldCast(Opcode::kTrunc, Intersect(result, possible), bits);
    }
    if (cast.flags == 0) return {};
    return FoldCast(cast.has_flag(kNoUnsignedWrap) ? Opcode::kZExt : Opcode::kSExt, result, bits);
  }

  void LearnRelation(Predicate holds, ValueId left, ValueId right, int depth) {
    SettleCompares(holds, left, right);
    if (!IsIntegerPredicate(holds) || !evaluator_.MayCompare(holds, left)) return;
    if (const ValueId lesser = LesserSummand(holds, left)) SettleCompares(holds, lesser, right);
    const KnownValue bound = Constant(right);
    if (bound.is_number()) Learn(left, Satisfying(holds, bound).value_or(KnownValue()), depth);
  }

  // If `holds` bounds a sum from above, the operand that it bounds too; else none.
  ValueId LesserSummand(Predicate holds, ValueId sum) const {
    if (!sum.is_inst() || ir_.body().opcode(sum.inst()) != Opcode::kAdd) return {};
    const Inst& inst = ir_.body().inst(sum.inst());
    const KnownValue step = Constant(ir_.body().operand(sum.inst(), 1));
    const bool bounded = holds == Predicate::kUlt || holds == Predicate::kUle
                             ? inst.has_flag(kNoUnsignedWrap)
                             : (holds == Predicate::kSlt || holds == Predicate::kSle) &&
                                   inst.has_flag(kNoSignedWrap) && step.is_number() &&
                                   SignExtend(step.low, step.bits) >= 0;
    return bounded ? ir_.body().operand(sum.inst(), 0) : ValueId();
  }

  void SettleCompares(Predicate holds, ValueId left, ValueId right) {
    for (InstId compare : compares_) {
      if (!std::ranges::equal(ir_.body().operands(compare), std::array{left, right})) continue;
      const Inst& inst = ir_.body().inst(compare);
      if (const std::optional<bool> truth = Implied(holds, inst.predicate())) {
        Add(compare, KnownValue::Certainly(*truth).WithDefined(inst.flags == 0));
      }
    }
  }

  const Evaluator& evaluator_;
  const IrView& ir_;
  std::span<const InstId> compares_;
  std::vector<Fact>& facts_;
};

void Evaluator::Learn(EdgeId edge, std::span<const InstId> compares,
                      std::vector<Fact>& facts) const {
  const Body& body = ir_.body();
  const BlockId block = body.edge(edge).from;
  const ValueId condition = BranchCondition(body, block);
  const InstId terminator = body.terminator(block);
  if (!condition || body.opcode(terminator) == Opcode::kIndirectBr) return;
  const size_t position = PositionOf(body, edge);
  KnownValue known;
  if (body.opcode(terminator) == Opcode::kBr) {
    known = KnownValue::Certainly(position == 0);
  } else if (position != 0) {
    known = EvaluateConstant(body.operand(terminator, position));
  } else if (body.out_edges(block).size() == 2) {
    const KnownValue only_case = EvaluateConstant(body.operand(terminator, 1));
    if (only_case.is_number()) known = *Satisfying(Predicate::kNe, only_case);
  }
  Learner(*this, compares, facts).Learn(condition, known, kDepth);
}

}  // namespace cfgkit::internal
