; Of two short circuits in a row, only the divergent one is rewritten; a uniform function is left alone.
; RUN: cfgtool opt %s --passes='structurizecfg<simt;skip-uniform>' --remarks -S | sed -n '/@mixed/,/^}/p'
; RUN: cfgtool opt %s --passes='structurizecfg<simt>' --remarks -o /dev/null
target triple = "amdgcn-amd-amdhsa"
declare i1 @test()

define amdgpu_kernel void @mixed(i1 %u, i1 %v) {
entry:
  br i1 %u, label %u.second, label %u.else
u.second:
  br i1 %v, label %u.then, label %u.else
u.then:
  br label %middle
u.else:
  br label %middle
middle:
  %d = call i1 @test()
  br i1 %d, label %d.second, label %d.else
d.second:
  br i1 %v, label %d.then, label %d.else
d.then:
  br label %done
d.else:
  br label %done
done:
  ret void
}

define amdgpu_kernel void @uniform(i1 %u) {
entry:
  br i1 %u, label %a, label %b
a:
  ret void
b:
  ret void
}

; OUTPUT:
;> remark: structurizecfg: @mixed: applied: guards added: 1, blocks cloned: 0
;> define amdgpu_kernel void @mixed(i1 %u, i1 %v) {
;> entry:
;>   br i1 %u, label %u.second, label %u.else
;>
;> u.second:                                         ; preds = %entry
;>   br i1 %v, label %u.then, label %u.else
;>
;> u.else:                                           ; preds = %u.second, %entry
;>   br label %middle
;>
;> u.then:                                           ; preds = %u.second
;>   br label %middle
;>
;> middle:                                           ; preds = %u.then, %u.else
;>   %d = call i1 @test()
;>   br i1 %d, label %d.second, label %guard
;>
;> d.second:                                         ; preds = %middle
;>   br i1 %v, label %d.then, label %flow
;>
;> d.then:                                           ; preds = %d.second
;>   br label %flow
;>
;> flow:                                             ; preds = %d.then, %d.second
;>   %selector = phi i32 [ 7, %d.second ], [ 8, %d.then ]
;>   br label %guard
;>
;> guard:                                            ; preds = %flow, %middle
;>   %selector.1 = phi i32 [ 7, %middle ], [ %selector, %flow ]
;>   %selected = icmp eq i32 %selector.1, 7
;>   br i1 %selected, label %d.else, label %0
;>
;> d.else:                                           ; preds = %guard
;>   br label %0
;>
;> 0:                                                ; preds = %d.else, %guard
;>   br label %done
;>
;> done:                                             ; preds = %0
;>   ret void
;> }
;> remark: structurizecfg: @mixed: applied: guards added: 2, blocks cloned: 0
;> remark: structurizecfg: @uniform: applied: guards added: 0, blocks cloned: 0
