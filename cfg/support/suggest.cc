#include "cfg/support/suggest.h"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cfgkit::internal {
namespace {

constexpr size_t kMaxEdits = 3;

// Levenshtein's distance.
size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::string DidYouMean(std::string_view typed, std::span<const std::string_view> choices) {
  const size_t allowed = std::min(kMaxEdits, (typed.size() + 1) / 2);
  std::string_view best;
  size_t best_cost = SIZE_MAX;
  for (const std::string_view choice : choices) {
    const size_t gap =
        std::max(choice.size(), typed.size()) - std::min(choice.size(), typed.size());
    size_t cost = gap <= allowed ? EditDistance(typed, choice) : gap;
    if (cost > allowed && choice.find(typed) == std::string_view::npos) cost = SIZE_MAX;
    if (cost < best_cost) {
      best = choice;
      best_cost = cost;
    }
  }
  return best.empty() || typed.empty() ? "" : "; did you mean '" + std::string(best) + "'?";
}

}  // namespace cfgkit::internal
