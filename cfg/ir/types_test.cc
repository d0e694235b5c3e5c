#include "cfg/ir/types.h"

#include <vector>

#include "cfg/support/parallel.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

TEST(TypeTableTest, EqualTypesHaveOneId) {
  TypeTable types;
  const TypeId fields[] = {kInt32Type, types.Pointer(TypeId())};
  EXPECT_EQ(types.Integer(32), kInt32Type);
  EXPECT_EQ(types.Struct(fields), types.Struct(std::vector(fields, fields + 2)));
  EXPECT_NE(types.Struct(fields), types.Struct(fields, /*packed=*/true));
  EXPECT_NE(types.Vector(kInt8Type, 4), types.Vector(kInt8Type, 4, /*scalable=*/true));
  EXPECT_NE(types.AddIdentifiedStruct(), types.AddIdentifiedStruct());
}

TEST(TypeTableTest, ThreadsAgreeWhileTheTableGrows) {
  constexpr size_t kLengths = 2000;
  const TypeTable types;
  std::vector<TypeId> made(4 * kLengths);
  const absl::Status status = RunInParallel(made.size(), 4, [&](WorkQueue& queue) {
    queue.Drain([&](size_t job) {
      made[job] = types.Array(kInt8Type, job / 4);
      return types[made[job]].length == job / 4 ? absl::OkStatus() : absl::DataLossError("length");
    });
  });
  ASSERT_TRUE(status.ok());
  for (size_t job = 0; job < made.size(); ++job) EXPECT_EQ(made[job], made[job / 4 * 4]);
}

}  // namespace
}  // namespace cfgkit
