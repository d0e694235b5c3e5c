#include "cfg/ir/verify/profiles.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cfgkit::verify {
namespace {

Fault CheckUnknownProfile(Operand node) {
  return Require(node.size() == 2 && !node[1].string().empty(),
                 "\"unknown\" is not followed by the name of a pass");
}

bool TakesWeights(Opcode opcode) {
  return IsCall(opcode) || opcode == Opcode::kBr || opcode == Opcode::kSwitch ||
         opcode == Opcode::kIndirectBr || opcode == Opcode::kSelect;
}

Fault CheckWeights(const Context& context, Opcode opcode, size_t successors, Operand node) {
  const uint32_t first = node[1].is_string() ? 2 : 1;  // After "expected".
  if (!node.All(&Operand::is_integer, first)) return "a weight is not an integer";
  const size_t count = node.size() - first;
  const size_t wanted = IsTerminator(opcode) ? successors : opcode == Opcode::kSelect ? 2 : 1;
  return Require(
      count == wanted || (opcode == Opcode::kInvoke && count == 1) || context.is_bitcode(),
      "it does not have one weight for each way that control can go");
}

// The kind, the total, and pairs of a value and its count.
Fault CheckValueProfile(Opcode opcode, Operand node) {
  constexpr uint64_t kVirtualTable = 2;  // The last kind; the others are on calls.
  const uint64_t kind = node[1].integer().value_or(UINT64_MAX);
  if (node.size() < 5 || node.size() % 2 == 0 || kind > kVirtualTable)
    return "its value profile is malformed";
  return Require(kind == kVirtualTable || IsCall(opcode),
                 "a profile of callees or sizes is not on a call");
}

}  // namespace

Fault CheckInstProfile(const Context& context, const IrView& ir, BlockId block, InstId inst,
                       Operand node) {
  if (!node[0].is_string() || node.size() < 2) return "it is not a name and some values";
  const std::string_view name = node[0].string();
  const Opcode opcode = ir.body().opcode(inst);
  if (name == "branch_weights" || name == "unknown") {
    if (!TakesWeights(opcode))
      return Require(context.is_bitcode(), "this instruction takes no weights");
    return name == "unknown"
               ? CheckUnknownProfile(node)
               : CheckWeights(context, opcode, ir.body().out_edges(block).size(), node);
  }
  if (!context.Since(21)) return {};
  return name == "VP" ? CheckValueProfile(opcode, node) : "it is of no known kind";
}

Fault CheckFunctionProfile(Operand node) {
  const std::string_view name = node[0].string();
  if (name == "unknown") return CheckUnknownProfile(node);
  return Require((name == "function_entry_count" || name == "synthetic_function_entry_count") &&
                     node[1].value(),
                 "it is not an entry count");
}

Fault CheckCallStack(Operand node) {
  return Require(node.size() != 0 && node.All(&Operand::is_integer),
                 "a call stack is not a list of integers");
}

// Each operand is a call stack, then strings, then pairs of integers.
Fault CheckAllocationProfile(Operand node) {
  if (node.size() == 0) return "it is empty";
  const auto is_pair = [](Operand pair) {
    return pair.size() == 2 && pair.All(&Operand::is_integer);
  };
  for (uint32_t index = 0; index < node.size(); ++index) {
    const Operand entry = node[index];
    if (const Fault fault = CheckCallStack(entry[0])) return fault;
    uint32_t next = 1;
    while (entry[next].is_string()) ++next;
    if (next == 1 || !entry.All(is_pair, next))
      return "a call stack is not followed by strings and then pairs of integers";
  }
  return {};
}

}  // namespace cfgkit::verify
