// Draws sprites and windows with exact texels, nearest first, as `blend_sprites.wgsl` does on a
// GPU. A texel is either there or not, so each pixel is written at most once.
//
// Includes: grid, spans, strip, shadows, lighting, layers, table

// The number of the lowest bit that is set. A float's exponent gives it in fewer instructions than
// `firstTrailingBit` takes here.
fn lowest_bit(bits: u32) -> u32 {
    return ((bitcast<u32>(f32(i32(bits & (0u - bits)))) >> 23u) & 255u) - 127u;
}

// Draws those of the `wanted` rows in which the layer is opaque, and returns them.
fn draw(
    strip: Strip,
    sight: Sight,
    lighting: Lighting,
    layer: Layer,
    start: u32,
    wanted: u32,
) -> u32 {
    let size: vec2<f32> = layer.picture.size;
    let column: u32 = whole(clamp(layer.u * size.x, 0.0, size.x - 1.0));
    let first: u32 = first_texel(layer.picture);
    // Before a picture's texels come the rows of each column that have any.
    let used: u32 = texel_at(first - u32(i32(size.x)) + column);
    let texel_rows: vec2<f32> = vec2<f32>(vec2<i32>(vec2(used & 0xffffu, used >> 16u)));
    let opaque: vec2<f32> = layer.top + texel_rows / (size.y * layer.pixel.y);
    var rows: u32 = wanted & rows_between(strip, first_rows(opaque + vec2(-0.01, 0.01)));
    rows &= rows_in_front(strip, sight, layer.depth);

    var lit: Lighting = lighting;
    lit.count = select(lighting.count, 0u, rows == 0u);
    let light: LightRamp = light_down(strip, sight, lit, layer);
    let fog: f32 = min(layer.depth * lighting.fog_density, 1.0);
    let tint: vec3<f32> = unpack_colour(layer.tint).rgb * (255.0 / 128.0) * (1.0 - fog);
    let haze: vec3<f32> = lighting.fog_colour * (255.0 * fog);
    let top_texel: u32 = first + column * column_words(layer.picture);
    var drawn: u32 = 0u;
    while rows != 0u {
        let row: u32 = lowest_bit(rows);
        let y: f32 = f32(i32(strip.top + row)) + 0.5;
        let down: f32 = clamp((y - layer.top) * layer.pixel.y * size.y, 0.0, size.y - 1.0);
        let texel: u32 = texel_at(top_texel + whole(down));
        if i32(texel) < 0 {
            let takes_light: bool = (texel & TAKES_LIGHT) != 0u;
            let scale: vec3<f32> = tint * select(vec3(1.0), light_on(light, y), takes_light);
            put_pixel(start + row * PANEL_COLUMNS, channels(texel) * scale + haze);
            drawn |= 1u << row;
        }
        rows &= rows - 1u;
        if rows == 0u {
            break;
        }
    }
    return drawn;
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn terrain_sprites(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
) {
    let place: vec2<u32> = sprite_tile(workgroup);
    let strip: Strip = strip_in_tile(place * TILE_SIZE, id.xy, 0u);
    let tile: Tile = tiles[tile_index(place)];
    let lighting: Lighting = lighting_of(tile_index(place), SPRITE_LIGHTS, tile.sprite_light_count);
    let sight: Sight = sight_of(strip.x);
    let start: u32 = column_start(strip.x) + strip.top * PANEL_COLUMNS;

    var layers: Layers = layers_of(strip, tile);
    var uncovered: u32 = rows_within(strip, vec4(vec2(0u), frame.size));
    while uncovered != 0u && has_more(layers) {
        let layer: Layer = take_nearest(&layers, strip, sight);
        uncovered &= ~draw(strip, sight, lighting, layer, start, layer.rows & uncovered);
        if uncovered == 0u || !has_more(layers) {
            break;
        }
    }
}
