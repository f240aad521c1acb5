; The heap of a run: every live block is on one list, so that the total can be limited, leaks can
; be found, and all of it can be freed after a run that stopped halfway.

; Precedes each block, and keeps malloc's alignment of 16.
%Header = type {
  ptr,  ; next
  ptr,  ; previous
  i64,  ; size, with this header
  i32,  ; words that point to the block, counted by the search for leaks
  i32   ; for the block's owner to use
}

@blocks = internal global %Header { ptr @blocks, ptr @blocks, i64 0, i32 0, i32 0 }
@actorlens_heap_blocks = global i64 0
@actorlens_heap_bytes = global i64 0
@actorlens_heap_limit = global i64 0

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @actorlens_out_of_memory() noreturn

define ptr @actorlens_allocate(i64 %size) {
entry:
  %limit = load i64, ptr @actorlens_heap_limit
  %used = load i64, ptr @actorlens_heap_bytes
  %total = add i64 %size, 32
  %used.after = add i64 %used, %total
  ; Read as unsigned, a negative size is above any limit.
  %is.huge = icmp ugt i64 %size, %limit
  %is.full = icmp ugt i64 %used.after, %limit
  %is.refused = or i1 %is.huge, %is.full
  br i1 %is.refused, label %refuse, label %ask
ask:
  %header = call ptr @malloc(i64 %total)
  %has.failed = icmp eq ptr %header, null
  br i1 %has.failed, label %refuse, label %link
link:
  %first = load ptr, ptr @blocks
  store ptr %first, ptr %header
  %previous.field = getelementptr %Header, ptr %header, i32 0, i32 1
  store ptr @blocks, ptr %previous.field
  %size.field = getelementptr %Header, ptr %header, i32 0, i32 2
  store i64 %total, ptr %size.field
  %first.previous.field = getelementptr %Header, ptr %first, i32 0, i32 1
  store ptr %header, ptr %first.previous.field
  store ptr %header, ptr @blocks
  store i64 %used.after, ptr @actorlens_heap_bytes
  %count = load i64, ptr @actorlens_heap_blocks
  %count.after = add i64 %count, 1
  store i64 %count.after, ptr @actorlens_heap_blocks
  %block = getelementptr %Header, ptr %header, i64 1
  ret ptr %block
refuse:
  call void @actorlens_out_of_memory()
  unreachable
}

define void @actorlens_deallocate(ptr %block) {
  %header = getelementptr %Header, ptr %block, i64 -1
  %next = load ptr, ptr %header
  %previous.field = getelementptr %Header, ptr %header, i32 0, i32 1
  %previous = load ptr, ptr %previous.field
  store ptr %next, ptr %previous
  %next.previous.field = getelementptr %Header, ptr %next, i32 0, i32 1
  store ptr %previous, ptr %next.previous.field
  %size.field = getelementptr %Header, ptr %header, i32 0, i32 2
  %total = load i64, ptr %size.field
  %used = load i64, ptr @actorlens_heap_bytes
  %used.after = sub i64 %used, %total
  store i64 %used.after, ptr @actorlens_heap_bytes
  %count = load i64, ptr @actorlens_heap_blocks
  %count.after = sub i64 %count, 1
  store i64 %count.after, ptr @actorlens_heap_blocks
  call void @free(ptr %header)
  ret void
}

define void @actorlens_free_all() {
entry:
  br label %loop
loop:
  %first = load ptr, ptr @blocks
  %is.empty = icmp eq ptr %first, @blocks
  br i1 %is.empty, label %done, label %free
free:
  %block = getelementptr %Header, ptr %first, i64 1
  call void @actorlens_deallocate(ptr %block)
  br label %loop
done:
  ret void
}

; The search for leaks. It counts the words that point to each block, then peels away the blocks
; that nothing points to, and what only those pointed to. All that stays hangs from a root or from a
; cycle. It knows no types, so a stale word can hide a leak, but nothing can invent one.

%Search = type {
  ptr,  ; an open-addressed table of the blocks
  i64,  ; its capacity, less one
  i64,  ; the bits of a word that can be an address
  ptr,  ; the headers of the lost blocks
  i64   ; their count
}

; The slot of the table that holds `block`, or the empty one where it belongs.
define internal ptr @slot_for(ptr %search, i64 %block) {
entry:
  %table = load ptr, ptr %search
  %wrap.field = getelementptr %Search, ptr %search, i32 0, i32 1
  %wrap = load i64, ptr %wrap.field
  %mixed = mul i64 %block, u0x9E3779B97F4A7C15
  %hash = lshr i64 %mixed, 32
  br label %probe
probe:
  %position = phi i64 [ %hash, %entry ], [ %position.after, %probe ]
  %index = and i64 %position, %wrap
  %slot = getelementptr i64, ptr %table, i64 %index
  %held = load i64, ptr %slot
  %is.match = icmp eq i64 %held, %block
  %is.free = icmp eq i64 %held, 0
  %is.done = or i1 %is.match, %is.free
  %position.after = add i64 %position, 1
  br i1 %is.done, label %done, label %probe
done:
  ret ptr %slot
}

; Adds `change` to the count of a block, which is lost if that leaves none.
define internal void @adjust(ptr %search, ptr %header, i64 %change) {
entry:
  %incoming.field = getelementptr %Header, ptr %header, i32 0, i32 3
  %incoming = load i32, ptr %incoming.field
  %step = trunc i64 %change to i32
  %incoming.after = add i32 %incoming, %step
  store i32 %incoming.after, ptr %incoming.field
  %is.lost = icmp eq i32 %incoming.after, 0
  br i1 %is.lost, label %lose, label %done
lose:
  %lost.field = getelementptr %Search, ptr %search, i32 0, i32 3
  %lost = load ptr, ptr %lost.field
  %count.field = getelementptr %Search, ptr %search, i32 0, i32 4
  %count = load i64, ptr %count.field
  %end = getelementptr ptr, ptr %lost, i64 %count
  store ptr %header, ptr %end
  %count.after = add i64 %count, 1
  store i64 %count.after, ptr %count.field
  br label %done
done:
  ret void
}

; Adjusts each block that a word of the range points to.
define internal void @scan(ptr %search, ptr %start, i64 %size, i64 %change) {
entry:
  %mask.field = getelementptr %Search, ptr %search, i32 0, i32 2
  %mask = load i64, ptr %mask.field
  %words = lshr i64 %size, 3
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %index.after, %look ], [ %index.after, %found ]
  %index.after = add i64 %index, 1
  %is.over = icmp eq i64 %index, %words
  br i1 %is.over, label %done, label %look
look:
  %place = getelementptr i64, ptr %start, i64 %index
  %word = load volatile i64, ptr %place, align 1
  %address = and i64 %word, %mask
  %slot = call ptr @slot_for(ptr %search, i64 %address)
  %block = load ptr, ptr %slot
  %is.block = icmp ne ptr %block, null
  br i1 %is.block, label %found, label %loop
found:
  %header = getelementptr %Header, ptr %block, i64 -1
  call void @adjust(ptr %search, ptr %header, i64 %change)
  br label %loop
done:
  ret void
}

; Returns the block's size.
define internal i64 @scan_block(ptr %search, ptr %header, i64 %change) {
  %size.field = getelementptr %Header, ptr %header, i32 0, i32 2
  %total = load i64, ptr %size.field
  %size = sub i64 %total, 32
  %block = getelementptr %Header, ptr %header, i64 1
  call void @scan(ptr %search, ptr %block, i64 %size, i64 %change)
  ret i64 %size
}

; `roots` holds pairs of an address and a size. `table` is zeroed, and its capacity is a power of two
; above the number of blocks; `lost` has room for all of them. Returns the number of lost blocks.
define i64 @actorlens_find_leaks(ptr %roots, i64 %root.count, i64 %mask, ptr %table, i64 %capacity,
                                 ptr %lost, ptr %lost.bytes) {
entry:
  %search = alloca %Search
  %wrap = sub i64 %capacity, 1
  %with.table = insertvalue %Search zeroinitializer, ptr %table, 0
  %with.wrap = insertvalue %Search %with.table, i64 %wrap, 1
  %with.mask = insertvalue %Search %with.wrap, i64 %mask, 2
  %with.lost = insertvalue %Search %with.mask, ptr %lost, 3
  store %Search %with.lost, ptr %search
  %count.field = getelementptr %Search, ptr %search, i32 0, i32 4
  br label %index.loop

index.loop:
  %indexed = phi ptr [ @blocks, %entry ], [ %to.index, %index ]
  %to.index = load ptr, ptr %indexed
  %is.indexed = icmp eq ptr %to.index, @blocks
  br i1 %is.indexed, label %root.loop, label %index
index:
  %incoming.field = getelementptr %Header, ptr %to.index, i32 0, i32 3
  store i32 0, ptr %incoming.field
  %block = getelementptr %Header, ptr %to.index, i64 1
  %address = ptrtoint ptr %block to i64
  %slot = call ptr @slot_for(ptr %search, i64 %address)
  store i64 %address, ptr %slot
  br label %index.loop

root.loop:
  %root.index = phi i64 [ 0, %index.loop ], [ %root.index.after, %root ]
  %are.roots.done = icmp eq i64 %root.index, %root.count
  br i1 %are.roots.done, label %count.loop, label %root
root:
  %start.field = getelementptr { ptr, i64 }, ptr %roots, i64 %root.index, i32 0
  %start = load ptr, ptr %start.field
  %size.field = getelementptr { ptr, i64 }, ptr %roots, i64 %root.index, i32 1
  %size = load i64, ptr %size.field
  call void @scan(ptr %search, ptr %start, i64 %size, i64 1)
  %root.index.after = add i64 %root.index, 1
  br label %root.loop

count.loop:
  %counted = phi ptr [ @blocks, %root.loop ], [ %to.count, %count ]
  %to.count = load ptr, ptr %counted
  %is.counted = icmp eq ptr %to.count, @blocks
  br i1 %is.counted, label %seed.loop, label %count
count:
  call i64 @scan_block(ptr %search, ptr %to.count, i64 1)
  br label %count.loop

seed.loop:
  %seeded = phi ptr [ @blocks, %count.loop ], [ %to.seed, %seed ]
  %to.seed = load ptr, ptr %seeded
  %is.seeded = icmp eq ptr %to.seed, @blocks
  br i1 %is.seeded, label %peel.loop, label %seed
seed:
  call void @adjust(ptr %search, ptr %to.seed, i64 0)
  br label %seed.loop

peel.loop:
  %peeled = phi i64 [ 0, %seed.loop ], [ %peeled.after, %peel ]
  %bytes = phi i64 [ 0, %seed.loop ], [ %bytes.after, %peel ]
  %lost.count = load i64, ptr %count.field
  %is.peeled = icmp eq i64 %peeled, %lost.count
  br i1 %is.peeled, label %done, label %peel
peel:
  %place = getelementptr ptr, ptr %lost, i64 %peeled
  %to.peel = load ptr, ptr %place
  %lost.size = call i64 @scan_block(ptr %search, ptr %to.peel, i64 -1)
  %bytes.after = add i64 %bytes, %lost.size
  %peeled.after = add i64 %peeled, 1
  br label %peel.loop

done:
  store i64 %bytes, ptr %lost.bytes
  ret i64 %peeled
}
