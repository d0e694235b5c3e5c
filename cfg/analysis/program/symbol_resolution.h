// Which definition each name of a program stands for. program_calls.h has the rules.

#ifndef CFG_ANALYSIS_PROGRAM_SYMBOL_RESOLUTION_H_
#define CFG_ANALYSIS_PROGRAM_SYMBOL_RESOLUTION_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/analysis/module_outline.h"
#include "cfg/ir/ids.h"

namespace cfgkit::internal {

struct SymbolPlace {
  bool operator==(const SymbolPlace&) const = default;

  uint32_t module = 0;
  GlobalId global = {};
};

class SymbolResolution {
 public:
  explicit SymbolResolution(std::span<const ModuleOutline> modules);

  // What a use of the symbol means: a definition, or else the name's first declaration.
  SymbolPlace Bind(SymbolPlace use) const;
  // What other modules get for its name.
  SymbolPlace Chosen(SymbolPlace symbol) const;
  // Whether it is defined, other than in a comdat that was dropped.
  bool IsCandidate(SymbolPlace symbol) const;
  // Whether a linker would refuse it as a second strong definition.
  bool Clashes(SymbolPlace symbol) const;

 private:
  using NameId = Id<struct LinkNameTag>;

  struct Unit {
    bool is_taken = false;
    IdMap<GlobalId, NameId> names = {};  // None for a local.
    IdMap<ComdatId, bool> dropped = {};
  };

  const ModuleOutline::Symbol& at(SymbolPlace place) const {
    return modules_[place.module].symbol(place.global);
  }
  NameId NameOf(SymbolPlace place) const { return units_[place.module].names[place.global]; }
  bool IsStrong(SymbolPlace symbol) const;
  int RankOf(SymbolPlace symbol) const;

  void NumberNames();
  void TakeMembers();
  void ChooseComdats();

  std::span<const ModuleOutline> modules_;
  std::vector<Unit> units_;
  IdMap<NameId, SymbolPlace> chosen_;
};

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_PROGRAM_SYMBOL_RESOLUTION_H_
