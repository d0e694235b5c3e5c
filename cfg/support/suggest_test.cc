#include "cfg/support/suggest.h"

#include <string_view>

#include "gtest/gtest.h"

namespace cfgkit::internal {
namespace {

constexpr std::string_view kChoices[] = {"dump", "opt", "verify", "view", "_ZN6parser9tokenizeEv"};

TEST(DidYouMeanTest, PicksTheNearest) {
  EXPECT_EQ(DidYouMean("dmup", kChoices), "; did you mean 'dump'?");
  EXPECT_EQ(DidYouMean("otp", kChoices), "; did you mean 'opt'?");
  EXPECT_EQ(DidYouMean("verfy", kChoices), "; did you mean 'verify'?");
}

TEST(DidYouMeanTest, FindsAWordInAMangledName) {
  EXPECT_EQ(DidYouMean("tokenize", kChoices), "; did you mean '_ZN6parser9tokenizeEv'?");
}

TEST(DidYouMeanTest, IsSilentWhenNothingIsClose) {
  EXPECT_EQ(DidYouMean("link", kChoices), "");
  EXPECT_EQ(DidYouMean("", kChoices), "");
}

}  // namespace
}  // namespace cfgkit::internal
