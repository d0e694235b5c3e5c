// Shapes that compilers emit, on which a careless algorithm takes more than linear time or space.

#ifndef BENCHMARKS_GROWTH_SHAPES_H_
#define BENCHMARKS_GROWTH_SHAPES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cfgkit::benchmarks {

struct GrowthShape {
  std::string_view name;
  // Assembly in which `$F` begins a function, and `$N` is the size. What stands between `$(` and
  // `$)` is repeated that often, with `$I` counting up from 0 and `$J` one more; after `$<` it
  // counts down.
  std::string_view pattern;
};

struct GrowthCase {
  const GrowthShape& shape;
  std::string_view work;  // A pipeline, or kFindRegions.
  bool is_kernel = false;
};

inline constexpr std::string_view kFindRegions = "regions";

std::span<const GrowthCase> GrowthCases();

// The assembly of a whole module.
std::string Expand(const GrowthCase& growth, uint32_t size);

}  // namespace cfgkit::benchmarks

#endif  // BENCHMARKS_GROWTH_SHAPES_H_
