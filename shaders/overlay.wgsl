// Blends the rectangles of the HUD and the menus onto the finished picture, in order. The CPU lists
// the quads that touch each tile, and only tiles that have any are dispatched. One invocation takes
// a short strip of one column.
//
// Includes: strip, atlas

struct Quad {
    covered: vec4<u32>,           // the first column and row that it changes, and those past them
    bitmap: array<vec4<u32>, 2>,  // sixteen rows, two to a word, each from its highest bit
    picture: Picture,             // with no size if the quad is the bitmap
    corner: vec2<f32>,            // pixels
    pixel: vec2<f32>,             // how much of the picture or the bitmap a pixel covers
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

// `colour` is already multiplied by its opacity.
fn cover(strip: Strip, row: u32, colour: vec4<f32>) {
    var behind: u32 = kept_colour(strip, row);
    if (changed & (1u << row)) == 0u {
        behind = textureLoad(canvas, vec2(strip.x, strip.top + row)).x;
    }
    keep_colour(strip, row, pack_colour(colour + unpack_colour(behind) * (1.0 - colour.a)));
    changed |= 1u << row;
}

fn uv_at(strip: Strip, quad: Quad, row: u32) -> vec2<f32> {
    return (vec2<f32>(vec2<i32>(vec2(strip.x, strip.top + row))) + 0.5 - quad.corner) * quad.pixel;
}

// A bit for each row of the bitmap, in the column that the strip crosses.
fn column_of_bitmap(strip: Strip, quad: Quad) -> u32 {
    let shift: vec4<u32> = vec4(15u - min(u32(uv_at(strip, quad, 0u).x * 16.0), 15u));
    let upper: vec4<u32> = (quad.bitmap[0] >> shift) & vec4(0x10001u);
    let lower: vec4<u32> = (quad.bitmap[1] >> shift) & vec4(0x10001u);
    let even_and_odd: u32 = dot(upper | (lower << vec4(8u)), vec4(1u, 4u, 16u, 64u));
    return (even_and_odd | (even_and_odd >> 15u)) & 0xffffu;
}

// A solid quad is a bitmap with every bit set.
fn draw_bitmap(strip: Strip, quad: Quad, covered: u32) {
    let bits: u32 = column_of_bitmap(strip, quad);
    let colour: vec4<f32> = unpack_colour(quad.colour);
    for (var rows: u32 = covered; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let bit: i32 = clamp(i32(uv_at(strip, quad, row).y * 16.0), 0, 15);
        if ((bits >> u32(bit)) & 1u) == 1u {
            cover(strip, row, vec4(colour.rgb, 1.0) * colour.a);
        }
    }
}

fn draw_picture(strip: Strip, filtering: Filtering, quad: Quad, covered: u32) {
    let colour: vec4<f32> = unpack_colour(quad.colour);
    for (var rows: u32 = covered; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let uv: vec2<f32> = uv_at(strip, quad, row);
        let lookup: Lookup = look_up_inside(quad.picture, filtering, uv, quad.pixel);
        let coverage: f32 = sample_coverage(lookup);
        if coverage > 0.0 {
            // Texels that glow ignore the quad's colour.
            let texel: vec4<f32> = sample_colour(lookup);
            let tinted: vec3<f32> = texel.rgb * mix(colour.rgb, vec3(1.0), texel.a / coverage);
            cover(strip, row, vec4(tinted, coverage) * colour.a);
        }
    }
}

@compute @workgroup_size(TILE_SIZE, STRIPS_A_WORKGROUP)
fn overlay(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let tile: OverlayTile = overlay_tiles[listed_entry(workgroup)];
    let strip: Strip = strip_in_tile(tile.corner, id.xy, lane);
    let filtering: Filtering = crisp_filtering();
    for (var place: u32 = 0u; place < tile.listed_count; place++) {
        let quad: Quad = quads[listed_quads[tile.first_listed + place]];
        if quad.picture.size.x == 0.0 {
            draw_bitmap(strip, quad, rows_within(strip, quad.covered));
        } else {
            draw_picture(strip, filtering, quad, rows_within(strip, quad.covered));
        }
    }
    for (var rows: u32 = changed; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        textureStore(canvas, vec2(strip.x, strip.top + row), vec4(kept_colour(strip, row)));
    }
}
