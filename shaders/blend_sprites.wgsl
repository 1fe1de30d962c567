// Draws sprites and windows over the surfaces, in the tiles that have any. One invocation takes a
// short strip of one column.
//
// They are drawn nearest first, each showing through what the nearer ones have left uncovered. A
// pixel that is already opaque then costs the rest of a crowd nothing.
//
// Includes: grid, spans, strip, atlas, shadows, lighting, layers, lit_layer

@group(0) @binding(25) var world: texture_storage_2d<r32uint, read_write>;

// The rows of a strip that layers cover at all, and those that they cover wholly, as bit sets.
struct Covered {
    at_all: u32,
    wholly: u32,
}

// With IS_HDR a colour takes two words, of sixteen bits a channel, and this holds the second.
var<workgroup> strip_blues: array<u32, WORKGROUP_SIZE * STRIP_ROWS>;
const BRIGHTEST_KEPT: vec4<f32> = vec4(8.0, 8.0, 8.0, 1.0);

// What the layers have put in a row so far, and last how much they hide of what is behind.
fn blended(strip: Strip, row: u32) -> vec4<f32> {
    let first: u32 = kept_colour(strip, row);
    if IS_HDR {
        let second: u32 = strip_blues[row * WORKGROUP_SIZE + strip.lane];
        return vec4(unpack2x16unorm(first), unpack2x16unorm(second)) * BRIGHTEST_KEPT;
    }
    return unpack_colour(first);
}

// Returns whether the row is now opaque.
fn keep_blended(strip: Strip, row: u32, colour: vec4<f32>) -> bool {
    if IS_HDR {
        let shares: vec4<f32> = colour / BRIGHTEST_KEPT;
        keep_colour(strip, row, pack2x16unorm(shares.rg));
        strip_blues[row * WORKGROUP_SIZE + strip.lane] = pack2x16unorm(shares.ba);
        return colour.a > 0.998;
    }
    let packed: u32 = pack_colour(colour);
    keep_colour(strip, row, packed);
    return (packed >> 24u) == 255u;
}

// Adds a layer behind what the strip has so far.
fn draw(
    strip: Strip,
    sight: Sight,
    filtering: Filtering,
    lighting: Lighting,
    layer: Layer,
    before: Covered,
) -> Covered {
    var rows: u32 = layer.rows & ~before.wholly & rows_in_front(strip, sight, layer.depth);
    if rows == 0u {
        return before;
    }
    let light: LayerLight = light_on_layer(strip, sight, lighting, layer);
    var covered: Covered = before;
    for (; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let y: f32 = f32(i32(strip.top + row)) + 0.5;
        let uv: vec2<f32> = vec2(layer.u, (y - layer.top) * layer.pixel.y);
        let lookup: Lookup = look_up_inside(layer.picture, filtering, uv, layer.pixel);
        let coverage: f32 = sample_coverage(lookup);
        if coverage > 0.0 {
            let own: vec4<f32> = shade_layer(lighting, layer, light, y, lookup, coverage);
            let has_nearer: bool = (covered.at_all & (1u << row)) != 0u;
            let nearer: vec4<f32> = select(vec4(0.0), blended(strip, row), has_nearer);
            covered.at_all |= 1u << row;
            covered.wholly |= u32(keep_blended(strip, row, nearer + own * (1.0 - nearer.a))) << row;
        }
    }
    return covered;
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn blend_sprites(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
    @builtin(local_invocation_index) lane: u32,
) {
    let place: vec2<u32> = sprite_tile(workgroup);
    let strip: Strip = strip_in_tile(place * TILE_SIZE, id.xy, lane);
    let tile: Tile = tiles[tile_index(place)];
    let lighting: Lighting = lighting_of(tile_index(place), SPRITE_LIGHTS, tile.sprite_light_count);
    let sight: Sight = sight_of(strip.x);
    let filtering: Filtering = crisp_filtering();
    if strip.x >= frame.size.x || strip.top >= frame.size.y {
        return;
    }

    var layers: Layers = layers_of(strip, tile);
    var covered: Covered = Covered(0u, 0u);
    while has_more(layers) && covered.wholly != rows_between(strip, vec2(0u, frame.size.y)) {
        let layer: Layer = take_nearest(&layers, strip, sight);
        if (layer.rows & ~covered.wholly) != 0u {
            covered = draw(strip, sight, filtering, lighting, layer, covered);
        }
    }
    for (var rows: u32 = covered.at_all; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let at: vec2<u32> = vec2(strip.x, strip.top + row);
        let colour: vec4<f32> = blended(strip, row);
        let behind: vec3<f32> = unpack_pixel(textureLoad(world, at).x);
        textureStore(world, at, vec4(pack_pixel(colour.rgb + behind * (1.0 - colour.a))));
    }
}
