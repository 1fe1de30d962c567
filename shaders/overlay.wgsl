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

// `colour` is multiplied by its opacity.
fn cover(stroke: Stroke, y: u32, colour: vec4<f32>) {
    let at: vec2<u32> = in_table(stroke.start + y * PANEL_COLUMNS);
    if colour.a > 0.0 {
        let behind: vec3<f32> = channels(textureLoad(backdrop, at).x);
        textureStore(backdrop, at, vec4(pack_colour(colour.rgb * 255.0 + behind * (1.0 - colour.a))));
    }
}

// A solid quad is a bitmap with every bit set.
fn draw_bitmap(stroke: Stroke, quad: Quad) {
    let shift: vec4<u32> = vec4(15u - u32(clamp(i32(stroke.u * 16.0), 0, 15)));
    let upper: vec4<u32> = (quad.upper_rows >> shift) & vec4(0x10001u);
    let lower: vec4<u32> = (quad.lower_rows >> shift) & vec4(0x10001u);
    let halves: u32 = dot(upper | (lower << vec4(8u)), vec4(1u, 4u, 16u, 64u));
    let column: u32 = halves | (halves >> 15u);

    let colour: vec4<f32> = vec4(stroke.colour.rgb, 1.0) * stroke.colour.a;
    for (var y: u32 = stroke.rows.x; y < stroke.rows.y; y++) {
        let row: u32 = index_below(v_at(stroke, y) * 16.0, 16u);
        if ((column >> row) & 1u) == 1u {
            cover(stroke, y, colour);
        }
    }
}

fn draw_picture(stroke: Stroke, quad: Quad) {
    let picture: Picture = picture_at(load_texture(quad.picture & 0xffffu), quad.picture >> 16u);
    let column: u32 = picture_column(picture, stroke.u);
    let texel_count: f32 = f32(i32(picture.height));
    // Most of a picture is usually empty, and only smoothing reaches into that.
    let opaque: vec2<f32> = vec2<f32>(vec2<i32>(opaque_rows_of_column(picture, column)));
    let span: vec2<f32> = stroke.top + opaque / texel_count * stroke.size.y + vec2(-0.5, 0.5);
    let rows: vec2<u32> =
        select(max(pixels_within(span, stroke.rows.y), stroke.rows.xx), stroke.rows, IS_SMOOTH);

    let pixel: vec2<f32> = 1.0 / stroke.size;
    let footprint: Footprint =
        Footprint(vec2(0.0), vec2(pixel.x, 0.0), vec2(0.0, pixel.y), vec2(false));
    let lengths: vec2<f32> = footprint_lengths(picture, footprint);
    for (var y: u32 = rows.x; y < rows.y; y++) {
        let v: f32 = v_at(stroke, y);
        var texel: Texel;
        if IS_SMOOTH {
            texel = sample_span(picture, footprint, vec2(stroke.u, v), max(lengths.x, lengths.y));
        } else {
            let row: u32 = index_below(v * texel_count, picture.height);
            texel = unpack_texel(texel_at(picture.first_texel + column * picture.height + row));
        }
        let tint: vec3<f32> = mix(stroke.colour.rgb, vec3(1.0), texel.glow);
        cover(stroke, y, texel.colour * vec4(tint, 1.0) * stroke.colour.a);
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
        if quad.picture != NO_TEXTURE {
            draw_picture(stroke, quad);
        } else {
            draw_bitmap(stroke, quad);
        }
    }
}
