// Blends the rectangles of the HUD and the menus onto the finished picture, in order. The CPU lists
// the quads that touch each tile, and only tiles that have any are dispatched. One invocation takes
// a short strip of one column.
//
// Includes: strip, atlas

struct Quad {
    covered: vec4<u32>,      // the first column and row that it changes, and those past them
    picture: Picture,        // its size is zero if the quad shows a stamp
    corner: vec2<f32>,       // pixels
    pixel: vec2<f32>,        // how much of the picture a pixel covers
    stamp_size: vec2<u32>,   // pixels
    first_stamp_pixel: u32,  // an index into `stamp_pixels`
    colour: u32,
}

struct OverlayTile {
    corner: vec2<u32>,  // pixels
    first_listed: u32,
    listed_count: u32,
}

@group(0) @binding(26) var canvas: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(27) var<storage, read> quads: array<Quad>;
@group(0) @binding(28) var<storage, read> overlay_tiles: array<OverlayTile>;
@group(0) @binding(29) var<storage, read> listed_quads: array<u32>;
// Glyphs and shapes, drawn by the CPU at the size that they are shown, each column by column.
@group(0) @binding(90) var<storage, read> stamp_pixels: array<u32>;

// The rows of this invocation's strip that a quad has changed.
var<private> changed: u32;

// Where a strip crosses a quad.
struct Stroke {
    rows: u32,
    start: vec2<f32>,  // pixels from the quad's corner to the middle of the strip's top row
    pixel: vec2<f32>,
    colour: vec4<f32>,
}

// Blends a colour over one row of a strip. `colour` is already multiplied by its opacity.
fn cover(strip: Strip, row: u32, colour: vec4<f32>) {
    var behind: u32 = kept_colour(strip, row);
    if (changed & (1u << row)) == 0u {
        behind = textureLoad(canvas, vec2(strip.x, strip.top + row)).x;
    }
    keep_colour(strip, row, pack_colour(colour + unpack_colour(behind) * (1.0 - colour.a)));
    changed |= 1u << row;
}

fn uv_at(it: Stroke, row: u32) -> vec2<f32> {
    return (it.start + vec2(0.0, f32(i32(row)))) * it.pixel;
}

// A stamp's last column and row repeat, so a solid quad is a stamp of one white pixel.
fn draw_stamp(strip: Strip, it: Stroke, first_pixel: u32, size: vec2<u32>) {
    let column: u32 = first_pixel + min(u32(it.start.x), size.x - 1u) * size.y;
    let tint: vec4<f32> = vec4(it.colour.rgb, 1.0) * it.colour.a;
    for (var rows: u32 = it.rows; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let pixel: u32 = stamp_pixels[column + min(u32(it.start.y + f32(i32(row))), size.y - 1u)];
        if pixel >> 24u != 0u {
            cover(strip, row, unpack_colour(pixel) * tint);
        }
    }
}

fn draw_picture(strip: Strip, it: Stroke, filtering: Filtering, picture: Picture) {
    for (var rows: u32 = it.rows; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let lookup: Lookup = look_up_inside(picture, filtering, uv_at(it, row), it.pixel);
        let coverage: f32 = sample_coverage(lookup);
        if coverage > 0.0 {
            // Texels that glow ignore the quad's colour.
            let texel: vec4<f32> = sample_colour(lookup);
            let tinted: vec3<f32> = texel.rgb * mix(it.colour.rgb, vec3(1.0), texel.a / coverage);
            cover(strip, row, vec4(tinted, coverage) * it.colour.a);
        }
    }
}

fn draw_quad(strip: Strip, filtering: Filtering, quad: u32, rows: u32) {
    let start: vec2<f32> = vec2<f32>(vec2(strip.x, strip.top)) + 0.5 - quads[quad].corner;
    let stroke: Stroke = Stroke(rows, start, quads[quad].pixel, unpack_colour(quads[quad].colour));
    if quads[quad].picture.size.x == 0.0 {
        draw_stamp(strip, stroke, quads[quad].first_stamp_pixel, quads[quad].stamp_size);
    } else {
        draw_picture(strip, stroke, filtering, quads[quad].picture);
    }
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn overlay(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let tile: OverlayTile = overlay_tiles[listed_entry(workgroup)];
    let strip: Strip = strip_in_tile(tile.corner, id.xy, lane);
    let filtering: Filtering = crisp_filtering();
    for (var place: u32 = 0u; place < tile.listed_count; place++) {
        let quad: u32 = listed_quads[tile.first_listed + place];
        let rows: u32 = rows_within(strip, quads[quad].covered);
        if rows != 0u {
            draw_quad(strip, filtering, quad, rows);
        }
    }
    for (var rows: u32 = changed; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        textureStore(canvas, vec2(strip.x, strip.top + row), vec4(kept_colour(strip, row)));
    }
}
