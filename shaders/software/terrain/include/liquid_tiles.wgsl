// What the passes for liquid share: the tiles that they run on, and exact texels as colours. It
// needs `surface.wgsl` and `table.wgsl`.

// The reflections have one texel for this many pixels each way.
const PIXELS_A_TEXEL: u32 = 2u;

// What `list_liquid.wgsl` has found. A workgroup's x is its tile's place here.
@group(0) @binding(61) var<storage, read> liquid_tiles: array<u32>;

fn liquid_tile(workgroup: vec3<u32>) -> vec2<u32> {
    let packed: u32 = liquid_tiles[workgroup.x];
    return vec2(packed & 0xffffu, packed >> 16u);
}

fn texel_in(picture: Picture, uv: vec2<f32>) -> u32 {
    let at: vec2<f32> = clamp(uv * picture.size, vec2(0.0), picture.size - 1.0);
    return texel_at(first_texel(picture) + whole(at.x) * column_words(picture) + whole(at.y));
}

// A texel's colour from 0 to 1, with its glow last.
fn colour_of(texel: u32) -> vec4<f32> {
    return vec4(channels(texel) * (1.0 / 255.0), f32((texel & TAKES_LIGHT) == 0u));
}

fn surface_texel(paint: Paint, point: SurfacePoint) -> vec4<f32> {
    let found: vec4<f32> = colour_of(texel_in(paint.picture, point.uv));
    return select(found, unpack_colour(paint.colour), paint.is_plain);
}
