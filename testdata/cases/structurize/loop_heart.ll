; The call that makes a loop's convergence token moves to the loop's new header.
; RUN: cfgtool opt %s --passes='structurizecfg<unique-blocks>' -S | sed -n '/^define/,/^}/p'
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()
declare i1 @c()
define void @f() convergent {
e: %t = call token @llvm.experimental.convergence.entry()
 br label %h
h: %l = call token @llvm.experimental.convergence.loop() ["convergencectrl"(token %t)]
 %a = call i1 @c()
 br i1 %a, label %x, label %y
x: call i1 @c()
 br label %j
y: call i1 @c()
 br label %j
j: %b = call i1 @c()
 br i1 %b, label %h, label %z
z: ret void
}

; OUTPUT:
;> define void @f() #0 {
;> e:
;>   %t = call token @llvm.experimental.convergence.entry()
;>   br label %flow
;>
;> flow:                                             ; preds = %j, %e
;>   %l = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %t) ]
;>   br label %h
;>
;> h:                                                ; preds = %flow
;>   %a = call i1 @c()
;>   br i1 %a, label %x, label %y
;>
;> x:                                                ; preds = %h
;>   %0 = call i1 @c()
;>   br label %flow.1
;>
;> y:                                                ; preds = %h
;>   %1 = call i1 @c()
;>   br label %flow.1
;>
;> flow.1:                                           ; preds = %y, %x
;>   br label %j
;>
;> j:                                                ; preds = %flow.1
;>   %b = call i1 @c()
;>   br i1 %b, label %flow, label %z
;>
;> z:                                                ; preds = %j
;>   ret void
;> }
