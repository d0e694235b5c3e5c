load("//tools/build:library.bzl", "cfgkit_library")

package(default_visibility = ["//bitcode:__subpackages__"])

cfgkit_library(name = "lto")
