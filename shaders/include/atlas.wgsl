// Every texture of a level, packed into the pages of one texture array.
//
// A sampler can repeat only a whole page. So each picture lies within a border that carries its
// pattern on, and the shader does the repeating. Mipmaps and anisotropic filtering then work as
// usual, for any footprint that is no longer than the border is wide.
//
// A built-in sprite is trimmed: only a box round it is stored, within a clear border.

// A GPU may only estimate a footprint's length, so some of the border is kept in hand.
const BORDER_USED: f32 = 0.875;

// Red, green and blue, and how much of the texel glows. All four are multiplied by its coverage.
@group(0) @binding(10) var atlas: texture_2d_array<f32>;
// How much of each texel is there, for pictures with holes.
@group(0) @binding(11) var atlas_coverage: texture_2d_array<f32>;
// Only IS_HDR has this, and it may be half the size. After the coverage come the normal's x (right)
// and y (up), each as 0.5 + 0.5n, and the roughness. A mirror image turns x round: see `mirroring`.
@group(0) @binding(54) var atlas_relief: texture_2d_array<f32>;
@group(0) @binding(12) var atlas_sampler: sampler;

// How pictures are read in this frame. The two filters differ only in this and in the sampler.
struct Filtering {
    texel: vec2<f32>,  // the size of a texel, where a page is 1
    softness: f32,     // at 0, a pixel's footprint is a point and the result one exact texel
    least_blur: f32,   // texels: 0 keeps magnified ones crisp, and 1 blends them fully
}

// Where and how widely to sample a page.
struct Lookup {
    at: vec2<f32>,
    page: u32,
    across: vec2<f32>,
    down: vec2<f32>,
    share: f32,  // how much of the pixel's footprint this covers
}

fn crisp_filtering() -> Filtering {
    return Filtering(frame.atlas_texel, frame.softness, 0.0);
}

// What the x of a picture's normals is multiplied by.
fn mirroring(picture: Picture) -> f32 {
    return select(1.0, -1.0, picture.size.x < 0.0);
}

// How far, in texels, a picture's magnified texels blend into each other by themselves.
fn own_blur(picture: Picture, how: Filtering) -> f32 {
    return select(0.0, how.softness, picture.page >= PAINTING);
}

// Finds where to sample a picture for one pixel. `uv` runs from 0 to 1 over the picture. `across`
// and `down` are how far it moves from this pixel to the next.
fn look_up(
    picture: Picture,
    how: Filtering,
    uv: vec2<f32>,
    across: vec2<f32>,
    down: vec2<f32>,
) -> Lookup {
    let scale: vec2<f32> = picture.size * how.softness;
    let footprint: mat2x2<f32> = mat2x2(across * scale, down * scale);
    // The longer side picks the mipmap, and the picture has none coarser than its border is wide.
    let squared: f32 = max(dot(footprint[0], footprint[0]), dot(footprint[1], footprint[1]));
    let border: f32 = f32((picture.page & ~PAINTING) >> BORDER_SHIFT);
    let share: f32 = min(BORDER_USED * border * inverseSqrt(squared + 1e-18), 1.0);

    // Plain bilinear filtering would blur a magnified texel. So the lookup stays at a texel's
    // centre, and slides across to the next only while the pixel lies on the line between them.
    // Exactly on that line, an exact lookup takes the later texel.
    let blur: f32 = how.least_blur + own_blur(picture, how) + 1e-9;
    let extent: vec2<f32> = abs(footprint[0]) + abs(footprint[1]) + blur;
    let at: vec2<f32> = uv * picture.size;
    let line: vec2<f32> = round(at);
    let past: vec2<f32> = (at - line) / min(extent, vec2(1.0)) + (1.0 - how.softness) / 4.0;
    let slid: vec2<f32> = picture.origin + line + clamp(past, vec2(-0.5), vec2(0.5));

    let step: vec2<f32> = how.texel * share;
    let page: u32 = picture.page & ((1u << BORDER_SHIFT) - 1u);
    return Lookup(slid * how.texel, page, footprint[0] * step, footprint[1] * step, share);
}

// A lookup in an upright picture that does not repeat. `pixel` is how much of it a pixel covers. It
// keeps far enough from the edges not to take in what lies beyond them.
fn look_up_inside(picture: Picture, how: Filtering, uv: vec2<f32>, pixel: vec2<f32>) -> Lookup {
    let reach: vec2<f32> = max(pixel * how.softness, own_blur(picture, how) / abs(picture.size));
    let margin: vec2<f32> = min(reach / 2.0 + 1e-6, vec2(0.5));
    let bounds: vec4<f32> = unpack4x8unorm(picture.bounds);
    let limits: vec4<f32> = clamp(vec4(margin, 1.0 - margin), bounds.xyxy, bounds.zwzw);
    let inside: vec2<f32> = min(max(uv, limits.xy), limits.zw);
    return look_up(picture, how, inside, vec2(pixel.x, 0.0), vec2(0.0, pixel.y));
}

fn sample_colour(it: Lookup) -> vec4<f32> {
    return textureSampleGrad(atlas, atlas_sampler, it.at, it.page, it.across, it.down);
}

fn sample_coverage(it: Lookup) -> f32 {
    return textureSampleGrad(atlas_coverage, atlas_sampler, it.at, it.page, it.across, it.down).r;
}

const NO_RELIEF: vec3<f32> = vec3(128.0 / 255.0, 128.0 / 255.0, 1.0);

fn sample_relief(it: Lookup) -> vec3<f32> {
    return textureSampleGrad(atlas_relief, atlas_sampler, it.at, it.page, it.across, it.down).gba;
}
