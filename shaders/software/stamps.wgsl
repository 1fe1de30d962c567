// Blends text and shapes over what `overlay` has drawn. The CPU draws each at the size that it is
// shown, as a stamp, so nothing is filtered. The patches and their lists are as in `overlay`, and
// an invocation takes one column of one patch.
//
// Includes: texels

@group(0) @binding(0) var<uniform> stamp_canvas: Canvas;
@group(0) @binding(1) var stamp_patches: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(2) var listed_stamps: texture_storage_2d<r32uint, read>;
@group(0) @binding(3) var stamp_quads: texture_storage_2d<rgba32uint, read>;
@group(0) @binding(4) var<storage, read_write> pixels: array<u32>;
// Each stamp column by column, with red in the lowest byte. Colours are multiplied by the opacity.
// A clear pixel holds instead the number of clear ones that follow it in its column.
@group(0) @binding(5) var stamp_pixels: texture_storage_2d<r32uint, read>;

const LEAST_OPACITY: u32 = 0x01000000u;

// A stamp's last column and row repeat, so a solid quad is a stamp of one white pixel.
struct StampQuad {
    columns: u32,       // a packed range
    rows: u32,          // a packed range
    colour: u32,
    first_pixel: u32,   // an index into `stamp_pixels`
    corner: vec2<i32>,  // pixels of the slab
    size: vec2<i32>,    // the stamp's, in pixels
}

fn load_stamp_quad(place: u32) -> StampQuad {
    let first: u32 = 2u * textureLoad(listed_stamps, in_table(place)).x;
    let words: vec4<u32> = textureLoad(stamp_quads, in_table(first));
    let rest: vec4<i32> = bitcast<vec4<i32>>(textureLoad(stamp_quads, in_table(first + 1u)));
    return StampQuad(words.x, words.y, words.z, words.w, rest.xy, rest.zw);
}

// Draws a quad on some rows of column `x`, whose top pixel in the target is at `start`.
fn draw_stamp(quad: StampQuad, x: u32, start: u32, patch_rows: vec2<u32>) {
    let columns: vec2<u32> = unpack_range(quad.columns);
    let own: vec2<u32> = clamp(unpack_range(quad.rows), patch_rows.xx, patch_rows.yy);
    let rows: vec2<u32> = select(own, vec2(0u), x < columns.x || x >= columns.y);
    let last: vec2<i32> = quad.size - 1;
    let column: u32 = quad.first_pixel + u32(min(i32(x) - quad.corner.x, last.x) * quad.size.y);
    let opacity: f32 = f32(i32(quad.colour >> 24u)) / (255.0 * 255.0);
    let tint: vec3<f32> = channels(quad.colour) * opacity;

    for (var y: u32 = rows.x; y < rows.y; y++) {
        let row: u32 = u32(min(i32(y) - quad.corner.y, last.y));
        let pixel: u32 = textureLoad(stamp_pixels, in_table(column + row)).x;
        if pixel >= LEAST_OPACITY {
            let at: u32 = pixel_index(start, y);
            let clearness: f32 = 1.0 - f32(i32(pixel >> 24u)) * opacity;
            // Reading the target is the dearest step, so an opaque pixel goes without.
            var behind: u32;
            if (pixel & quad.colour) < OPAQUE {
                behind = pixels[at];
            }
            pixels[at] = pack_colour(channels(pixel).zyx * tint + channels(behind) * clearness);
        }
        y += select(pixel, 0u, pixel >= LEAST_OPACITY);
        if y + 1u >= rows.y {
            break;
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn draw_stamps(@builtin(global_invocation_id) id: vec3<u32>) {
    let view: Canvas = stamp_canvas;
    let index: u32 = id.y * PATCHES_A_ROW + id.x / PATCH_COLUMNS;
    if id.x >= PATCHES_A_ROW * PATCH_COLUMNS || index >= view.patch_count {
        return;
    }
    let words: vec4<u32> =
        textureLoad(stamp_patches, in_table(shuffled(index, 8u, view.patch_count / 8u)));
    let own: Patch = Patch(words.x, words.y, words.z, words.w);
    let x: u32 = own.left + id.x % PATCH_COLUMNS;
    let start: u32 = column_start(view.size.y, x);
    let taken: vec2<u32> = own.first_listed
        + min((view.round + vec2(0u, 1u)) * view.round_quads, vec2(own.listed_count));

    for (var place: u32 = taken.x; place < taken.y; place++) {
        draw_stamp(load_stamp_quad(place), x, start, unpack_range(own.rows));
        if place + 1u >= taken.y {
            break;
        }
    }
}
