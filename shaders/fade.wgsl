// Darkens the finished picture, in the shape of `shade`.

override STRIP_ROWS: u32 = 16u;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> pixels: array<vec4<u32>>;

// `kept` is in 256ths. Blue and red are far enough apart to share one multiplication.
fn darken(colours: vec4<u32>, kept: u32) -> vec4<u32> {
    let blue_and_red: vec4<u32> = ((colours & vec4(0xff00ffu)) * kept) & vec4(0xff00ff00u);
    let green: vec4<u32> = ((colours & vec4(0xff00u)) * kept) & vec4(0xff0000u);
    return ((blue_and_red | green) >> vec4(8u)) | vec4(0xff000000u);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn fade(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x * 8u >= frame.size.x {
        return;
    }
    let start: u32 = column_start(frame.size.y, id.x * 8u) / 4u;
    let kept: u32 = u32(round((1.0 - frame.fade) * 256.0));
    let strip_end: u32 = min((id.y + 1u) * STRIP_ROWS, frame.size.y);
    for (var y: u32 = id.y * STRIP_ROWS; y < strip_end; y++) {
        let at: u32 = start + y * (PANEL_COLUMNS / 4u);
        pixels[at] = darken(pixels[at], kept);
        pixels[at + 1u] = darken(pixels[at + 1u], kept);
    }
}
