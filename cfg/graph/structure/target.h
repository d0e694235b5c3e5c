// What a consumer of structured control flow can express.

#ifndef CFG_GRAPH_STRUCTURE_TARGET_H_
#define CFG_GRAPH_STRUCTURE_TARGET_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace cfgkit {

// Each level can express all that those before it can.
enum class Jumps : uint8_t {
  // No scope and no `continue`. A loop's only `break` is in the branch that ends its body.
  kTailExit,
  // No scope. `break` and `continue` name the innermost loop.
  kLoop,
  // `break` names the innermost loop, scope or switch, and `continue` the innermost loop.
  kInnermost,
  // `break` and `continue` name any enclosing construct.
  kAny,
};

// Any combination is allowed. Where a target lacks the jump that an edge needs, a selector stands
// in for it.
struct Capabilities {
  Jumps jumps = Jumps::kTailExit;
  // Whether the function can be left from anywhere, and not only at its end.
  bool early_return = false;
  // Whether a loop may have a continuing part. Used with Jumps::kLoop and Jumps::kInnermost.
  bool continuing = false;
  // With Jumps::kAny: whether no jump may cross a loop, and all that leave one must lead to one
  // place, with no code on the way.
  bool single_exit_loops = false;
  // Whether a test may have more than two arms, and so be a switch.
  bool selector_switch = false;

  constexpr bool HasSingleExitLoops() const {
    return jumps == Jumps::kTailExit || (jumps == Jumps::kAny && single_exit_loops);
  }
  bool operator==(const Capabilities&) const = default;
};

// WebAssembly, JavaScript, Java, Rust.
inline constexpr Capabilities kWasmTarget = {.jumps = Jumps::kAny, .early_return = true};
// SPIR-V, WGSL.
inline constexpr Capabilities kShaderTarget = {
    .jumps = Jumps::kInnermost, .early_return = true, .continuing = true};
// IF / ELSE / ENDIF / LOOP / BREAK / CONTINUE machines.
inline constexpr Capabilities kR600Target = {.jumps = Jumps::kLoop, .early_return = true};
// Execution-mask back ends, MLIR's `scf`: one entry and one exit everywhere.
inline constexpr Capabilities kSimtTarget = {.jumps = Jumps::kTailExit};

struct NamedTarget {
  std::string_view name;
  Capabilities capabilities;
};

inline constexpr std::array<NamedTarget, 4> kTargets = {{
    {"wasm", kWasmTarget},
    {"shader", kShaderTarget},
    {"r600", kR600Target},
    {"simt", kSimtTarget},
}};

constexpr std::optional<Capabilities> FindTarget(std::string_view name) {
  for (const NamedTarget& target : kTargets) {
    if (target.name == name) return target.capabilities;
  }
  return std::nullopt;
}

}  // namespace cfgkit

#endif  // CFG_GRAPH_STRUCTURE_TARGET_H_
