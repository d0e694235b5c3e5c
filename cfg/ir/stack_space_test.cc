#include "cfg/ir/stack_space.h"

#include <cstdint>
#include <string_view>

#include "gtest/gtest.h"

namespace cfgkit::internal {
namespace {

TEST(StackSpaceTest, IsTheLayoutsUnlessAnAmdGpuCanHaveItsOwn) {
  constexpr struct {
    std::string_view triple;
    std::string_view layout;
    int release;
    uint32_t space;
  } kCases[] = {
      {"amdgcn-amd-amdhsa", "e-A5", 7, 5},  {"amdgcn-amd-amdhsa", "e-A5", 22, 5},
      {"amdgcn-amd-amdhsa", "", 7, 0},      {"amdgcn-amd-amdhsa", "", 14, 0},
      {"amdgcn-amd-amdhsa", "", 15, 5},     {"amdgcn-amd-amdhsa", "", 22, 5},
      {"amdgcn-amd-amdhsa", "e-A3", 14, 3}, {"amdgcn-amd-amdhsa", "e-A3", 22, 5},
      {"amdgpu9.00-amd-amdhsa", "", 23, 5}, {"r600-unknown-unknown", "", 22, 5},
      {"nvptx64-nvidia-cuda", "", 22, 0},   {"x86_64-linux-gnu", "e-A3", 22, 3},
      {"amdgcn-amd-amdhsa", "?", 22, 5},    {"x86_64-linux-gnu", "?", 22, 0},
  };
  for (const auto& [triple, text, release, space] : kCases) {
    Module module(Dialect::Of(Llvm(release)));
    module.header().data_layout = text;
    const absl::StatusOr<DataLayout> layout = DataLayout::Of(module);
    EXPECT_EQ(StackAddressSpace(GpuTargetOfTriple(triple), Llvm(release),
                                layout.ok() ? &*layout : nullptr),
              space)
        << triple << " with \"" << text << "\" in LLVM " << release;
  }
}

}  // namespace
}  // namespace cfgkit::internal
