// Blends the overlay's rectangles onto the finished picture. The renderer cuts the picture into
// patches, and lists for each the quads that touch it, so what is uncovered costs nothing. An
// invocation takes one column of one patch.
//
// Includes: texels, sampling

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var<storage, read> patches: array<Patch>;
@group(0) @binding(2) var listed: texture_storage_2d<r32uint, read>;
@group(0) @binding(3) var quads: texture_storage_2d<rgba32uint, read>;
// A copy of the parts of the target that have patches, which is copied back afterwards.
@group(0) @binding(4) var backdrop: texture_storage_2d<r32uint, read_write>;

// The part of one quad in one column of a patch.
struct Stroke {
    start: u32,       // of the column in the target
    rows: vec2<u32>,
    colour: vec4<f32>,
    u: f32,
    top: f32,         // of the quad, in rows of the slab
    size: vec2<f32>,  // of the quad, in pixels
}

fn load_quad(index: u32) -> Quad {
    let rest: vec4<u32> = textureLoad(quads, in_table(4u * index + 3u));
    return Quad(
        bitcast<vec4<f32>>(textureLoad(quads, in_table(4u * index))),
        textureLoad(quads, in_table(4u * index + 1u)),
        textureLoad(quads, in_table(4u * index + 2u)),
        rest.x,
        rest.y,
        rest.z,
        rest.w,
    );
}

fn v_at(stroke: Stroke, y: u32) -> f32 {
    return (f32(i32(y)) + 0.5 - stroke.top) / stroke.size.y;
}

// A bit for each row of a bitmap, in the stroke's column. A solid quad has every bit set.
fn bitmap_column(stroke: Stroke, quad: Quad) -> u32 {
    let shift: vec4<u32> = vec4(15u - index_below(stroke.u * 16.0, 16u));
    let upper: vec4<u32> = (quad.upper_rows >> shift) & vec4(0x10001u);
    let lower: vec4<u32> = (quad.lower_rows >> shift) & vec4(0x10001u);
    let halves: u32 = dot(upper | (lower << vec4(8u)), vec4(1u, 4u, 16u, 64u));
    return (halves | (halves >> 15u)) & 0xffffu;
}

fn draw(stroke: Stroke, quad: Quad) {
    let is_picture: bool = quad.picture != NO_TEXTURE;
    var picture: Picture = Picture(1u, 1u, 16u);
    if is_picture {
        picture = unpack_picture(quad.picture, quad.upper_rows.x);
    }
    let column: u32 = picture_column(picture, stroke.u);
    let bits: u32 = bitmap_column(stroke, quad);
    let texel_count: f32 = f32(i32(picture.height));

    // Most of a picture is usually empty, and only smoothing reaches into that.
    let set_rows: vec2<u32> = vec2(firstTrailingBit(bits | 0x10000u), firstLeadingBit(bits) + 1u);
    let opaque: vec2<u32> = select(set_rows, opaque_rows_of_column(picture, column), is_picture);
    let span: vec2<f32> =
        stroke.top + vec2<f32>(vec2<i32>(opaque)) / texel_count * stroke.size.y + vec2(-0.01, 0.01);
    let rows: vec2<u32> =
        select(max(pixels_within(span, stroke.rows.y), stroke.rows.xx), stroke.rows, IS_SMOOTH && is_picture);

    let pixel: vec2<f32> = 1.0 / stroke.size;
    let footprint: Footprint =
        Footprint(vec2(0.0), vec2(pixel.x, 0.0), vec2(0.0, pixel.y), vec2(false));
    let lengths: vec2<f32> = footprint_lengths(picture, footprint);
    var y: u32 = rows.x;
    loop {
        let v: f32 = v_at(stroke, y);
        let row: u32 = index_below(v * texel_count, picture.height);
        let stored: u32 = texel_at(column_texel(picture, column) + row);
        var texel: Texel = unpack_texel(select(0u - ((bits >> row) & 1u), stored, is_picture));
        if IS_SMOOTH && is_picture {
            texel = sample_span(picture, footprint, vec2(stroke.u, v), max(lengths.x, lengths.y));
        }
        let tint: vec3<f32> = mix(stroke.colour.rgb, vec3(1.0), texel.glow);
        let colour: vec4<f32> = texel.colour * vec4(255.0 * tint, 1.0) * stroke.colour.a;
        let at: vec2<u32> = in_table(stroke.start + y * PANEL_COLUMNS);
        if y < rows.y && colour.a > 0.0 {
            // What is opaque reads a pixel that is sure to be in the cache.
            let behind: vec3<f32> = channels(textureLoad(backdrop, at * u32(colour.a < 1.0)).x);
            textureStore(backdrop, at, vec4(pack_colour(colour.rgb + behind * (1.0 - colour.a))));
        }
        y++;
        continuing {
            break if y >= rows.y;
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
    let own: Patch = patches[index];
    let x: u32 = own.left + id.x % PATCH_COLUMNS;
    let own_rows: vec2<u32> = unpack_range(own.rows);
    let taken: vec2<u32> = own.first_listed
        + min((view.round + vec2(0u, 1u)) * view.round_quads, vec2(own.listed_count));

    for (var place: u32 = taken.x; place < taken.y; place++) {
        let quad: Quad = load_quad(textureLoad(listed, in_table(place)).x);
        let columns: vec2<u32> = unpack_range(quad.columns);
        let rows: vec2<u32> = clamp(unpack_range(quad.rows), own_rows.xx, own_rows.yy);
        let stroke: Stroke = Stroke(
            column_start(view.size.y, x),
            select(vec2(0u), rows, x >= columns.x && x < columns.y),
            unpack4x8unorm(quad.colour),
            (f32(x) + 0.5 - quad.place_and_size.x) / quad.place_and_size.z,
            quad.place_and_size.y,
            quad.place_and_size.zw,
        );
        draw(stroke, quad);
    }
}
