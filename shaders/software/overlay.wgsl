// Blends the overlay's rectangles onto the finished picture. The renderer cuts the picture into
// patches, and lists for each the quads that touch it, so what is uncovered costs nothing. An
// invocation takes one column of one patch.
//
// Includes: texels, sampling

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var patches: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(2) var listed: texture_storage_2d<r32uint, read>;
@group(0) @binding(3) var quads: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(4) var<storage, read_write> pixels: array<u32>;

// One column of a patch.
struct Strip {
    x: u32,
    start: u32,  // the index of the column's top pixel in the target
    rows: vec2<u32>,
}

fn load_quad(place: u32) -> Quad {
    let first: u32 = 4u * textureLoad(listed, in_table(place)).x;
    let rest: vec4<u32> = textureLoad(quads, in_table(first + 3u));
    return Quad(
        bitcast<vec4<f32>>(textureLoad(quads, in_table(first))),
        textureLoad(quads, in_table(first + 1u)),
        textureLoad(quads, in_table(first + 2u)),
        rest.x,
        rest.y,
        rest.z,
        rest.w,
    );
}

fn u_at(quad: Quad, x: u32) -> f32 {
    return (f32(i32(x)) + 0.5 - quad.place_and_size.x) / quad.place_and_size.z;
}

fn v_at(quad: Quad, y: u32) -> f32 {
    return (f32(i32(y)) + 0.5 - quad.place_and_size.y) / quad.place_and_size.w;
}

// The rows of the strip that show the quad from one `v` to another.
fn rows_shown(strip: Strip, quad: Quad, v: vec2<f32>) -> vec2<u32> {
    // The margin keeps rounding from cutting off a row.
    let span: vec2<f32> = quad.place_and_size.y + v * quad.place_and_size.w + vec2(-0.01, 0.01);
    let own: vec2<u32> = clamp(unpack_range(quad.rows), strip.rows.xx, strip.rows.yy);
    let columns: vec2<u32> = unpack_range(quad.columns);
    let is_beside: bool = strip.x < columns.x || strip.x >= columns.y;
    return select(max(pixels_within(span, own.y), own.xx), vec2(0u), is_beside);
}

// Blends a colour over one pixel. `colour` is from 0 to 255, and multiplied by the opacity.
fn cover(strip: Strip, y: u32, colour: vec3<f32>, opacity: f32) {
    let at: u32 = pixel_index(strip.start, y);
    var behind: u32;
    if opacity < 1.0 {
        behind = pixels[at];
    }
    pixels[at] = pack_colour(colour + channels(behind) * (1.0 - opacity));
}

fn opacity_of(quad: Quad) -> f32 {
    return f32(i32(quad.colour >> 24u)) / 255.0;
}

// A solid quad is a bitmap with every bit set.
fn draw_bitmap(strip: Strip, quad: Quad) {
    let shift: vec4<u32> = vec4(15u - index_below(u_at(quad, strip.x) * 16.0, 16u));
    let upper: vec4<u32> = (quad.upper_rows >> shift) & vec4(0x10001u);
    let lower: vec4<u32> = (quad.lower_rows >> shift) & vec4(0x10001u);
    let halves: u32 = dot(upper | (lower << vec4(8u)), vec4(1u, 4u, 16u, 64u));
    // A bit for each row of this column.
    let bits: u32 = (halves | (halves >> 15u)) & 0xffffu;
    let used: vec2<i32> = vec2(firstTrailingBit(i32(bits)), firstLeadingBit(i32(bits)) + 1);
    let rows: vec2<u32> = rows_shown(strip, quad, vec2<f32>(max(used, vec2(0))) / 16.0);
    let opacity: f32 = opacity_of(quad);
    let colour: vec3<f32> = channels(quad.colour) * opacity;

    for (var y: u32 = rows.x; y < rows.y; y++) {
        if ((bits >> index_below(v_at(quad, y) * 16.0, 16u)) & 1u) == 1u {
            cover(strip, y, colour, opacity);
        }
        if y + 1u >= rows.y {
            break;
        }
    }
}

fn draw_picture(strip: Strip, quad: Quad) {
    let picture: Picture = unpack_picture(quad.picture, quad.upper_rows.x);
    let u: f32 = u_at(quad, strip.x);
    let column: u32 = picture_column(picture, u);
    let texel_count: f32 = f32(i32(picture.height));
    // Most of a picture is usually empty, and only smoothing reaches into that.
    let used: vec2<f32> =
        vec2<f32>(vec2<i32>(opaque_rows_of_column(picture, column))) / texel_count;
    let rows: vec2<u32> = rows_shown(strip, quad, select(used, vec2(0.0, 1.0), IS_SMOOTH));
    let pixel: vec2<f32> = 1.0 / quad.place_and_size.zw;
    let footprint: Footprint = Footprint(vec2(pixel.x, 0.0), vec2(0.0, pixel.y), vec2(false));
    let lengths: vec2<f32> = footprint_lengths(picture, footprint);
    let sampling: Sampling = one_tap(picture, footprint, max(lengths.x, lengths.y));
    let tint: vec3<f32> = channels(quad.colour);
    let opacity: f32 = opacity_of(quad);

    for (var y: u32 = rows.x; y < rows.y; y++) {
        let row: u32 = index_below(v_at(quad, y) * texel_count, picture.height);
        var texel: Texel = unpack_texel(texel_at(column_texel(picture, column) + row));
        if IS_SMOOTH {
            texel = sample_smooth(picture, sampling, vec2(u, v_at(quad, y)));
        }
        if texel.colour.a > 0.0 {
            let colour: vec3<f32> = texel.colour.rgb * mix(tint, vec3(255.0), texel.glow);
            cover(strip, y, colour * opacity, texel.colour.a * opacity);
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn draw_overlay(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Canvas = canvas;
    let index: u32 = id.y * PATCHES_A_ROW + id.x / PATCH_COLUMNS;
    if id.x >= PATCHES_A_ROW * PATCH_COLUMNS || index >= view.patch_count {
        return;
    }
    let words: vec4<u32> =
        textureLoad(patches, in_table(shuffled(index, 8u, view.patch_count / 8u)));
    let own: Patch = Patch(words.x, words.y, words.z, words.w);
    let x: u32 = own.left + id.x % PATCH_COLUMNS;
    let strip: Strip = Strip(x, column_start(view.size.y, x), unpack_range(own.rows));
    let taken: vec2<u32> = own.first_listed
        + min((view.round + vec2(0u, 1u)) * view.round_quads, vec2(own.listed_count));

    // A software adapter runs both sides of an `if`, so pictures stay out of the inner loop.
    for (var place: u32 = taken.x; place < taken.y; place++) {
        var is_picture: bool = false;
        while !is_picture && place < taken.y {
            let quad: Quad = load_quad(place);
            is_picture = quad.picture != NO_TEXTURE;
            if !is_picture {
                draw_bitmap(strip, quad);
                place++;
            }
            if is_picture || place >= taken.y {
                break;
            }
        }
        if is_picture {
            draw_picture(strip, load_quad(place));
        }
        if place + 1u >= taken.y {
            break;
        }
    }
}
