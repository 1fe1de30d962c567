// Draws sprites and windows over the surfaces, in the tiles that have any. One invocation takes a
// short strip of one column.
//
// They are drawn nearest first, each showing through what the nearer ones have left uncovered. A
// pixel that is already opaque then costs the rest of a crowd nothing.
//
// Includes: grid, spans, strip, atlas, shadows, lighting, layers

@group(0) @binding(25) var world: texture_storage_2d<r32uint, read_write>;

// The rows of a strip that layers cover at all, and those that they cover wholly, as bit sets.
struct Covered {
    at_all: u32,
    wholly: u32,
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
    let light: LightRamp = light_down(strip, sight, lighting, layer);
    let tint: vec4<f32> = vec4(unpack_colour(layer.tint).rgb * (255.0 / 128.0), 1.0);
    let fog: f32 = layer.depth * lighting.fog_density;
    var covered: Covered = before;
    for (; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let y: f32 = f32(i32(strip.top + row)) + 0.5;
        let uv: vec2<f32> = vec2(layer.u, (y - layer.top) * layer.pixel.y);
        let lookup: Lookup = look_up_inside(layer.picture, filtering, uv, layer.pixel);
        let coverage: f32 = sample_coverage(lookup);
        if coverage > 0.0 {
            let texel: vec4<f32> = sample_colour(lookup) * tint;
            let seen: vec3<f32> = as_seen(lighting, texel, coverage, light_on(light, y), fog);
            let own: vec4<f32> = vec4(seen * lighting.exposure, coverage);
            let has_nearer: bool = (covered.at_all & (1u << row)) != 0u;
            let nearer: vec4<f32> = unpack_colour(select(0u, kept_colour(strip, row), has_nearer));
            let both: u32 = pack_colour(nearer + own * (1.0 - nearer.a));
            keep_colour(strip, row, both);
            covered.at_all |= 1u << row;
            covered.wholly |= u32((both >> 24u) == 255u) << row;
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
        let colour: vec4<f32> = unpack_colour(kept_colour(strip, row));
        let behind: vec4<f32> = unpack_colour(textureLoad(world, at).x);
        textureStore(world, at, vec4(pack_colour(colour + behind * (1.0 - colour.a))));
    }
}
