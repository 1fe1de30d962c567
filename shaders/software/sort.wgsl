// The rest of the counting sort that `bin.wgsl` begins, and an exact sort within each small slice.
//
// Includes: projection

@group(0) @binding(1) var projected: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(2) var unsorted: texture_storage_2d<r32uint, read_write>;

// An invocation for each bin reserves its entries, and turns its slices' sizes into offsets.
@compute @workgroup_size(WORKGROUP_SIZE)
fn allot(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    if id.x >= view.bin_count {
        return;
    }
    var total: u32 = 0u;
    for (var slice: u32 = 0u; slice < view.slice_count; slice++) {
        set_of_bin(id.x, FIRST_SLICE_ROW + slice, total);
        total += atomicExchange(&slices.counters[id.x * view.slice_count + slice], total);
    }
    set_of_bin(id.x, FIRST_SLICE_ROW + view.slice_count, total);
    let first: u32 = min(atomicAdd(&slices.entries_allotted, total), view.entry_capacity);
    set_of_bin(id.x, FIRST_ENTRY_ROW, first);
    set_of_bin(id.x, ENTRY_COUNT_ROW, min(total, view.entry_capacity - first));
}

// Puts each sprite in its slices. It is dispatched like `count`, and visits the same ones.
@compute @workgroup_size(WORKGROUP_SIZE)
fn scatter(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let own: vec2<u32> = own_sprites(view, id.x, workgroups.x);
    var index: u32 = next_in_view(view, own.x, own.y);
    for (; index < own.y; index = next_in_view(view, index + WORKGROUP_SIZE, own.y)) {
        let depth: u32 = textureLoad(projected, in_table(2u * index)).x;
        let covered: vec2<u32> = unpack_range(textureLoad(projected, in_table(2u * index + 1u)).w);
        for (var bin: u32 = covered.x; bin < covered.y; bin++) {
            let slice: u32 = slice_at(view, bin, bitcast<f32>(depth));
            if slice < view.slice_count {
                let place: u32 = atomicAdd(&slices.counters[bin * view.slice_count + slice], 1u);
                if place < of_bin(bin, ENTRY_COUNT_ROW) {
                    let at: u32 = 2u * (of_bin(bin, FIRST_ENTRY_ROW) + place);
                    textureStore(unsorted, in_table(at), vec4(depth));
                    textureStore(unsorted, in_table(at + 1u), vec4(index));
                }
            }
            if bin + 1u >= covered.y {
                break;
            }
        }
    }
}

fn load_unsorted(place: u32) -> Entry {
    let depth: f32 = bitcast<f32>(textureLoad(unsorted, in_table(2u * place)).x);
    return Entry(depth, textureLoad(unsorted, in_table(2u * place + 1u)).x);
}

// Each bin has a row of invocations, which move each entry to its rank among those of its slice.
@compute @workgroup_size(WORKGROUP_SIZE)
fn sort(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let view: Frame = frame;
    let first: u32 = of_bin(id.y, FIRST_ENTRY_ROW);
    let count: u32 = of_bin(id.y, ENTRY_COUNT_ROW);
    for (var place: u32 = id.x; place < count; place += workgroups.x * WORKGROUP_SIZE) {
        let entry: Entry = load_unsorted(first + place);
        let row: u32 = FIRST_SLICE_ROW + slice_at(view, id.y, entry.depth);
        let start: u32 = of_bin(id.y, row);
        let end: u32 = min(of_bin(id.y, row + 1u), count);

        var rank: u32 = start;
        for (var index: u32 = start; index < end; index++) {
            let other: Entry = load_unsorted(first + index);
            let wins_tie: bool = other.depth == entry.depth && other.sprite < entry.sprite;
            rank += u32(other.depth < entry.depth || wins_tie);
            if index + 1u >= end {
                break;
            }
        }
        store_entry(first + rank, entry);
    }
}
