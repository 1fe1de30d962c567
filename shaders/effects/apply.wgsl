// Calls an effect for each pixel of the picture. It reads a copy, so no pixel sees another's result.
//
// An effect shares this file's scope, and may not redefine what is called here. So call nothing
// that `RESERVED` in `checks.rs` does not list.
//
// Includes: inputs

override cub3d_has_loops: bool = false;

@group(0) @binding(903) var cub3d_picture: texture_storage_2d<r32uint, write>;
// Whether some pixel's loops have overrun: in this frame, and in any frame so far.
@group(0) @binding(904) var<storage, read_write> cub3d_overruns: cub3d_Overruns;

struct cub3d_Overruns {
    now: atomic<u32>,
    ever: atomic<u32>,
}

// Mesa's software drivers give neighbouring pixels one allowance of iterations between them. Once
// it is spent, they silently end every loop after one lap, and so this one too.
fn cub3d_are_loops_cut_short() -> bool {
    // This is 3, with two bits to clear. A compiler that knew that would remove the loop.
    var bits: i32 = 3 + picture_size().x / 65536;
    var laps: i32 = 0;
    while bits != 0 {
        bits &= bits - 1;
        laps++;
    }
    return laps != 2;
}

// After one pixel has overrun, the rest are not tried, or the frame could take minutes.
fn cub3d_guarded(pixel: vec2<i32>) -> vec3<f32> {
    if atomicLoad(&cub3d_overruns.now) == 0u {
        let colour: vec3<f32> = effect(pixel);
        if cub3d_iterations_left > 0 && !cub3d_are_loops_cut_short() {
            return colour;
        }
        atomicStore(&cub3d_overruns.now, 1u);
        atomicStore(&cub3d_overruns.ever, 1u);
    }
    return vec3(1.0, 0.0, 1.0);
}

@compute @workgroup_size(32, 8)
fn cub3d_apply(@builtin(global_invocation_id) id: vec3<u32>) {
    let pixel: vec2<i32> = vec2<i32>(id.xy);
    if pixel.x >= picture_size().x || pixel.y >= picture_size().y {
        return;
    }
    var colour: vec3<f32>;
    if cub3d_has_loops {
        colour = cub3d_guarded(pixel);
    } else {
        colour = effect(pixel);
    }
    let faded: vec3<f32> = clamp(colour, vec3(0.0), vec3(1.0)) * cub3d_frame.exposure;
    let bytes: vec3<u32> = vec3<u32>(vec3<i32>(faded * 255.0 + 0.5) & vec3(255)) << cub3d_shifts();
    textureStore(cub3d_picture, pixel, vec4(bytes.r | bytes.g | bytes.b | 0xff000000u));
}
