; A compute shader in the form that DXIL has: one resource of each class, and a divergent branch.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%resource = type { i32 }

define void @blur() {
entry:
  %lane = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %inside = icmp ult i32 %lane, 64
  br i1 %inside, label %work, label %done
work:
  br label %done
done:
  %worked = phi i32 [ 1, %work ], [ 0, %entry ]
  ret void
}

declare i32 @dx.op.threadId.i32(i32, i32) nounwind readnone

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!2}

!0 = !{!"cs", i32 6, i32 0}
!1 = !{!{!3, !4}, !{!5}, !{!6}, !{!7}}
!2 = !{void ()* @blur, !"blur", null, !1, !{i32 4, !{i32 64, i32 1, i32 1}}}
!3 = !{i32 0, %resource* undef, !"source", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!4 = !{i32 1, %resource* undef, !"masks", i32 1, i32 4, i32 -1, i32 2, i32 0, !{i32 0, i32 9}}
!5 = !{i32 0, %resource* undef, !"target", i32 0, i32 2, i32 3, i32 2, i1 false, i1 false, i1 false, !{i32 0, i32 9}}
!6 = !{i32 0, %resource* undef, !"settings", i32 0, i32 1, i32 1, i32 4, null}
!7 = !{i32 0, %resource* undef, !"", i32 2, i32 0, i32 1, i32 0, null}
