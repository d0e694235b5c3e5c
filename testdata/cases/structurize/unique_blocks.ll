; Two ifs that end together get a merge block each, and the loop a header and a continue target. A scope
; that starts the function has the entry block as its header.
; RUN: cfgtool opt %s --passes='structurizecfg<unique-blocks>' --remarks -S
define void @f(i1 %a, i1 %b, i1 %c) {
entry:
  br label %outer
outer:
  br i1 %a, label %inner, label %latch
inner:
  br i1 %b, label %work, label %latch
work:
  br label %latch
latch:
  br i1 %c, label %outer, label %done
done:
  ret void
}

define void @scope(i1 %a, i1 %b) {
entry:
  %slot = alloca i32
  br i1 %a, label %second, label %else
second:
  br i1 %b, label %done, label %else
else:
  br label %done
done:
  ret void
}

; OUTPUT:
;> remark: structurizecfg: @f: applied: loop at %flow, merge %done, continue %latch
;> remark: structurizecfg: @f: applied: branch at %outer, merge %flow.2
;> remark: structurizecfg: @f: applied: branch at %inner, merge %flow.1
;> remark: structurizecfg: @f: applied: guards added: 0, blocks cloned: 0
;> remark: structurizecfg: @scope: applied: scope at %entry, merge %done
;> remark: structurizecfg: @scope: applied: branch at %0, merge %else
;> remark: structurizecfg: @scope: applied: branch at %second, merge %flow
;> remark: structurizecfg: @scope: applied: guards added: 0, blocks cloned: 0
;> define void @f(i1 %a, i1 %b, i1 %c) {
;> entry:
;>   br label %flow
;>
;> flow:                                             ; preds = %latch, %entry
;>   br label %outer
;>
;> outer:                                            ; preds = %flow
;>   br i1 %a, label %inner, label %flow.2
;>
;> inner:                                            ; preds = %outer
;>   br i1 %b, label %work, label %flow.1
;>
;> work:                                             ; preds = %inner
;>   br label %flow.1
;>
;> flow.1:                                           ; preds = %work, %inner
;>   br label %flow.2
;>
;> flow.2:                                           ; preds = %flow.1, %outer
;>   br label %latch
;>
;> latch:                                            ; preds = %flow.2
;>   br i1 %c, label %flow, label %done
;>
;> done:                                             ; preds = %latch
;>   ret void
;> }
;>
;> define void @scope(i1 %a, i1 %b) {
;> entry:
;>   %slot = alloca i32
;>   br label %0
;>
;> 0:                                                ; preds = %entry
;>   br i1 %a, label %second, label %else
;>
;> second:                                           ; preds = %0
;>   br i1 %b, label %done, label %flow
;>
;> flow:                                             ; preds = %second
;>   br label %else
;>
;> else:                                             ; preds = %flow, %0
;>   br label %done
;>
;> done:                                             ; preds = %else, %second
;>   ret void
;> }
