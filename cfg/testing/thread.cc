#include "cfg/testing/thread.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/inst_views.h"

namespace cfgkit::testing {
namespace {

constexpr size_t kDeepestCall = 10000;
constexpr uint64_t kLargestAlloca = 1 << 24;
constexpr std::string_view kBadAccess = "an access outside any live object";

// Odd, so that a frozen i1 is true, and unlike the small numbers that tests compare with.
constexpr uint64_t kFrozenBits = 0x5DEECE66D5DEECE7;

Value CutTo(const Type& type, Value value) {
  if (type.is_integer() && type.bits <= 64) value.bits = Truncate(value.bits, type.bits);
  return value;
}

Value Freeze(const TypeTable& types, TypeId type, Value value) {
  for (size_t index = 0; index < value.members.size(); ++index) {
    value.members[index] = Freeze(types, types.MemberOf(type, index), value.members[index]);
  }
  return value.poison ? CutTo(types[type], {kFrozenBits}) : value;
}

Value& Member(const Body& body, InstId inst, Value& aggregate) {
  Value* member = &aggregate;
  for (uint32_t position = 0; position < body.immediate_count(inst); ++position) {
    member = &member->members[body.immediate(inst, position)];
  }
  return *member;
}

std::optional<Opcode> OperatorOf(RmwOperation operation) {
  switch (operation) {
    case RmwOperation::kAdd:
      return Opcode::kAdd;
    case RmwOperation::kSub:
      return Opcode::kSub;
    case RmwOperation::kAnd:
      return Opcode::kAnd;
    case RmwOperation::kOr:
      return Opcode::kOr;
    case RmwOperation::kXor:
      return Opcode::kXor;
    default:
      return std::nullopt;
  }
}

// The alloca that a lifetime marker names, through casts; else none.
InstId MarkedSlot(const Body& body, InstId marker) {
  InstId inst = CallView(body, marker).arguments().back().inst();
  while (inst && body.opcode(inst) == Opcode::kBitCast) inst = body.operand(inst, 0).inst();
  return inst && body.opcode(inst) == Opcode::kAlloca ? inst : InstId();
}

bool StartsDead(const IrView& ir, InstId slot) {
  return std::ranges::any_of(ir.body().blocks(), [&](BlockId block) {
    return std::ranges::any_of(ir.body().insts(block), [&](InstId inst) {
      return ir.IntrinsicOf(inst).id == Intrinsic::kLifetimeStart &&
             MarkedSlot(ir.body(), inst) == slot;
    });
  });
}

}  // namespace

Thread::Thread(Machine& machine, GlobalId function, std::vector<Value> arguments, Host host)
    : machine_(machine), host_(std::move(host)) {
  Enter(function, std::move(arguments));
}

InstId Thread::next_inst() const {
  const Frame& frame = frames_.back();
  return frame.body->insts(frame.block)[frame.position];
}

void Thread::Step() {
  const IrView view = ir();
  const InstId inst = next_inst();
  if (view.IsDebug(inst)) return Finish(Value());
  std::vector<Value> values;
  for (ValueId operand : view.body().operands(inst)) {
    std::optional<Value> value = Read(operand);
    if (!value) return Stop(State::kUnsupported, "a constant that cannot be evaluated");
    values.push_back(*std::move(value));
  }
  const Opcode opcode = view.body().opcode(inst);
  if (IsCall(opcode)) return RunCall(values);
  if (IsTerminator(opcode)) return RunTerminator(values);
  RunOrdinary(values);
}

void Thread::Enter(GlobalId function, std::vector<Value> arguments) {
  const Body* body = machine_.module().body(function);
  frames_.push_back({body, kEntryBlock, 0, std::move(arguments),
                     IdMap<InstId, Value>(body->inst_count(), Value::Poison())});
}

void Thread::Leave() {
  for (const Value& address : frames_.back().allocations) machine_.Free(address);
  frames_.pop_back();
}

std::optional<Value> Thread::Read(ValueId id) const {
  if (id.is_inst()) return frames_.back().results[id.inst()];
  if (id.is_argument()) return frames_.back().arguments[id.index()];
  if (id.is_constant() || id.is_global()) return machine_.Constant(ir(), id);
  return Value();
}

void Thread::Stop(State state, std::string_view cause) {
  const IrView view = ir();
  const BlockId block = frames_.back().block;
  const std::string_view name = view.body().name(block);
  state_ = state;
  fault_ = std::string(cause) + " at " +
           std::string(InfoOf(view.body().opcode(next_inst())).spelling) + " in @" +
           std::string(view.function().name) + ", block " +
           (name.empty() ? "with id " + std::to_string(block.index()) : "%" + std::string(name));
}

void Thread::Finish(std::optional<Value> result, std::string_view otherwise) {
  if (!result) return Stop(State::kTrapped, otherwise);
  Frame& frame = frames_.back();
  const InstId inst = next_inst();
  SetResult(inst, *std::move(result));
  if (frame.body->opcode(inst) == Opcode::kInvoke) {
    return Jump(frame.body->out_edges(frame.block)[0]);
  }
  ++frame.position;
}

void Thread::SetResult(InstId inst, Value value) {
  Frame& frame = frames_.back();
  for (auto& [buffer, point] : frame.jump_points) {
    if (value != frame.results[inst]) point.changed.insert(inst);
  }
  frame.results[inst] = std::move(value);
}

void Thread::LongJump(const Value& buffer, const Value& result) {
  const auto has_point = [&](const Frame& frame) {
    return frame.jump_points.contains(buffer.bits);
  };
  if (std::ranges::none_of(frames_, has_point))
    return Stop(State::kTrapped, "a longjmp with no setjmp");
  while (!has_point(frames_.back())) Leave();
  Frame& frame = frames_.back();
  const JumpPoint& point = frame.jump_points.at(buffer.bits);
  for (InstId inst : point.changed) frame.results[inst] = Value::Poison();
  frame.block = point.block;
  frame.position = point.position;
  Finish(result);
}

void Thread::Jump(EdgeId edge) {
  Frame& frame = frames_.back();
  const BlockId target = frame.body->edge(edge).to;
  const std::span<const InstId> phis = frame.body->phis(target);
  std::vector<Value> inputs;
  for (InstId phi : phis) {
    std::optional<Value> input = Read(frame.body->phi_input(phi, edge));
    if (!input) return Stop(State::kUnsupported, "a phi input that cannot be evaluated");
    inputs.push_back(*std::move(input));
  }
  for (size_t index = 0; index < phis.size(); ++index) {
    SetResult(phis[index], std::move(inputs[index]));
  }
  frame.block = target;
  frame.position = static_cast<uint32_t>(phis.size());
}

void Thread::Unwind(const Value& exception) {
  exception_ = exception;
  while (!frames_.empty() && frames_.back().body->opcode(next_inst()) != Opcode::kInvoke) Leave();
  if (!frames_.empty()) return Jump(frames_.back().body->out_edges(frames_.back().block)[1]);
  state_ = State::kUnwound;
  result_ = exception;
}

void Thread::RunTerminator(std::span<const Value> values) {
  const Body& body = *frames_.back().body;
  const std::span<const EdgeId> edges = body.out_edges(frames_.back().block);
  const Opcode opcode = body.opcode(next_inst());
  if (!edges.empty() && !values.empty() && values[0].poison) {
    return Stop(State::kTrapped, "a branch on poison");
  }
  switch (opcode) {
    case Opcode::kRet:
      result_ = values.empty() ? Value() : values[0];
      Leave();
      if (!frames_.empty()) return Finish(result_);
      state_ = State::kReturned;
      return;
    case Opcode::kBr:
      return Jump(values.empty() || values[0].bits != 0 ? edges.front() : edges.back());
    case Opcode::kSwitch: {
      const auto match = std::find(values.begin() + 1, values.end(), values[0]);
      return Jump(edges[match == values.end() ? 0 : match - values.begin()]);
    }
    case Opcode::kIndirectBr:
      for (EdgeId edge : edges) {
        if (body.edge(edge).to == machine_.BlockAt(body, values[0])) return Jump(edge);
      }
      return Stop(State::kTrapped, "a jump to a block that is not listed");
    case Opcode::kResume:
      return Unwind(values[0].members.empty() ? values[0] : values[0].members.back());
    case Opcode::kUnreachable:
      return Stop(State::kTrapped, "unreachable code is reached");
    default:
      return Stop(State::kUnsupported, "an unknown terminator");
  }
}

void Thread::RunCall(std::span<const Value> values) {
  const IrView view = ir();
  const InstId inst = next_inst();
  const GlobalId callee = machine_.GlobalAt(values[0]);
  if (!callee || !view.module().global(callee).is_function()) {
    return Stop(State::kTrapped, "a call of what is not a function");
  }
  const Global& function = view.module().global(callee);
  const std::span<const Value> arguments =
      values.subspan(1, CallView(view.body(), inst).arguments().size());
  if (function.has_body) {
    if (frames_.size() == kDeepestCall) return Stop(State::kUnsupported, "calls nest too deeply");
    if (arguments.size() < view.types()[function.value_type].members.size()) {
      return Stop(State::kTrapped, "a call with too few arguments");
    }
    return Enter(callee, {arguments.begin(), arguments.end()});
  }
  if (RunIntrinsic(*function.intrinsic, arguments)) return;
  const Reply reply = host_(function.name, arguments);
  const TypeId type = view.body().inst(inst).type;
  switch (reply.kind) {
    case Reply::Kind::kReturn:
      return Finish(reply.value.members.empty()
                        ? machine_.Fill(type, CutTo(view.types()[type], reply.value))
                        : reply.value);
    case Reply::Kind::kUnwind:
      return Unwind(reply.value);
    case Reply::Kind::kLongJump:
      return LongJump(arguments[0], reply.value);
    case Reply::Kind::kWait:
      return;
    case Reply::Kind::kHalt:
      state_ = State::kHalted;
      return;
  }
}

bool Thread::RunIntrinsic(const IntrinsicInfo& row, std::span<const Value> arguments) {
  const bool copies = row.id == Intrinsic::kMemCopy || row.id == Intrinsic::kMemMove;
  if (copies || row.id == Intrinsic::kMemSet) {
    const TypeId bytes = machine_.module().types().Array(kInt8Type, arguments[2].bits);
    const std::optional<Value> contents =
        copies ? machine_.Load(bytes, arguments[1]) : machine_.Fill(bytes, arguments[1]);
    const bool done =
        arguments[2] == Value() || (contents && machine_.Store(bytes, arguments[0], *contents));
    Finish(done ? std::optional(Value()) : std::nullopt, kBadAccess);
  } else if (row.id == Intrinsic::kAssume) {
    Finish(arguments[0] == Value{1} ? std::optional(Value()) : std::nullopt, "a false assumption");
  } else if (row.id == Intrinsic::kExpect) {
    Finish(arguments[0]);
  } else if (row.id == Intrinsic::kScopeDeclaration || row.name == "llvm.sideeffect") {
    Finish(Value());
  } else if (row.Has(CallTrait::kLifetimeMarker)) {
    RunLifetimeMarker(row.id == Intrinsic::kLifetimeStart, arguments.back());
  } else if (row.Has(CallTrait::kReturnsTwice) && !arguments.empty()) {
    Frame& frame = frames_.back();
    frame.jump_points.insert_or_assign(arguments[0].bits, JumpPoint{frame.block, frame.position});
    Finish(Value());
  } else {
    return false;
  }
  return true;
}

// A back end must see which slot a marker is for, or else it takes it for each that it may be.
void Thread::RunLifetimeMarker(bool is_start, const Value& address) {
  const IrView view = ir();
  if (view.IsUndefOrPoison(CallView(view.body(), next_inst()).arguments().back()))
    return Finish(Value());
  if (!MarkedSlot(view.body(), next_inst()) || address.poison) {
    return Stop(State::kTrapped, "a lifetime marker that names no slot");
  }
  machine_.SetAlive(address, is_start);
  Finish(Value());
}

void Thread::RunAlloca(const Value& count) {
  const uint64_t size = machine_.SizeOf(AllocaView(ir().body(), next_inst()).allocated_type());
  if (count.poison || count.bits * size > kLargestAlloca) {
    return Stop(State::kTrapped, "an alloca of no sensible size");
  }
  const Value address =
      frames_.back().allocations.emplace_back(machine_.Allocate(count.bits * size));
  if (StartsDead(ir(), next_inst())) machine_.SetAlive(address, false);
  Finish(address);
}

void Thread::RunOrdinary(std::vector<Value>& values) {
  const IrView view = ir();
  const Body& body = view.body();
  const InstId id = next_inst();
  const Inst& inst = body.inst(id);
  switch (inst.opcode) {
    case Opcode::kAlloca:
      return RunAlloca(values[0]);
    case Opcode::kLoad: {
      const std::optional<Value> value = machine_.Load(inst.type, values[0]);
      // A volatile load sees the bits that are there, which is how an old dialect freezes.
      if (value && inst.has_flag(kVolatile)) return Finish(Freeze(view.types(), inst.type, *value));
      return Finish(value, kBadAccess);
    }
    case Opcode::kStore:
      if (!machine_.Store(view.TypeOf(AccessView(body, id).value()), values[0], values[1])) {
        return Stop(State::kTrapped, kBadAccess);
      }
      return Finish(Value());
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
      return RunAtomic(values);
    case Opcode::kFence:
      return Finish(Value());
    case Opcode::kFreeze:
      return Finish(Freeze(view.types(), inst.type, values[0]));
    case Opcode::kExtractValue:
      return Finish(Member(body, id, values[0]));
    case Opcode::kExtractElement:
      if (values[1].poison || values[1].bits >= values[0].members.size())
        return Finish(Value::Poison());
      return Finish(values[0].members[values[1].bits]);
    case Opcode::kInsertValue:
      Member(body, id, values[0]) = values[1];
      return Finish(values[0]);
    case Opcode::kLandingPad:
      return Finish(machine_.Fill(inst.type, CutTo(view.types()[kInt32Type], exception_)));
    default:
      break;
  }
  const bool is_gep = inst.opcode == Opcode::kGetElementPtr;
  std::optional<Value> result = machine_.Evaluate(
      view, inst, body.operands(id), values, is_gep ? GepView(body, id).source_type() : TypeId());
  if (!result && !IsDivision(inst.opcode)) return Stop(State::kUnsupported, "an unknown operation");
  Finish(std::move(result), "a division by zero, or one that overflows");
}

void Thread::RunAtomic(std::span<const Value> values) {
  const IrView view = ir();
  const Inst& inst = view.body().inst(next_inst());
  const TypeId type = view.TypeOf(AccessView(view.body(), next_inst()).value());
  const std::optional<Value> old = machine_.Load(type, values[0]);
  if (!old) return Stop(State::kTrapped, kBadAccess);
  if (inst.opcode == Opcode::kCmpXchg) {
    const bool equal = *old == values[1];
    if (equal) machine_.Store(type, values[0], values[2]);
    return Finish(Value{.members = {*old, {equal}}});
  }
  Value replacement = values[1];
  if (inst.rmw_operation() != RmwOperation::kXchg) {
    const std::optional<Opcode> opcode = OperatorOf(inst.rmw_operation());
    if (!opcode) return Stop(State::kUnsupported, "an unknown atomic operation");
    replacement = *Compute({.opcode = *opcode}, view.types()[type].bits, *old, values[1]);
  }
  machine_.Store(type, values[0], replacement);
  Finish(old);
}

}  // namespace cfgkit::testing
