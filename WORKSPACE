workspace(name = "cfgkit")

load("//tools/build:deps.bzl", "cfgkit_deps", "cfgkit_dev_deps", "offline_stand_ins")

offline_stand_ins()

cfgkit_deps()

cfgkit_dev_deps()
