; The divergent switch gets a merge of its own, which then is one more exit of the loop, every time.
; The strictest form ends that.
; RUN: cfgtool structurize %s -S | cfgtool structurize - --stats -o /dev/null
target triple = "amdgcn-amd-amdhsa"
declare void @barrier() convergent
declare i32 @lane()

define amdgpu_kernel void @f(i1 %uniform) {
entry:
  br label %head
head:
  br i1 %uniform, label %done, label %body
body:
  %x = call i32 @lane()
  switch i32 %x, label %done [ i32 1, label %head  i32 2, label %sync ]
sync:
  call void @barrier()
  br label %done
done:
  ret void
}

; OUTPUT:
;> stat: structurizecfg: no change
