// Casts one ray a column through the tile grid, and records the wall that it hits.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> tiles: array<u32>;  // two to a word
@group(0) @binding(2) var<storage, read> materials: array<vec4<u32>>;
@group(0) @binding(3) var<storage, read> textures: array<Texture>;
@group(0) @binding(4) var<storage, read_write> columns: array<Column>;

// The direction in which a face is seen, which is also its index in a material.
const NORTH: u32 = 0u;
const EAST: u32 = 1u;
const SOUTH: u32 = 2u;
const WEST: u32 = 3u;

struct Hit {
    depth: f32,
    tile: u32,
    face: u32,
    u: f32,  // from the face's left edge as it is seen, 0 to 1
}

// `ray` is one unit long in the view direction, so distances along it are view depths.
fn walk(ray: vec2<f32>) -> Hit {
    let origin: vec2<i32> = frame.camera_cell;
    let offset: vec2<f32> = frame.camera_offset;
    let map_size: vec2<u32> = frame.map_size;

    // A ray along an axis counts as going forward on the other one, where the gap is never zero.
    let ascending: vec2<bool> = ray >= vec2(0.0);
    let step: vec2<i32> = select(vec2(-1), vec2(1), ascending);
    let first_gap: vec2<f32> = select(offset, 1.0 - offset, ascending);
    let depth_a_cell: vec2<f32> = 1.0 / max(abs(ray), vec2(1e-20));

    var crossed: vec2<i32> = vec2(0);
    var depth: f32;
    var crossed_x: bool;
    var tile: u32 = 0u;
    // The test is at the top on purpose. After a `break` further down, Mesa 22's GL driver gives a
    // ray that stopped early the values from its neighbours' later rounds.
    while tile == 0u {
        // Multiplied afresh, because a running sum would drift over thousands of cells.
        let next: vec2<f32> = (first_gap + vec2<f32>(crossed)) * depth_a_cell;
        // One axis at a time, so that a ray through a corner cannot slip between two walls.
        crossed_x = next.x < next.y;
        depth = min(next.x, next.y);
        crossed += select(vec2(0, 1), vec2(1, 0), crossed_x);

        let cell: vec2<u32> = bitcast<vec2<u32>>(origin + crossed * step);
        let index: u32 = cell.y * map_size.x + cell.x;
        tile = select(1u, (tiles[index / 2u] >> (index % 2u * 16u)) & 0xffffu, all(cell < map_size));
    }

    let within: vec2<f32> = offset + ray * depth - vec2<f32>(crossed * step);
    let east_or_west: u32 = select(WEST, EAST, ascending.x);
    let face: u32 = select(select(NORTH, SOUTH, ascending.y), east_or_west, crossed_x);
    let along: f32 = select(within.x, within.y, crossed_x);
    let u: f32 = select(1.0 - along, along, face == NORTH || face == EAST);
    return Hit(max(depth, NEAREST_DEPTH), tile, face, u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn cast_rays(@builtin(global_invocation_id) id: vec3<u32>) {
    // The unused end of the last panel is cast too, so that later passes can work in whole groups.
    if id.x >= frame.panel_count * PANEL_COLUMNS {
        return;
    }
    let hit: Hit = walk(frame.forward + right_of(frame.forward) * ray_slope(frame, id.x));
    let texture: Texture = textures[materials[hit.tile - 1u][hit.face]];
    columns[id.x] = Column(
        hit.depth,
        texture.first_texel + texture_column(texture, hit.u) * texture.height,
        f32(texture.height),
        pack_range(rows_at_depth(frame, hit.depth)),
    );
}
