// Blends the overlay's rectangles onto the finished picture. The renderer cuts the picture into
// patches, and lists for each the quads that touch it, so what is uncovered costs nothing. An
// invocation takes one column of one patch.
//
// Includes: sampling

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var<storage, read> patches: array<Patch>;
@group(0) @binding(2) var<storage, read> listed: array<u32>;
@group(0) @binding(3) var<storage, read> quads: array<Quad>;
@group(0) @binding(4) var<storage, read> textures: array<Texture>;
@group(0) @binding(5) var<storage, read> texels: array<u32>;
@group(0) @binding(6) var<storage, read_write> pixels: array<u32>;

// The part of one quad in one column of a patch.
struct Stroke {
    start: u32,       // of the column in `pixels`
    rows: vec2<u32>,
    colour: vec4<f32>,
    u: f32,
    top: f32,         // of the quad, in rows of the slab
    size: vec2<f32>,  // of the quad, in pixels
}

fn v_at(stroke: Stroke, y: u32) -> f32 {
    return (f32(y) + 0.5 - stroke.top) / stroke.size.y;
}

// `colour` is multiplied by its opacity.
fn cover(stroke: Stroke, y: u32, colour: vec4<f32>) {
    let at: u32 = stroke.start + y * PANEL_COLUMNS;
    if colour.a > 0.0 {
        var behind: u32 = 0u;
        if colour.a < 1.0 {
            behind = pixels[at];
        }
        let blended: vec3<f32> = colour.rgb + unpack4x8unorm(behind).rgb * (1.0 - colour.a);
        pixels[at] = pack4x8unorm(vec4(blended, 1.0));
    }
}

// A solid quad is a bitmap with every bit set.
fn draw_bitmap(stroke: Stroke, quad: u32) {
    let width: f32 = f32(quads[quad].bitmap_width);
    let shift: vec4<u32> = vec4(15u - u32(clamp(stroke.u * width, 0.0, width - 1.0)));
    let upper: vec4<u32> = (quads[quad].upper_rows >> shift) & vec4(0x10001u);
    let lower: vec4<u32> = (quads[quad].lower_rows >> shift) & vec4(0x10001u);
    let halves: u32 = dot(upper | (lower << vec4(8u)), vec4(1u, 4u, 16u, 64u));
    let column: u32 = halves | (halves >> 15u);

    let colour: vec4<f32> = vec4(stroke.colour.rgb, 1.0) * stroke.colour.a;
    for (var y: u32 = stroke.rows.x; y < stroke.rows.y; y++) {
        let row: u32 = u32(i32(clamp(v_at(stroke, y) * 16.0, 0.0, 15.0)));
        cover(stroke, y, select(vec4(0.0), colour, ((column >> row) & 1u) == 1u));
    }
}

fn draw_picture(stroke: Stroke, quad: u32) {
    let texture: Texture = load_picture(quads[quad].picture);
    let pixel: vec2<f32> = 1.0 / stroke.size;
    let footprint: Footprint =
        Footprint(vec2(0.0), vec2(pixel.x, 0.0), vec2(0.0, pixel.y), vec2(false));
    let lengths: vec2<f32> = footprint_lengths(texture, footprint);
    for (var y: u32 = stroke.rows.x; y < stroke.rows.y; y++) {
        let uv: vec2<f32> = saturate(vec2(stroke.u, v_at(stroke, y)));
        var texel: Texel;
        if IS_SMOOTH {
            texel = sample_span(texture, footprint, uv, max(lengths.x, lengths.y));
        } else {
            texel = sample_nearest(texture, uv);
        }
        let tint: vec3<f32> = mix(stroke.colour.rgb, vec3(1.0), texel.glow);
        cover(stroke, y, texel.colour * vec4(tint, 1.0) * stroke.colour.a);
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn draw_overlay(@builtin(global_invocation_id) id: vec3<u32>) {
    let index: u32 = id.y * PATCHES_A_ROW + id.x / PATCH_COLUMNS;
    if id.x >= PATCHES_A_ROW * PATCH_COLUMNS || index >= canvas.patch_count {
        return;
    }
    let own: Patch = patches[index];
    let x: u32 = own.left + id.x % PATCH_COLUMNS;
    let own_rows: vec2<u32> = unpack_range(own.rows);
    let taken: vec2<u32> = own.first_listed
        + min((canvas.round + vec2(0u, 1u)) * canvas.round_quads, vec2(own.listed_count));

    for (var place: u32 = taken.x; place < taken.y; place++) {
        let quad: u32 = listed[place];
        let columns: vec2<u32> = unpack_range(quads[quad].columns);
        let rows: vec2<u32> = clamp(unpack_range(quads[quad].rows), own_rows.xx, own_rows.yy);
        let place_and_size: vec4<f32> = quads[quad].place_and_size;
        let stroke: Stroke = Stroke(
            column_start(canvas.size.y, x),
            select(vec2(0u), rows, x >= columns.x && x < columns.y),
            unpack4x8unorm(quads[quad].colour),
            (f32(x) + 0.5 - place_and_size.x) / place_and_size.z,
            place_and_size.y,
            place_and_size.zw,
        );
        if quads[quad].picture != NO_TEXTURE {
            draw_picture(stroke, quad);
        } else {
            draw_bitmap(stroke, quad);
        }
    }
}
