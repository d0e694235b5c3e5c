; RUN: cfgtool view %s --match=kernel
define void @main() {
  ret void
}
