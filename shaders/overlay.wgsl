// Blends the rectangles of the HUD and the menus onto the finished picture, in order. The CPU lists
// the quads that touch each tile, and only tiles that have any are dispatched. One invocation takes
// a short strip of one column.
//
// Includes: strip, atlas

struct Quad {
    covered: vec4<u32>,     // the first column and row that it changes, and those past them
    bitmap: array<u32, 8>,  // sixteen columns, two to a word, each with its top row lowest
    picture: Picture,       // its size is zero if the quad shows the bitmap
    corner: vec2<f32>,      // pixels
    pixel: vec2<f32>,       // how much of the picture or the bitmap a pixel covers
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

// A solid quad is a bitmap with every bit set.
fn draw_bitmap(strip: Strip, it: Stroke, quad: u32) {
    let column: u32 = min(u32(uv_at(it, 0u).x * 16.0), 15u);
    let bits: u32 = quads[quad].bitmap[column / 2u] >> (column % 2u * 16u);
    for (var rows: u32 = it.rows; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let bit: i32 = clamp(i32(uv_at(it, row).y * 16.0), 0, 15);
        if ((bits >> u32(bit)) & 1u) == 1u {
            cover(strip, row, vec4(it.colour.rgb, 1.0) * it.colour.a);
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
        draw_bitmap(strip, stroke, quad);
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
