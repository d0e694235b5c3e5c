; Two ifs that end together get a merge block each, and the loop a header and a continue target.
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

; OUTPUT:
;> remark: structurizecfg: @f: applied: loop at %flow, merge %done, continue %latch
;> remark: structurizecfg: @f: applied: branch at %outer, merge %flow.2
;> remark: structurizecfg: @f: applied: branch at %inner, merge %flow.1
;> remark: structurizecfg: @f: applied: guards added: 0, blocks cloned: 0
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
