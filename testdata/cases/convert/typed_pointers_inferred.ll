; Fields, parameters, results, globals, slots and phis get the pointees that their uses show. What
; takes pointers of many types is an i8*, and a first member is reached without a cast.
; RUN: cfgtool opt %s --dialect=14 -S --stats

%Node = type { ptr, ptr, i32 }
%Pair = type { i64, double }
%Tagged = type { %Pair, ptr }

@text = private constant [3 x i8] c"hi\00"
@head = global ptr null
@names = global [2 x ptr] [ptr @text, ptr getelementptr (i8, ptr @text, i64 1)]
@visitors = global [1 x ptr] [ptr @last]

declare ptr @allocate(i64)
declare i32 @puts(ptr)

define ptr @last(ptr %first) {
entry:
  br label %loop
loop:
  %node = phi ptr [ %first, %entry ], [ %next, %loop ]
  %name.at = getelementptr %Node, ptr %node, i64 0, i32 1
  %name = load ptr, ptr %name.at
  %letter = load i8, ptr %name
  %next = load ptr, ptr %node
  %done = icmp eq ptr %next, null
  br i1 %done, label %exit, label %loop
exit:
  ret ptr %node
}

define void @push() {
  %slot = alloca ptr
  %node = call ptr @allocate(i64 24)
  %key = getelementptr %Node, ptr %node, i64 0, i32 2
  store i32 1, ptr %key
  %old = load ptr, ptr @head
  store ptr %old, ptr %node
  store ptr %node, ptr @head
  store ptr %node, ptr %slot
  %visitor = load ptr, ptr @visitors
  %found = call ptr %visitor(ptr %node)
  %count = call i32 @puts(ptr @text)
  ret void
}

define i64 @others() {
  %pair = call ptr @allocate(i64 16)
  %second = getelementptr %Pair, ptr %pair, i64 0, i32 1
  %tagged = call ptr @allocate(i64 24)
  %tag = getelementptr %Tagged, ptr %tagged, i64 0, i32 1
  %numbers = call ptr @allocate(i64 32)
  %third = getelementptr [4 x i64], ptr %numbers, i64 0, i64 2
  %first = load i64, ptr %tagged
  ret i64 %first
}

define i64 @chase(ptr %start) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %start, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %at
  br label %loop
}

; OUTPUT:
;> stat: convert: 0 constructs expanded
;> stat: convert: 0 hints dropped
;> stat: convert: 0 locations optimised out
;> stat: convert: 7 pointer casts made
;> %Node = type { %Node*, i8*, i32 }
;> %Pair = type { i64, double }
;> %Tagged = type { %Pair, i8* }
;>
;> @text = private constant [3 x i8] c"hi\00"
;> @head = global %Node* null
;> @names = global [2 x i8*] [i8* getelementptr inbounds ([3 x i8], [3 x i8]* @text, i32 0, i32 0), i8* getelementptr ([3 x i8], [3 x i8]* @text, i64 0, i64 1)]
;> @visitors = global [1 x %Node* (%Node*)*] [%Node* (%Node*)* @last]
;>
;> declare i8* @allocate(i64)
;>
;> declare i32 @puts(i8*)
;>
;> define %Node* @last(%Node* %first) {
;> entry:
;>   br label %loop
;>
;> loop:                                             ; preds = %loop, %entry
;>   %node = phi %Node* [ %first, %entry ], [ %next, %loop ]
;>   %0 = getelementptr %Node, %Node* %node, i32 0, i32 0
;>   %name.at = getelementptr %Node, %Node* %node, i64 0, i32 1
;>   %name = load i8*, i8** %name.at
;>   %letter = load i8, i8* %name
;>   %next = load %Node*, %Node** %0
;>   %done = icmp eq %Node* %next, null
;>   br i1 %done, label %exit, label %loop
;>
;> exit:                                             ; preds = %loop
;>   ret %Node* %node
;> }
;>
;> define void @push() {
;>   %slot = alloca %Node*
;>   %node = call i8* @allocate(i64 24)
;>   %1 = bitcast i8* %node to %Node*
;>   %2 = bitcast i8* %node to %Node**
;>   %key = getelementptr %Node, %Node* %1, i64 0, i32 2
;>   store i32 1, i32* %key
;>   %old = load %Node*, %Node** @head
;>   store %Node* %old, %Node** %2
;>   store %Node* %1, %Node** @head
;>   store %Node* %1, %Node** %slot
;>   %visitor = load %Node* (%Node*)*, %Node* (%Node*)** getelementptr inbounds ([1 x %Node* (%Node*)*], [1 x %Node* (%Node*)*]* @visitors, i32 0, i32 0)
;>   %found = call %Node* %visitor(%Node* %1)
;>   %count = call i32 @puts(i8* getelementptr inbounds ([3 x i8], [3 x i8]* @text, i32 0, i32 0))
;>   ret void
;> }
;>
;> define i64 @others() {
;>   %pair = call i8* @allocate(i64 16)
;>   %1 = bitcast i8* %pair to %Pair*
;>   %second = getelementptr %Pair, %Pair* %1, i64 0, i32 1
;>   %tagged = call i8* @allocate(i64 24)
;>   %2 = bitcast i8* %tagged to %Tagged*
;>   %3 = bitcast i8* %tagged to i64*
;>   %tag = getelementptr %Tagged, %Tagged* %2, i64 0, i32 1
;>   %numbers = call i8* @allocate(i64 32)
;>   %4 = bitcast i8* %numbers to [4 x i64]*
;>   %third = getelementptr [4 x i64], [4 x i64]* %4, i64 0, i64 2
;>   %first = load i64, i64* %3
;>   ret i64 %first
;> }
;>
;> define i64 @chase(i8** %start) {
;> entry:
;>   br label %loop
;>
;> loop:                                             ; preds = %loop, %entry
;>   %at = phi i8** [ %start, %entry ], [ %0, %loop ]
;>   %next = load i8*, i8** %at
;>   %0 = bitcast i8* %next to i8**
;>   br label %loop
;> }
