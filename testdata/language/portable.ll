; A module that every release from LLVM 3.7 to 16 can hold.

%node = type { float, %node* }

$shared = comdat any

@shared = linkonce_odr global [2 x i32] [i32 1, i32 2], section "data", comdat, align 4
@second = internal constant i32* getelementptr inbounds ([2 x i32], [2 x i32]* @shared, i32 0, i32 1)

@alias = alias [2 x i32], [2 x i32]* @shared

declare i32 @personality(...)

; Function Attrs: nounwind
declare void @sink(%node* align 8 nocapture) #0

define float @sum(%node* %head, i32* %counter) personality i32 (...)* @personality {
entry:
  %old = atomicrmw add i32* %counter, i32 1 seq_cst
  %pair = cmpxchg weak i32* %counter, i32 %old, i32 0 acquire monotonic
  call void asm sideeffect "nop", ""()
  invoke void @sink(%node* %head)
          to label %loop unwind label %pad

loop:                                             ; preds = %loop, %entry
  %at = phi %node* [ %head, %entry ], [ %next, %loop ]
  %total = phi float [ 0.000000e+00, %entry ], [ %more, %loop ]
  %field = getelementptr inbounds %node, %node* %at, i32 0, i32 0
  %value = load float, float* %field, align 4, !note !0
  %more = fadd fast float %total, %value
  %link = getelementptr %node, %node* %at, i32 0, i32 1
  %next = load %node*, %node** %link, align 8
  %done = icmp eq %node* %next, null
  br i1 %done, label %exit, label %loop

exit:                                             ; preds = %loop
  ret float %more

pad:                                              ; preds = %entry
  %exception = landingpad { i8*, i32 }
          cleanup
  resume { i8*, i32 } %exception
}

attributes #0 = { nounwind "key"="value" }

!named = !{!0}

!0 = !{!"text", i32 1, float (%node*, i32*)* @sum}
