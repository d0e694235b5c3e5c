; A handle is loaded again only from a resource's own global, and no returned handle gets a phi.
; RUN: cfgtool structurize %s --target=simt --allow-unstructured -S | grep -E '^define|= (load|phi) %dx'
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
@resource = external global %dx.types.Handle
@variable = internal global %dx.types.Handle zeroinitializer
declare void @use(%dx.types.Handle)

define void @from_resource(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %out, label %body
body:
  %handle = load %dx.types.Handle, %dx.types.Handle* @resource
  store %dx.types.Handle zeroinitializer, %dx.types.Handle* @variable
  br i1 %d, label %found, label %loop
found:
  call void @use(%dx.types.Handle %handle)
  br label %out
out:
  ret void
}

define void @from_variable(i1 %c, i1 %d) {
entry:
  br label %loop
loop:
  br i1 %c, label %out, label %body
body:
  %handle = load %dx.types.Handle, %dx.types.Handle* @variable
  store %dx.types.Handle zeroinitializer, %dx.types.Handle* @variable
  br i1 %d, label %found, label %loop
found:
  call void @use(%dx.types.Handle %handle)
  br label %out
out:
  ret void
}

define %dx.types.Handle @returns(i1 %c, %dx.types.Handle %a, %dx.types.Handle %b) {
  br i1 %c, label %first, label %second
first:
  ret %dx.types.Handle %a
second:
  ret %dx.types.Handle %b
}

; OUTPUT:
;> cfgtool: warning: structurizecfg: @from_variable: left as it is: a pointer, handle or struct would have to pass through a phi, which the target forbids
;> cfgtool: warning: structurizecfg: @returns: left as it is: it has several exits, and a pointer, handle or struct would have to pass through a phi, which the target forbids
;> define void @from_resource(i1 %c, i1 %d) {
;>   %handle = load %dx.types.Handle, %dx.types.Handle* @resource
;>   %1 = load %dx.types.Handle, %dx.types.Handle* @resource
;> define void @from_variable(i1 %c, i1 %d) {
;>   %handle = load %dx.types.Handle, %dx.types.Handle* @variable
;> define %dx.types.Handle @returns(i1 %c, %dx.types.Handle %a, %dx.types.Handle %b) {
