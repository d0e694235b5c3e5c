#include "cfg/support/slab.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "gtest/gtest.h"

namespace cfgkit::internal {
namespace {

// Enough of them to be cut from no chunk, then small ones, and then huge pages.
TEST(SlabTest, SlabsOutliveTheirPoolAndEachOther) {
  constexpr size_t kCount = 8000;
  const auto size_of = [](size_t index) { return index % 1000 == 999 ? 200000 : index % 1500; };
  std::vector<Slab> slabs;
  {
    SlabPool pool;
    for (size_t index = 0; index < kCount; ++index) {
      slabs.push_back(pool.Allocate(size_of(index)));
      std::fill_n(slabs.back().data(), size_of(index), static_cast<std::byte>(index));
      if (index % 3 == 1) slabs[index - 1] = {};
    }
  }
  for (size_t index = 1; index < kCount; index += 3) {
    const std::byte* data = slabs[index].data();
    ASSERT_GE(slabs[index].heap_bytes(), size_of(index));
    ASSERT_TRUE(std::all_of(data, data + size_of(index),
                            [&](std::byte each) { return each == static_cast<std::byte>(index); }));
  }
}

}  // namespace
}  // namespace cfgkit::internal
