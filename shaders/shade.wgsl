// Draws ceiling, walls and floor. An invocation runs down four neighbouring columns, and stores a
// row of them at once: on a software adapter, starting invocations and storing are what costs.

// Rows an invocation. The renderer chooses it by adapter.
override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read> columns: array<Column>;
@group(0) @binding(2) var<storage, read> texels: array<u32>;
@group(0) @binding(3) var<storage, read_write> pixels: array<vec4<u32>>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn shade(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x * 4u >= frame.size.x {
        return;
    }
    let a: Column = columns[id.x * 4u];
    let b: Column = columns[id.x * 4u + 1u];
    let c: Column = columns[id.x * 4u + 2u];
    let d: Column = columns[id.x * 4u + 3u];
    let first_texel: vec4<u32> = vec4(a.first_texel, b.first_texel, c.first_texel, d.first_texel);
    let texel_count: vec4<f32> = vec4(a.texel_count, b.texel_count, c.texel_count, d.texel_count);
    let depth: vec4<f32> = vec4(a.depth, b.depth, c.depth, d.depth);
    let rows: vec4<u32> = vec4(a.rows, b.rows, c.rows, d.rows);
    let top: vec4<u32> = rows & vec4(0xffffu);
    let bottom: vec4<u32> = rows >> vec4(16u);

    // Uniforms are copied out first, since a software adapter would fetch them on every row.
    let stride: u32 = frame.row_stride / 4u;
    let ceiling_colour: vec4<u32> = vec4(frame.ceiling_colour);
    let floor_colour: vec4<u32> = vec4(frame.floor_colour);
    let horizon: f32 = frame.centre.y;
    let texels_a_row: vec4<f32> = texel_count * depth / frame.focal_length;
    let texel_at_horizon: vec4<f32> = texel_count * (1.0 - frame.eye_height);

    var y: u32 = id.y * STRIP_ROWS;
    let strip_end: u32 = min(y + STRIP_ROWS, frame.size.y);
    let ceiling_end: u32 = min(min(min(top.x, top.y), min(top.z, top.w)), strip_end);
    let wall_end: u32 = min(max(max(bottom.x, bottom.y), max(bottom.z, bottom.w)), strip_end);

    for (; y < ceiling_end; y++) {
        pixels[y * stride + id.x] = ceiling_colour;
    }
    for (; y < wall_end; y++) {
        let v: vec4<f32> = texel_at_horizon + (f32(y) + 0.5 - horizon) * texels_a_row;
        let at: vec4<u32> = first_texel + vec4<u32>(clamp(v, vec4(0.0), texel_count - 1.0));
        let wall: vec4<u32> = vec4(texels[at.x], texels[at.y], texels[at.z], texels[at.w]);
        let upper: vec4<u32> = select(wall, ceiling_colour, vec4(y) < top);
        pixels[y * stride + id.x] = select(upper, floor_colour, vec4(y) >= bottom);
    }
    for (; y < strip_end; y++) {
        pixels[y * stride + id.x] = floor_colour;
    }
}
