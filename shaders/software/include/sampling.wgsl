// Reading textures, exactly or smoothly. It needs `texels.wgsl`.

// The most samples taken along a footprint that is long and thin.
const MAX_TAPS: f32 = 4.0;

struct Texel {
    colour: vec4<f32>,  // blue, green and red, multiplied by the coverage, which comes last
    glow: f32,
}

// A weighted sum of texels. Each field is left at the scale of its place in the word, so that it is
// scaled once and not for every texel.
struct Sum {
    colour: vec4<f32>,
    dullness: f32,
}

// A pixel's footprint on a texture, in widths and heights of it.
struct Footprint {
    across: vec2<f32>,  // the step from one column of the picture to the next
    down: vec2<f32>,    // the step from one row to the next
    repeats: vec2<bool>,
}

// How to read a footprint, wherever it lies.
struct Sampling {
    level: f32,         // how many times the texture is halved; a fraction blends two copies
    extent: vec2<f32>,  // texels of the finer copy that a tap averages
    repeats: vec2<bool>,
    taps: f32,
    spacing: vec2<f32>,  // the step from one tap to the next
}

fn size_of(picture: Picture) -> vec2<f32> {
    return vec2(f32(i32(picture.width)), f32(i32(picture.height)));
}

fn add_texel(sum: Sum, packed: u32, weight: f32) -> Sum {
    let colour: vec4<u32> = vec4(vec3(packed) & vec3(0xffu, 0xff00u, 0xff0000u), packed >> 28u);
    return Sum(
        sum.colour + vec4<f32>(vec4<i32>(colour)) * weight,
        sum.dullness + f32(i32(packed & 0xf000000u)) * weight,
    );
}

fn texel_of(sum: Sum) -> Texel {
    const SCALE: vec4<f32> = 1.0 / vec4<f32>(0xff, 0xff00, 0xff0000, 0xf);
    return Texel(sum.colour * SCALE, 1.0 - sum.dullness * (1.0 / f32(0xf000000)));
}

fn unpack_texel(packed: u32) -> Texel {
    return texel_of(add_texel(Sum(), packed, 1.0));
}

// The first stored column of the copy that is halved `level` times. Every copy keeps the full
// height's spacing, so finding one needs no list of offsets.
fn level_column(width: u32, level: u32) -> u32 {
    return 2u * (width - (width >> level)) + level;
}

// Adds the average of a box of texels from one copy, at most one texel in size. A small box keeps
// texels crisp, with only their borders blended, and a box of one is plain bilinear filtering.
fn add_tap(sum: Sum, picture: Picture, sampling: Sampling, copy: f32, centre: vec2<f32>) -> Sum {
    let level: u32 = u32(i32(copy));
    let halved: vec2<u32> = vec2(picture.width, picture.height) >> vec2(level);
    let size: vec2<i32> = vec2<i32>(max(halved, vec2(1u)));
    let at: vec2<f32> = select(saturate(centre), fract(centre), sampling.repeats) * vec2<f32>(size);
    let border: vec2<i32> = vec2<i32>(at + 0.5);
    let box: vec2<f32> = select(vec2(1.0), sampling.extent, copy <= sampling.level);
    let beyond: vec2<f32> = saturate((at - vec2<f32>(border)) / box + 0.5);

    let before_first: vec2<i32> = select(vec2(0), size - 1, sampling.repeats);
    let after_last: vec2<i32> = select(size - 1, vec2(0), sampling.repeats);
    let low: vec2<u32> = vec2<u32>(select(border - 1, before_first, border == vec2(0)));
    let high: vec2<u32> = vec2<u32>(select(border, after_last, border == size));
    let stored: vec2<u32> = level_column(picture.width, level) + vec2(low.x, high.x);
    let starts: vec2<u32> = vec2(column_texel(picture, stored.x), column_texel(picture, stored.y));
    let corners: vec4<u32> = starts.xxyy + vec4(low.y, high.y, low.y, high.y);

    let share: f32 = (1.0 - abs(copy - sampling.level)) / sampling.taps;
    let across: vec2<f32> = vec2(1.0 - beyond.x, beyond.x) * share;
    let weights: vec4<f32> = across.xxyy * vec2(1.0 - beyond.y, beyond.y).xyxy;
    var total: Sum = add_texel(sum, texel_at(corners.x), weights.x);
    total = add_texel(total, texel_at(corners.y), weights.y);
    total = add_texel(total, texel_at(corners.z), weights.z);
    return add_texel(total, texel_at(corners.w), weights.w);
}

fn sample_smooth(picture: Picture, sampling: Sampling, centre: vec2<f32>) -> Texel {
    var sum: Sum;
    var tap: f32 = 0.0;
    var copy: f32 = floor(sampling.level);
    // A round for each copy of each tap. A software adapter would run the body of an `if` for the
    // second copy even where there is none.
    while tap < sampling.taps {
        let aside: vec2<f32> = sampling.spacing * (tap + 0.5 - sampling.taps / 2.0);
        sum = add_tap(sum, picture, sampling, copy, centre + aside);
        let is_last_copy: bool = copy >= sampling.level;
        tap += select(0.0, 1.0, is_last_copy);
        copy = select(copy + 1.0, floor(sampling.level), is_last_copy);
        if tap >= sampling.taps {
            break;
        }
    }
    return texel_of(sum);
}

// The footprint's length in texels, across the picture and down it.
fn footprint_lengths(picture: Picture, footprint: Footprint) -> vec2<f32> {
    let size: vec2<f32> = size_of(picture);
    return max(vec2(length(footprint.across * size), length(footprint.down * size)), vec2(1.0));
}

// One tap, from the copies whose texels are nearest to `span` texels of the original in size.
fn one_tap(picture: Picture, footprint: Footprint, span: f32) -> Sampling {
    let last_level: i32 = firstLeadingBit(i32(picture.width | picture.height));
    let level: f32 = clamp(log2(span), 0.0, f32(last_level));
    let reach: vec2<f32> = max(abs(footprint.across), abs(footprint.down)) * size_of(picture);
    // A built-in picture starts at an odd index, and is magnified smoothly.
    let is_soft: bool = (level >= 1.0) | ((picture.first_texel & 1u) == 1u);
    let extent: vec2<f32> = select(clamp(reach, vec2(1e-4), vec2(1.0)), vec2(1.0), is_soft);
    return Sampling(level, extent, footprint.repeats, 1.0, vec2(0.0));
}

// Several taps along the footprint's longer side keep a surface sharp at a glancing angle.
fn several_taps(picture: Picture, footprint: Footprint) -> Sampling {
    let lengths: vec2<f32> = footprint_lengths(picture, footprint);
    let longer: f32 = max(lengths.x, lengths.y);
    let shorter: f32 = min(lengths.x, lengths.y);
    let taps: f32 = min(round(longer / shorter), MAX_TAPS);
    var sampling: Sampling = one_tap(picture, footprint, max(longer / taps, shorter));
    sampling.taps = taps;
    sampling.spacing = select(footprint.down, footprint.across, lengths.x > lengths.y) / taps;
    return sampling;
}
