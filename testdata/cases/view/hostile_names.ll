; Names stay text. The loop is irreducible, and is entered by a divergent branch.
; RUN: cfgtool view %s --emit=dot
target triple = "amdgcn-amd-amdhsa"

define i32 @"</script><img src=x onerror=\22document.title='broken'\22>{{script}}"(i32 %"a b") {
"</title><script>document.title='broken'</script>":
  %"&lt;\22\5CN" = icmp eq i32 %"a b", 0
  br i1 %"&lt;\22\5CN", label %"\22];x->y[\0A\FF", label %__proto__

"\22];x->y[\0A\FF":
  %0 = phi i32 [ 1, %"</title><script>document.title='broken'</script>" ], [ %2, %__proto__ ]
  br label %__proto__

__proto__:
  %1 = phi i32 [ 2, %"</title><script>document.title='broken'</script>" ], [ %0, %"\22];x->y[\0A\FF" ]
  %2 = add i32 %1, %"a b"
  switch i32 %2, label %done [
    i32 3, label %"\22];x->y[\0A\FF"
  ]

done:
  ret i32 %2
}

define void @plain() {
  ret void
}
