// Sorts the sprites of each bin, nearest first. One workgroup takes one bin.
//
// A bitonic sort compares the same pairs whatever the data, so all the pairs of a step can be
// compared at once. Sorted runs are merged into runs twice as long: first each entry meets its
// mirror image in the other half, and then partners at half the distance, and half again.

@group(0) @binding(15) var<storage, read> billboards: array<Billboard>;
@group(0) @binding(16) var<storage, read> bin_counts: array<u32>;
@group(0) @binding(17) var<storage, read_write> lists: array<u32>;

const SORTERS: u32 = 64u;

// Of two sprites at one depth the earlier is in front, so that every frame has the same order.
fn is_in_front(a: u32, b: u32) -> bool {
    let depths: vec2<f32> = vec2(billboards[a].depth, billboards[b].depth);
    return depths.x < depths.y || (depths.x == depths.y && a < b);
}

fn put_in_order(first: u32, second: u32) {
    let pair: vec2<u32> = vec2(lists[first], lists[second]);
    if is_in_front(pair.y, pair.x) {
        lists[first] = pair.y;
        lists[second] = pair.x;
    }
}

@compute @workgroup_size(SORTERS)
fn bitonic_sort(
    @builtin(workgroup_id) bin: vec3<u32>,
    @builtin(local_invocation_index) sorter: u32,
) {
    let start: u32 = bin_start(bin.x);
    let count: u32 = min(bin_counts[bin.x], frame.bin_capacity);
    for (var run: u32 = 1u; run < count; run *= 2u) {
        for (var gap: u32 = run; gap > 0u; gap /= 2u) {
            let flip: u32 = select(gap, 2u * run - 1u, gap == run);
            for (var pair: u32 = sorter; pair < count; pair += SORTERS) {
                // The lower entry of a pair is the one whose `gap` bit is clear.
                let lower: u32 = pair + (pair & ~(gap - 1u));
                if lower >= count {
                    break;
                }
                if (lower ^ flip) < count {
                    put_in_order(start + lower, start + (lower ^ flip));
                }
            }
            storageBarrier();
        }
    }
}
