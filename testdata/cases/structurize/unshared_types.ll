; The two integers share a carrier. The two values of a target's own type do not.
; RUN: cfgtool opt %s --passes=unify-loop-exits -S | grep ' phi '
declare i1 @pick()
declare target("aarch64.svcount") @make()
declare void @take(target("aarch64.svcount"))

define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %which = call i1 @pick()
  br i1 %which, label %some, label %rest
some:
  %wide = call target("aarch64.svcount") @make()
  %one = load i32, ptr %p
  %first = call i1 @pick()
  br i1 %first, label %left, label %loop
rest:
  %narrow = call target("aarch64.svcount") @make()
  %two = load i32, ptr %p
  %second = call i1 @pick()
  br i1 %second, label %right, label %loop
left:
  %t = phi target("aarch64.svcount") [ %wide, %some ]
  %i = phi i32 [ %one, %some ]
  store i32 %i, ptr %p
  call void @take(target("aarch64.svcount") %t)
  ret void
right:
  store i32 %two, ptr %p
  call void @take(target("aarch64.svcount") %narrow)
  ret void
}

; OUTPUT:
;>   %selector = phi i32 [ 6, %some ], [ 7, %rest ], [ poison, %flow ], [ poison, %flow.1 ]
;>   %selected = phi i1 [ false, %some ], [ false, %rest ], [ true, %flow ], [ true, %flow.1 ]
;>   %carried = phi target("aarch64.svcount") [ %wide, %some ], [ poison, %rest ], [ poison, %flow ], [ poison, %flow.1 ]
;>   %carried.1 = phi i32 [ %one, %some ], [ %two, %rest ], [ poison, %flow ], [ poison, %flow.1 ]
;>   %carried.2 = phi target("aarch64.svcount") [ poison, %some ], [ %narrow, %rest ], [ poison, %flow ], [ poison, %flow.1 ]
