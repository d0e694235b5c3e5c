"""A file that defines CcInfo cannot also see Bazel's, so this one passes it on."""

BUILT_IN_CC_INFO = CcInfo
