// Reading textures, exactly or smoothly. It needs `texels.wgsl`.

// The most samples taken along a footprint that is long and thin.
const MAX_TAPS: f32 = 4.0;

struct Texel {
    colour: vec4<f32>,  // blue, green and red, multiplied by the coverage, which comes last
    glow: f32,
}

// A pixel's footprint on a texture, in widths and heights of it.
struct Footprint {
    centre: vec2<f32>,
    across: vec2<f32>,  // from one column of the picture to the next
    down: vec2<f32>,    // from one row to the next
    repeats: vec2<bool>,
}

fn size_of(picture: Picture) -> vec2<f32> {
    return vec2(f32(i32(picture.width)), f32(i32(picture.height)));
}

fn unpack_texel(packed: u32) -> Texel {
    let alpha: vec2<i32> = vec2<i32>(vec2(packed >> 28u, (packed >> 24u) & 15u));
    let halves: vec2<f32> = vec2<f32>(alpha) * (1.0 / 15.0);
    return Texel(vec4(channels(packed) * (1.0 / 255.0), halves.x), 1.0 - halves.y);
}

fn mix_texels(a: Texel, b: Texel, weight: f32) -> Texel {
    return Texel(mix(a.colour, b.colour, weight), mix(a.glow, b.glow, weight));
}

fn mix_stored(indices: vec2<u32>, weight: f32) -> Texel {
    return mix_texels(unpack_texel(texel_at(indices.x)), unpack_texel(texel_at(indices.y)), weight);
}

fn within_texture(uv: vec2<f32>, repeats: vec2<bool>) -> vec2<f32> {
    return select(saturate(uv), fract(uv), repeats);
}

// The first stored column of the copy that is halved `level` times. Every copy keeps the full
// height's spacing, so finding one needs no table.
fn level_column(width: u32, level: u32) -> u32 {
    return 2u * (width - (width >> level)) + level;
}

// Averages a box of `extent` texels, at most one. A small box keeps texels crisp, with only their
// borders blended, and a box of one is plain bilinear filtering.
fn sample_level(
    picture: Picture,
    level: u32,
    uv: vec2<f32>,
    extent: vec2<f32>,
    repeats: vec2<bool>,
) -> Texel {
    let halved: vec2<u32> = vec2(picture.width, picture.height) >> vec2(level);
    let size: vec2<i32> = vec2<i32>(max(halved, vec2(1u)));
    let at: vec2<f32> = uv * vec2<f32>(size);
    let border: vec2<i32> = vec2<i32>(at + 0.5);
    let weight: vec2<f32> = saturate((at - vec2<f32>(border)) / extent + 0.5);

    let before_first: vec2<i32> = select(vec2(0), size - 1, repeats);
    let after_last: vec2<i32> = select(size - 1, vec2(0), repeats);
    let low: vec2<u32> = vec2<u32>(select(border - 1, before_first, border == vec2(0)));
    let high: vec2<u32> = vec2<u32>(select(border, after_last, border == size));
    let stored: vec2<u32> = level_column(picture.width, level) + vec2(low.x, high.x);
    let starts: vec2<u32> = vec2(column_texel(picture, stored.x), column_texel(picture, stored.y));
    let rows: vec2<u32> = vec2(low.y, high.y);
    let left: Texel = mix_stored(starts.x + rows, weight.y);
    return mix_texels(left, mix_stored(starts.y + rows, weight.y), weight.x);
}

// Blends the two copies whose texels are nearest to `span` texels of the original in size.
fn sample_span(picture: Picture, footprint: Footprint, centre: vec2<f32>, span: f32) -> Texel {
    let size: vec2<f32> = size_of(picture);
    let level: f32 = clamp(log2(span), 0.0, floor(log2(max(size.x, size.y))));
    let uv: vec2<f32> = within_texture(centre, footprint.repeats);
    let reach: vec2<f32> = max(abs(footprint.across), abs(footprint.down)) * size;
    let extent: vec2<f32> = select(clamp(reach, vec2(1e-4), vec2(1.0)), vec2(1.0), level >= 1.0);

    var texel: Texel;
    // A loop, because a software adapter would run the body of an `if` for the second copy too.
    for (var copy: f32 = floor(level); copy < level + 1.0; copy += 1.0) {
        let is_first: bool = copy <= level;
        let box: vec2<f32> = select(vec2(1.0), extent, is_first);
        let found: Texel = sample_level(picture, u32(i32(copy)), uv, box, footprint.repeats);
        texel = mix_texels(texel, found, select(fract(level), 1.0, is_first));
        if copy >= level {
            break;
        }
    }
    return texel;
}

// In texels: the footprint's length across the picture, and down it.
fn footprint_lengths(picture: Picture, footprint: Footprint) -> vec2<f32> {
    let size: vec2<f32> = size_of(picture);
    return max(vec2(length(footprint.across * size), length(footprint.down * size)), vec2(1.0));
}

// Several samples along the footprint's longer side keep a surface sharp at a glancing angle.
fn sample_smooth(picture: Picture, footprint: Footprint) -> Texel {
    let lengths: vec2<f32> = footprint_lengths(picture, footprint);
    let longer: f32 = max(lengths.x, lengths.y);
    let shorter: f32 = min(lengths.x, lengths.y);
    let axis: vec2<f32> = select(footprint.down, footprint.across, lengths.x > lengths.y);
    let taps: f32 = min(round(longer / shorter), MAX_TAPS);

    var average: Texel;
    for (var tap: f32 = 0.0; tap < taps; tap += 1.0) {
        let centre: vec2<f32> = footprint.centre + axis * ((tap + 0.5) / taps - 0.5);
        let texel: Texel = sample_span(picture, footprint, centre, max(longer / taps, shorter));
        average = mix_texels(average, texel, 1.0 / (tap + 1.0));
        if tap + 1.0 >= taps {
            break;
        }
    }
    return average;
}
