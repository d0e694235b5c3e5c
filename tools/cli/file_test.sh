#!/bin/bash
# Runs the cases in testdata/cases. A case is one .ll file:
#
#   ; What it shows.
#   ; RUN: cfgtool opt %s --passes=mem2reg -S
#   define ...
#
#   ; OUTPUT:
#   ;> what the RUN lines print, on standard output and standard error
#
# %s is the file. A RUN line is a shell command, and must succeed unless the file's name starts with
# "fail_". `opt` and `structurize` always get --verify-each.
#
# To write the OUTPUT of every case, or of those under some paths:
#   bazel run //tools/cli:file_test -- --update [PATH...]
set -euo pipefail
export LC_ALL=C

CFGTOOL=$PWD/tools/cfgtool
readonly MARKER='; OUTPUT:'

cfgtool() {
  case ${1:-} in
    opt | structurize) "$CFGTOOL" "$@" --verify-each ;;
    *) "$CFGTOOL" "$@" ;;
  esac
}
export CFGTOOL
export -f cfgtool

# Prints what the commands of a case print. Fails if one of them ends otherwise than it should.
run_commands() {
  local name=${1##*/} commands command status
  mapfile -t commands < <(sed -n 's/^; RUN: //p' "$1")
  ((${#commands[@]} > 0)) || { echo "no RUN line" && return 1; }
  for command in "${commands[@]}"; do
    status=0
    (cd "${1%/*}" && bash -o pipefail -c "${command//%s/$name}" </dev/null 2>&1) || status=$?
    ((status == 0)) || echo "exit status $status"
    case $name:$status in
      fail_*:[12]) ;;
      fail_*) return 1 ;;
      *:0) ;;
      *) return 1 ;;
    esac
  done
}

# Prints the case as it should be.
expected_file() {
  printf '%s\n\n%s\n' "$(sed "/^$MARKER\$/,\$d" "$1")" "$MARKER"
  run_commands "$1" | sed 's/^/;> /; s/ $//'
}

update=false
if [[ ${1:-} == --update ]]; then
  update=true
  shift
  cd "$BUILD_WORKSPACE_DIRECTORY"
fi

mapfile -t cases < <(find -L "${@:-testdata/cases}" -name '*.ll' | sort)
failed=0
for case in "${cases[@]}"; do
  if ! expected=$(expected_file "$case"); then
    printf '%s: a command ended otherwise than it should:\n%s\n' "$case" "${expected#*"$MARKER"}"
    failed=$((failed + 1))
  elif $update; then
    echo "$expected" >"$case"
  elif ! diff -u "$case" - <<<"$expected"; then
    failed=$((failed + 1))
  fi
done
echo "${#cases[@]} cases, $failed failed"
((${#cases[@]} > 0 && failed == 0))
