// Draws the ceiling, walls and floor of a plain scene with exact texels; `surfaces.wgsl` draws the
// rest. An invocation runs down eight neighbouring columns and stores a row of them at once: on a
// software adapter, starting invocations and storing are what costs.
//
// Includes: store

// Rows an invocation. The renderer chooses it by adapter.
override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(2) var<storage, read> columns: array<Column>;
@group(0) @binding(3) var<storage, read> texels: array<u32>;

// Four columns' walls. They are kept in locals, since a software adapter would otherwise fetch
// every value again on every row.
struct Walls {
    top: vec4<u32>,
    bottom: vec4<u32>,
    first_texel: vec4<u32>,
    last_row: vec4<f32>,  // of the texture
    texel_at_horizon: vec4<f32>,
    texels_a_row: vec4<f32>,
}

fn load_walls(view: Frame, x: u32) -> Walls {
    let a: Column = columns[x];
    let b: Column = columns[x + 1u];
    let c: Column = columns[x + 2u];
    let d: Column = columns[x + 3u];
    let rows: vec4<u32> = vec4(a.rows, b.rows, c.rows, d.rows);
    let texel_count: vec4<f32> = vec4(a.texel_count, b.texel_count, c.texel_count, d.texel_count);
    return Walls(
        rows & vec4(0xffffu),
        rows >> vec4(16u),
        vec4(a.first_texel, b.first_texel, c.first_texel, d.first_texel),
        texel_count - 1.0,
        texel_count * (1.0 - view.eye_height),
        texel_count * vec4(a.depth, b.depth, c.depth, d.depth) / view.focal_length,
    );
}

// One row of four columns, each of which may be ceiling, wall or floor there.
fn shade_row(view: Frame, walls: Walls, y: u32) -> vec4<u32> {
    let v: vec4<f32> = walls.texel_at_horizon + (f32(y) + 0.5 - view.centre.y) * walls.texels_a_row;
    // By way of `i32`, which converts in one instruction.
    let row: vec4<i32> = vec4<i32>(clamp(v, vec4(0.0), walls.last_row));
    let at: vec4<u32> = walls.first_texel + vec4<u32>(row);
    let wall: vec4<u32> = vec4(texels[at.x], texels[at.y], texels[at.z], texels[at.w]);
    let upper: vec4<u32> = select(wall, vec4(view.ceiling), vec4(y) < walls.top);
    return select(upper, vec4(view.floor), vec4(y) >= walls.bottom);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn shade(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Frame = frame;
    let x: u32 = id.x * 8u;
    if x >= view.size.x {
        return;
    }
    let left: Walls = load_walls(view, x);
    let right: Walls = load_walls(view, x + 4u);
    let top: vec4<u32> = min(left.top, right.top);
    let bottom: vec4<u32> = max(left.bottom, right.bottom);

    var y: u32 = id.y * STRIP_ROWS;
    let strip_end: u32 = min(y + STRIP_ROWS, view.size.y);
    let ceiling_end: u32 = min(min(min(top.x, top.y), min(top.z, top.w)), strip_end);
    let wall_end: u32 = min(max(max(bottom.x, bottom.y), max(bottom.z, bottom.w)), strip_end);
    let start: u32 = column_start(view.size.y, x) / 8u;
    let stride: u32 = PANEL_COLUMNS / 8u;

    for (; y < ceiling_end; y++) {
        store_eight(start + y * stride, vec4(view.ceiling), vec4(view.ceiling));
    }
    for (; y < wall_end; y++) {
        store_eight(start + y * stride, shade_row(view, left, y), shade_row(view, right, y));
    }
    for (; y < strip_end; y++) {
        store_eight(start + y * stride, vec4(view.floor), vec4(view.floor));
    }
}
