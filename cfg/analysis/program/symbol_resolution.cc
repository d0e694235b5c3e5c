#include "cfg/analysis/program/symbol_resolution.h"

#include <string_view>

#include "absl/container/flat_hash_map.h"

namespace cfgkit::internal {
namespace {

using NumbersByName = absl::flat_hash_map<std::string_view, uint32_t>;

bool IsInObjectFile(const ModuleOutline::Symbol& symbol) {
  return symbol.is_defined && symbol.linkage != Linkage::kAvailableExternally;
}

}  // namespace

SymbolResolution::SymbolResolution(std::span<const ModuleOutline> modules)
    : modules_(modules), units_(modules.size()) {
  NumberNames();
  TakeMembers();
  ChooseComdats();
  for (uint32_t module = 0; module < modules_.size(); ++module) {
    for (const GlobalId global : modules_[module].globals()) {
      const SymbolPlace symbol = {module, global};
      const NameId name = NameOf(symbol);
      if (!name) continue;
      if (!chosen_[name].global || RankOf(symbol) < RankOf(chosen_[name])) chosen_[name] = symbol;
    }
  }
}

void SymbolResolution::NumberNames() {
  NumbersByName numbers;
  for (uint32_t module = 0; module < modules_.size(); ++module) {
    units_[module].names.Assign(modules_[module].global_count());
    for (const GlobalId global : modules_[module].globals()) {
      const std::string_view name = at({module, global}).link_name;
      if (name.empty()) continue;
      units_[module].names[global] =
          NameId(numbers.try_emplace(name, numbers.size()).first->second);
    }
  }
  chosen_.Assign(numbers.size());
}

// As in LLD, an archive serves the modules before it as well as those after it.
void SymbolResolution::TakeMembers() {
  constexpr uint32_t kNoMember = UINT32_MAX;
  IdMap<NameId, uint32_t> suppliers(chosen_.size(), kNoMember);
  std::vector<uint32_t> taken;
  const auto take = [&](uint32_t module) {
    units_[module].is_taken = true;
    taken.push_back(module);
    for (const GlobalId global : modules_[module].globals()) {
      const NameId name = NameOf({module, global});
      if (name && IsInObjectFile(at({module, global}))) suppliers[name] = kNoMember;
    }
  };
  for (uint32_t module = modules_.size(); module-- > 0;) {
    if (!modules_[module].is_archive_member()) continue;
    for (const GlobalId global : modules_[module].globals()) {
      const NameId name = NameOf({module, global});
      if (name && IsInObjectFile(at({module, global}))) suppliers[name] = module;
    }
  }
  for (uint32_t module = 0; module < modules_.size(); ++module) {
    if (!modules_[module].is_archive_member()) take(module);
  }
  for (size_t next = 0; next < taken.size();) {
    const uint32_t module = taken[next++];
    for (const GlobalId global : modules_[module].globals()) {
      const NameId name = NameOf({module, global});
      if (!name || at({module, global}).linkage == Linkage::kExternWeak) continue;
      if (suppliers[name] != kNoMember) take(suppliers[name]);
    }
  }
}

void SymbolResolution::ChooseComdats() {
  NumbersByName owners;
  for (const bool is_taken : {true, false}) {
    for (uint32_t module = 0; module < modules_.size(); ++module) {
      if (units_[module].is_taken != is_taken) continue;
      const std::span<const std::string_view> names = modules_[module].comdat_names();
      units_[module].dropped.Assign(names.size());
      for (const GlobalId global : modules_[module].globals()) {
        const ComdatId comdat = at({module, global}).comdat;
        if (!comdat || !at({module, global}).is_defined) continue;
        units_[module].dropped[comdat] =
            owners.try_emplace(names[comdat.index()], module).first->second != module;
      }
    }
  }
}

bool SymbolResolution::IsCandidate(SymbolPlace symbol) const {
  const GlobalId aliasee = at(symbol).aliasee;
  const ComdatId comdat = at(aliasee ? SymbolPlace{symbol.module, aliasee} : symbol).comdat;
  return at(symbol).is_defined && !(comdat && units_[symbol.module].dropped[comdat]);
}

bool SymbolResolution::IsStrong(SymbolPlace symbol) const {
  return at(symbol).linkage == Linkage::kExternal && IsCandidate(symbol);
}

// The lowest wins.
int SymbolResolution::RankOf(SymbolPlace symbol) const {
  if (!IsCandidate(symbol)) return 5;
  if (!IsInObjectFile(at(symbol))) return 4;
  return (units_[symbol.module].is_taken ? 0 : 2) + (IsStrong(symbol) ? 0 : 1);
}

SymbolPlace SymbolResolution::Chosen(SymbolPlace symbol) const {
  return NameOf(symbol) ? chosen_[NameOf(symbol)] : symbol;
}

SymbolPlace SymbolResolution::Bind(SymbolPlace use) const {
  return IsStrong(use) ? use : Chosen(use);
}

bool SymbolResolution::Clashes(SymbolPlace symbol) const {
  return IsStrong(symbol) && units_[symbol.module].is_taken && Chosen(symbol) != symbol;
}

}  // namespace cfgkit::internal
