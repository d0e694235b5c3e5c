#!/bin/bash
# Makes the bitcode in this folder from kernels.c. Needs clang-13 to clang-23 on the PATH: Debian 12
# has 13 to 16, 19 and 22, and conda-forge has the others.
set -euo pipefail
cd "$(dirname "$0")"
host=$(mktemp)
trap 'rm "$host"' EXIT

compile() {
  local version=$1 triple=$2 output=$3 device=-fopenmp-is-target-device
  shift 3
  ((version >= 17)) || device=-fopenmp-is-device
  local clang=("clang-$version" -cc1 -fopenmp -emit-llvm-bc -discard-value-names -Qn kernels.c)
  "${clang[@]}" -triple x86_64-linux-gnu -fopenmp-targets="$triple" -o "$host"
  "${clang[@]}" -triple "$triple" $device -fopenmp-host-ir-file-path "$host" -o "$output" "$@"
}

for version in {13..23}; do
  compile "$version" nvptx64-nvidia-cuda "nvptx_$version.bc"
  compile "$version" amdgcn-amd-amdhsa "amdgcn_$version.bc"
done
compile 22 nvptx64-nvidia-cuda debug_22.bc -debug-info-kind=limited -fdebug-compilation-dir=.
compile 22 nvptx64-nvidia-cuda optimised_22.bc -O2
compile 14 nvptx64-nvidia-cuda own_loop_14.bc -O2 -mllvm -openmp-opt-disable-spmdization
