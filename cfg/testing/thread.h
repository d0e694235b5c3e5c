// One thread of the test interpreter. It runs an instruction at a time, so that a test can
// interleave several.

#ifndef CFG_TESTING_THREAD_H_
#define CFG_TESTING_THREAD_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/testing/machine.h"
#include "cfg/testing/value.h"

namespace cfgkit::testing {

// What a call of a declared function does.
struct Reply {
  enum class Kind : uint8_t {
    kReturn,
    kUnwind,  // A landingpad yields `value` in each of its members.
    kWait,    // The next step makes the call again.
    kHalt,
    kLongJump,  // The setjmp whose buffer is the first argument returns `value`.
  };

  Kind kind = Kind::kReturn;
  Value value = {};  // Cut to the width of the result.
};

// Plays every declared function but setjmp, and the intrinsics that the interpreter knows.
using Host = std::function<Reply(std::string_view callee, std::span<const Value> arguments)>;

class Thread {
 public:
  enum class State : uint8_t {
    kRunning,
    kReturned,
    kUnwound,
    kHalted,
    kTrapped,      // Undefined behaviour, such as a branch on poison.
    kUnsupported,  // The interpreter lacks the instruction.
  };

  // Where a setjmp returns again. As after register allocation, a result that has changed since is
  // then poison.
  struct JumpPoint {
    BlockId block;
    uint32_t position;
    std::set<InstId> changed = {};
  };

  struct Frame {
    const Body* body;
    BlockId block;
    uint32_t position;  // Of the next instruction. Phis run as part of the jump to their block.
    std::vector<Value> arguments;
    IdMap<InstId, Value> results;
    std::vector<Value> allocations = {};
    std::map<uint64_t, JumpPoint> jump_points = {};  // By the address of the buffer.
  };

  Thread(Machine& machine, GlobalId function, std::vector<Value> arguments, Host host);

  // Runs the next instruction. The state must be kRunning.
  void Step();

  State state() const { return state_; }
  const Value& result() const { return result_; }
  // Why and where it trapped.
  const std::string& fault() const { return fault_; }

  // While it runs: the calls in progress, innermost last.
  std::span<const Frame> frames() const { return frames_; }
  IrView ir() const { return {machine_.module(), *frames_.back().body}; }
  InstId next_inst() const;
  // Nothing for a constant that cannot be evaluated.
  std::optional<Value> Read(ValueId id) const;

 private:
  void Enter(GlobalId function, std::vector<Value> arguments);
  void Leave();
  void Stop(State state, std::string_view cause);
  // Ends the current instruction with this result, or traps if there is none.
  void Finish(std::optional<Value> result, std::string_view otherwise = {});
  void Jump(EdgeId edge);
  void Unwind(const Value& exception);
  void SetResult(InstId inst, Value value);
  void LongJump(const Value& buffer, const Value& result);

  void RunTerminator(std::span<const Value> values);
  void RunCall(std::span<const Value> values);
  bool RunIntrinsic(const IntrinsicInfo& row, std::span<const Value> arguments);
  void RunLifetimeMarker(bool is_start, const Value& address);
  void RunAlloca(const Value& count);
  void RunOrdinary(std::vector<Value>& values);
  void RunAtomic(std::span<const Value> values);

  Machine& machine_;
  Host host_;
  std::vector<Frame> frames_;
  State state_ = State::kRunning;
  Value result_;
  Value exception_;
  std::string fault_;
};

}  // namespace cfgkit::testing

#endif  // CFG_TESTING_THREAD_H_
