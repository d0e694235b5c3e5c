// What assembly calls each argument, block, instruction and global: a unique name, or a number.

#ifndef CFG_IR_LOCAL_NAMES_H_
#define CFG_IR_LOCAL_NAMES_H_

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct Name {
  // Unescaped, and without a sigil: `for.body` or `7`.
  std::string Plain() const;
  // As assembly spells it after `sigil`, in quotes if need be: `%for.body`, `@"a b"`, `%7`.
  std::string Spell(std::string_view sigil) const;

  std::string_view text = {};  // Empty if it goes by its number.
  uint32_t number = 0;
};

namespace internal {

// The order in which assembly lists globals, and numbers those without a name.
inline constexpr GlobalKind kGlobalKindsInAssemblyOrder[] = {
    GlobalKind::kVariable, GlobalKind::kAlias, GlobalKind::kIFunc, GlobalKind::kFunction};

// Whether assembly must put this name in quotes.
bool NeedsQuotes(std::string_view name);

// Writes `text` as it stands between quotes, which takes up to `kMostEscapedBytes` for each byte.
// Returns the end of what it wrote.
inline constexpr size_t kMostEscapedBytes = 3;
char* WriteEscaped(std::string_view text, char* out);

// Tells equal names apart: the first keeps its text, and the others get a suffix such as `.1`.
class NameDeduplicator {
 public:
  // Empty names stay empty. The new texts last until the next call.
  void Run(std::span<Name> names);

 private:
  // Returns the slot of `table_` that has `text`, or the empty one where it belongs.
  uint32_t& SlotOf(std::string_view text, std::span<const Name> names);

  std::vector<uint32_t> table_;
  std::deque<std::string> new_texts_;
};

}  // namespace internal

// The names of one body. They last until it changes. Reuse one object from body to body.
class LocalNames {
 public:
  LocalNames() = default;
  LocalNames(const Module& module, const Body& body) { Compute(module, body); }

  void Compute(const Module& module, const Body& body);

  // The block must be in the layout. The instruction must be in a block, and have a result.
  const Name& argument(uint32_t position) const { return names_[position + 1]; }
  const Name& operator[](BlockId block) const { return names_[block_slots_[block]]; }
  const Name& operator[](InstId inst) const { return names_[inst_slots_[inst]]; }

 private:
  std::vector<Name> names_;  // One for all that have none, and then the others in order.
  IdMap<BlockId, uint32_t> block_slots_;
  IdMap<InstId, uint32_t> inst_slots_;
  internal::NameDeduplicator deduplicator_;
};

// The names of a module's globals. They last until one is added or renamed.
class GlobalNames {
 public:
  explicit GlobalNames(const Module& module);

  const Name& operator[](GlobalId global) const { return names_[global]; }

 private:
  IdMap<GlobalId, Name> names_;
};

}  // namespace cfgkit

#endif  // CFG_IR_LOCAL_NAMES_H_
