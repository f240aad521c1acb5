; What every module holds. Offsets into metadata are those of metadata.py.

@actorlens_site = external global i32
@actorlens_link = external global ptr
@actorlens_stack_limit = external global i64
@actorlens_interrupt = external global i8

declare noalias ptr @actorlens_allocate(i64)
declare void @actorlens_deallocate(ptr)
declare void @actorlens_note_error(ptr, i32)
declare void @actorlens_stop(i32, ptr, i64) noreturn cold

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare ptr @llvm.stacksave.p0()
declare void @llvm.assume(i1)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare ptr @llvm.coro.free(token, ptr)
declare void @llvm.coro.end(ptr, i1, token)
declare ptr @llvm.coro.promise(ptr, i32, i1)
declare i1 @llvm.coro.done(ptr)
declare void @llvm.coro.resume(ptr)
declare void @llvm.coro.destroy(ptr)

; The kinds of memory that aliasing.py goes on from.
!0 = !{!"actorlens"}
!1 = !{!"reference count", !0}
!2 = !{!1, !1, i64 0}

define internal void @interrupted() noreturn cold {
  call void @actorlens_stop(i32 3, ptr null, i64 0)
  unreachable
}

; The address of a local would not do: inlined into a coroutine, that may move to the heap.
define internal void @check_stack() {
  %here = call ptr @llvm.stacksave.p0()
  %depth = ptrtoint ptr %here to i64
  %limit = load i64, ptr @actorlens_stack_limit
  %is_too_deep = icmp ult i64 %depth, %limit
  br i1 %is_too_deep, label %overflow, label %poll
overflow:
  call void @actorlens_stop(i32 2, ptr null, i64 0)
  unreachable
poll:
  %flag = load volatile i8, ptr @actorlens_interrupt
  %is_set = icmp ne i8 %flag, 0
  br i1 %is_set, label %stop, label %done
stop:
  call void @interrupted()
  unreachable
done:
  ret void
}

; A size that overflows is passed on as a negative one, which the runtime refuses.
define internal ptr @allocate_array(i64 %count, i64 %stride) {
  %most = udiv i64 9223372036854775807, %stride
  %is_too_many = icmp ugt i64 %count, %most
  %product = mul i64 %count, %stride
  %size = select i1 %is_too_many, i64 -1, i64 %product
  %block = call ptr @actorlens_allocate(i64 %size)
  ret ptr %block
}

define internal ptr @make_object(ptr %metadata, i64 %size) {
  %object = call ptr @actorlens_allocate(i64 %size)
  call void @llvm.memset.p0.i64(ptr %object, i8 0, i64 %size, i1 false)
  %state = getelementptr i8, ptr %object, i64 -4
  store i32 0, ptr %state
  store ptr %metadata, ptr %object
  %count = getelementptr i8, ptr %object, i64 8
  store i64 1, ptr %count
  ret ptr %object
}

define internal void @retain(ptr %object) {
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %done, label %count
count:
  %address = getelementptr i8, ptr %object, i64 8
  %old = load i64, ptr %address, !tbaa !2
  ; With this, a release that follows is known not to be the last.
  %is_alive = icmp sgt i64 %old, 0
  call void @llvm.assume(i1 %is_alive)
  %new = add nsw i64 %old, 1
  store i64 %new, ptr %address, !tbaa !2
  ret void
done:
  ret void
}

define internal void @release(ptr %object) {
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %done, label %count
count:
  %address = getelementptr i8, ptr %object, i64 8
  %old = load i64, ptr %address, !tbaa !2
  %new = sub i64 %old, 1
  store i64 %new, ptr %address, !tbaa !2
  %is_last = icmp eq i64 %new, 0
  br i1 %is_last, label %destroy, label %done
destroy:
  call void @destroy_object(ptr %object)
  ret void
done:
  ret void
}

; A long chain of objects is freed by recursion.
define internal void @destroy_object(ptr %object) noinline {
  call void @check_stack()
  %metadata = load ptr, ptr %object
  %destructor = load ptr, ptr %metadata
  call void %destructor(ptr %object)
  ret void
}

; The allocator keeps four bytes before each block for its owner. An object has there 4 for each
; weak or unowned reference, 1 once its last strong reference is gone, and 2 if it was abandoned.
define internal i32 @add_to_state(ptr %object, i32 %change) {
  %address = getelementptr i8, ptr %object, i64 -4
  %old = load i32, ptr %address
  %new = add i32 %old, %change
  store i32 %new, ptr %address
  ret i32 %new
}

define internal void @abandon(ptr %object) {
  call i32 @add_to_state(ptr %object, i32 2)
  ret void
}

define internal i1 @is_abandoned(ptr %object) {
  %state = call i32 @add_to_state(ptr %object, i32 0)
  %bit = and i32 %state, 2
  %is_set = icmp ne i32 %bit, 0
  ret i1 %is_set
}

; Returns whether to run `deinit`. Until `end_destroying`, the destructor counts as a weak reference.
define internal i1 @begin_destroying(ptr %object) {
  %state = call i32 @add_to_state(ptr %object, i32 5)
  %abandoned = and i32 %state, 2
  %is_complete = icmp eq i32 %abandoned, 0
  ret i1 %is_complete
}

; What weak references keep of an object points to itself, so the search for leaks leaves it alone.
define internal void @end_destroying(ptr %object) {
  store ptr %object, ptr %object
  %reference = getelementptr i8, ptr %object, i64 8
  call void @release_weak(ptr %reference)
  ret void
}

; A weak reference points one word into its object, so that it cannot hide a leak of that object.
define internal ptr @weaken(ptr %object) {
  %is_null = icmp eq ptr %object, null
  %inside = getelementptr i8, ptr %object, i64 8
  %reference = select i1 %is_null, ptr null, ptr %inside
  call void @retain_weak(ptr %reference)
  ret ptr %reference
}

define internal void @retain_weak(ptr %reference) {
  %is_null = icmp eq ptr %reference, null
  br i1 %is_null, label %done, label %count
count:
  %object = getelementptr i8, ptr %reference, i64 -8
  call i32 @add_to_state(ptr %object, i32 4)
  br label %done
done:
  ret void
}

define internal void @release_weak(ptr %reference) {
  %is_null = icmp eq ptr %reference, null
  br i1 %is_null, label %done, label %count
count:
  %object = getelementptr i8, ptr %reference, i64 -8
  %state = call i32 @add_to_state(ptr %object, i32 -4)
  %significant = and i32 %state, -3
  %is_last = icmp eq i32 %significant, 1
  br i1 %is_last, label %free, label %done
free:
  call void @actorlens_deallocate(ptr %object)
  br label %done
done:
  ret void
}

; Returns the object, retained, or null if it is gone.
define internal ptr @strengthen(ptr %reference) {
  %is_null = icmp eq ptr %reference, null
  br i1 %is_null, label %gone, label %look
look:
  %object = getelementptr i8, ptr %reference, i64 -8
  %state = call i32 @add_to_state(ptr %object, i32 0)
  %is_gone = trunc i32 %state to i1
  br i1 %is_gone, label %gone, label %alive
alive:
  call void @retain(ptr %object)
  ret ptr %object
gone:
  ret ptr null
}

define internal void @ignore(ptr %value) {
  ret void
}

; Applies `direct` to the box of an opaque existential, or else the type's witness to its buffer.
define internal void @count_existential(ptr %existential, ptr %direct, i64 %witness_offset) {
  %metadata_address = getelementptr i8, ptr %existential, i64 24
  %metadata = load ptr, ptr %metadata_address
  %is_unset = icmp eq ptr %metadata, null
  br i1 %is_unset, label %done, label %choose
choose:
  %flag_address = getelementptr i8, ptr %metadata, i64 40
  %flag = load i64, ptr %flag_address
  %is_inline = icmp ne i64 %flag, 0
  br i1 %is_inline, label %inline, label %boxed
inline:
  %witness_address = getelementptr i8, ptr %metadata, i64 %witness_offset
  %witness = load ptr, ptr %witness_address
  call void %witness(ptr %existential)
  ret void
boxed:
  %box = load ptr, ptr %existential
  call void %direct(ptr %box)
  ret void
done:
  ret void
}

; Before a boxed existential is changed, it gets a box of its own.
define internal ptr @unshare_box(ptr %holder, i64 %size, ptr %retain_contents) {
  %box = load ptr, ptr %holder
  %count_address = getelementptr i8, ptr %box, i64 8
  %count = load i64, ptr %count_address
  %is_unique = icmp eq i64 %count, 1
  br i1 %is_unique, label %done, label %copy
copy:
  %fresh = call ptr @actorlens_allocate(i64 %size)
  call void @llvm.memcpy.p0.p0.i64(ptr %fresh, ptr %box, i64 %size, i1 false)
  %fresh_count = getelementptr i8, ptr %fresh, i64 8
  store i64 1, ptr %fresh_count
  %contents = getelementptr i8, ptr %fresh, i64 16
  call void %retain_contents(ptr %contents)
  call void @release(ptr %box)
  store ptr %fresh, ptr %holder
  ret ptr %fresh
done:
  ret ptr %box
}

; A coroutine's promise is the coroutine that waits for it, then the error that it threw.

; The waiter of the coroutine that has just ended. Resuming it from here would nest without bound.
@next_task = internal global ptr null

define internal i1 @must_wait(ptr %task, ptr %waiter) {
  %is_done = call i1 @llvm.coro.done(ptr %task)
  %promise = call ptr @llvm.coro.promise(ptr %task, i32 8, i1 false)
  store ptr %waiter, ptr %promise
  %must = xor i1 %is_done, true
  ret i1 %must
}

define internal ptr @collect_task(ptr %task) {
  %promise = call ptr @llvm.coro.promise(ptr %task, i32 8, i1 false)
  %address = getelementptr i8, ptr %promise, i64 8
  %error = load ptr, ptr %address
  call void @llvm.coro.destroy(ptr %task)
  ret ptr %error
}

; Once a few MiB of the stack are used, the coroutine is to suspend and run next.
define internal i1 @defer_if_deep(ptr %task) {
  %here = call ptr @llvm.stacksave.p0()
  %depth = ptrtoint ptr %here to i64
  %limit = load i64, ptr @actorlens_stack_limit
  %mark = add i64 %limit, 58720256 ; 56 MiB
  %is_deep = icmp ult i64 %depth, %mark
  %next = select i1 %is_deep, ptr %task, ptr null
  store ptr %next, ptr @next_task
  ret i1 %is_deep
}

define internal void @continue_deep_task() {
  %task = load ptr, ptr @next_task
  %is_set = icmp ne ptr %task, null
  br i1 %is_set, label %run, label %done
run:
  call void @resume_task(ptr %task)
  br label %done
done:
  ret void
}

define internal void @resume_task(ptr %first) {
entry:
  br label %run
run:
  %task = phi ptr [ %first, %entry ], [ %next, %run ]
  store ptr null, ptr @next_task
  call void @llvm.coro.resume(ptr %task)
  %next = load ptr, ptr @next_task
  %has_next = icmp ne ptr %next, null
  br i1 %has_next, label %run, label %done
done:
  ret void
}
