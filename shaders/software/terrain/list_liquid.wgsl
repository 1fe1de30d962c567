// Lists the tiles that show any liquid. The driver cannot skip code, so the passes for liquid would
// cost much even in the others. One invocation takes one tile.
//
// Includes: spans

// Each tile as a column, and a row in the upper half.
@group(0) @binding(61) var<storage, read_write> liquid_tiles: array<u32>;
// The workgroups of those passes. The first word counts the tiles.
@group(0) @binding(43) var<storage, read_write> liquid_workgroups: array<atomic<u32>, 3>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn list_liquid(@builtin(global_invocation_id) id: vec3<u32>) {
    var has_liquid: bool = false;
    for (var x: u32 = id.x * TILE_SIZE; x < min((id.x + 1u) * TILE_SIZE, frame.size.x); x++) {
        has_liquid |= has_liquid_in(x, id.y);
    }
    if has_liquid {
        liquid_tiles[atomicAdd(&liquid_workgroups[0], 1u)] = id.x | (id.y << 16u);
    }
}
