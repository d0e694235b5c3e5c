package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "graph",
    hdrs = ["graph.h"],
    visibility = ["//visibility:public"],
)
