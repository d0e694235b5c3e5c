; A promise whose breach now gives poison was once undefined behaviour, and so goes unless it is
; also `noundef`.
; RUN: cfgtool opt %s --dialect=16 -S | grep -c -E '!(range|nonnull|align)'
; RUN: cfgtool opt %s --dialect=15 -S | grep -E 'load|call'
; RUN: cfgtool opt %s --dialect=12 -S | grep declare
; RUN: cfgtool opt %s --dialect=11 -S | grep declare
declare i32 @use(ptr nonnull, ptr noundef nonnull, ptr nonnull dereferenceable(1))

define void @f(ptr %p) {
  %speculated = load ptr, ptr %p, !nonnull !0, !align !1
  %sure = load ptr, ptr %p, !nonnull !0, !align !1, !noundef !0
  %number = load i32, ptr %p, !range !2
  %result = call i32 @use(ptr %p, ptr %p, ptr %p), !range !2
  %sure_result = call noundef i32 @use(ptr %p, ptr %p, ptr %p), !range !2
  ret void
}

!0 = !{}
!1 = !{i64 8}
!2 = !{i32 0, i32 2}

; OUTPUT:
;> 5
;>   %speculated = load ptr, ptr %p
;>   %sure = load ptr, ptr %p, !nonnull !0, !align !1, !noundef !0
;>   %number = load i32, ptr %p
;>   %result = call i32 @use(ptr %p, ptr %p, ptr %p)
;>   %sure_result = call noundef i32 @use(ptr %p, ptr %p, ptr %p), !range !2
;> declare i32 @use(i8** nonnull, i8** noundef nonnull, i8** nonnull dereferenceable(1))
;> declare i32 @use(i8**, i8** noundef nonnull, i8** nonnull dereferenceable(1))
