package(default_visibility = ["//:__subpackages__"])

filegroup(
    name = "containers",
    srcs = glob(["containers/*"]),
)
