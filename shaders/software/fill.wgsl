// Only writes every pixel, dispatched like `shade`. The benchmark uses it as the adapter's limit.
//
// Includes: store

override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> frame: Frame;

@compute @workgroup_size(WORKGROUP_SIZE)
fn fill(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x * 8u >= frame.size.x {
        return;
    }
    let start: u32 = column_start(frame.size.y, id.x * 8u) / 8u;
    let colour: vec4<u32> = vec4(frame.floor);
    let strip_end: u32 = min((id.y + 1u) * STRIP_ROWS, frame.size.y);
    for (var y: u32 = id.y * STRIP_ROWS; y < strip_end; y++) {
        store_eight(start + y * (PANEL_COLUMNS / 8u), colour, colour);
    }
}
