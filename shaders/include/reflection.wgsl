// Draws what still liquid would reflect, into a picture of its own. Its alpha is 1 where there is
// liquid, and all else is 0. Ripples come later, by reading that picture a little off.
//
// A reflection is the view of an eye as far below the liquid as the real one is above it, upside
// down. So with that eye, and the sign of every row changed, it is drawn as any other view is.
//
// The long loops also test at the bottom, which spares a software driver an idle turn of each.
//
// It needs `spans.wgsl`, `surface.wgsl`, `strip.wgsl`, `span_light.wgsl` and `layers.wgsl`. Each
// renderer supplies `surface_texel`, `layer_texel`, and PIXELS_A_TEXEL, which is 1 or 2.

@group(0) @binding(26) var new_reflections: texture_storage_2d<rgba8unorm, write>;

// The rows of a strip that have a texel, a bit for each.
const ROWS_DRAWN: u32 = select(0x55555555u, 0xffffffffu, PIXELS_A_TEXEL == 1u);
// Light is found at both ends of a run of this many rows, and blended between.
const LIGHT_ROWS: u32 = 8u * PIXELS_A_TEXEL;

// One span of liquid.
struct Mirror {
    sight: Sight,      // from the eye beneath it
    height: f32,
    slots: vec2<u32>,  // the first span that it reflects, which is its lowest, and the end
}

fn mirror_of(sight: Sight, liquid: Span) -> Mirror {
    var beneath: Sight = sight;
    beneath.eye.z = 2.0 * liquid.place - sight.eye.z;
    beneath.horizon = -sight.horizon;
    return Mirror(beneath, liquid.place, reflected_slots(liquid));
}

// The row in the mirror's view for a row of a strip.
fn mirror_row(strip: Strip, row: u32) -> f32 {
    return -0.5 - f32(i32(strip.top + row));
}

// The rows of a strip that a reflected span shares with those before it.
fn rows_down_from(strip: Strip, span: Span) -> u32 {
    return rows_between(strip, first_rows(vec2(-span.bottom, FAR)));
}

// The rows of a strip in which a depth lies between the liquid and the surface that it reflects.
fn rows_reflecting(strip: Strip, mirror: Mirror, depth: f32) -> u32 {
    let sight: Sight = mirror.sight;
    let a_height: f32 = 1.0 / (depth * sight.pixel);
    let waterline: f32 = (mirror.height - sight.eye.z) * a_height - sight.horizon;
    var left: u32 = rows_between(strip, first_rows(vec2(waterline, FAR)));
    var rows: u32 = 0u;
    for (var slot: u32 = mirror.slots.x; slot < mirror.slots.y && left != 0u; slot++) {
        let span: Span = span_at(strip.x, slot);
        let own: u32 = left & rows_down_from(strip, span);
        // Of all level surfaces only ceilings show, and they are beyond that depth above one row.
        let crossing: f32 = (span.place - sight.eye.z) * a_height - sight.horizon;
        let end: f32 = select(crossing, FAR, is_upright(span));
        let beyond: u32 = rows_between(strip, first_rows(vec2(0.0, end)));
        rows |= select(0u, own & beyond, span.depth > depth);
        left &= ~own;
    }
    return rows;
}

// Adds a sprite or a window behind what the `wanted` rows have so far. Returns those that it has
// made opaque.
fn reflect_layer(
    strip: Strip,
    mirror: Mirror,
    lighting: Lighting,
    layer: Layer,
    wanted: u32,
) -> u32 {
    let sight: Sight = mirror.sight;
    let waterline: f32 = row_at(mirror.height, frame.focal_length / layer.depth);
    let top: f32 = 2.0 * waterline - layer.top;
    var rows: u32 = wanted & rows_between(strip, first_rows(vec2(top - 1.0 / layer.pixel.y, top)));
    if rows == 0u || layer.u < 0.0 || layer.u >= 1.0 {
        return 0u;
    }
    rows &= rows_reflecting(strip, mirror, layer.depth);
    if rows == 0u {
        return 0u;
    }
    var light: vec3<f32> = vec3(1.0);
    if IS_LIT {
        let y: f32 = mirror_row(strip, firstTrailingBit(rows));
        let to_camera: vec3<f32> = vec3(-normalize(sight.ray), 0.0);
        light = light_at(lighting, point_at(sight, y, layer.depth), to_camera);
    }
    let tint: vec4<f32> = vec4(unpack_colour(layer.tint).rgb * (255.0 / 128.0), 1.0);
    var opaque: u32 = 0u;
    for (; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let v: f32 = (top + mirror_row(strip, row)) * layer.pixel.y;
        let texel: LayerTexel = layer_texel(layer, vec2(layer.u, v));
        if texel.coverage > 0.0 {
            let fog: f32 = layer.depth * lighting.fog_density;
            let colour: vec4<f32> = texel.colour * tint;
            let seen: vec3<f32> = as_seen(lighting, colour, texel.coverage, light, fog);
            let nearer: vec4<f32> = unpack_colour(kept_colour(strip, row));
            let both: u32 = pack_colour(nearer + vec4(seen, texel.coverage) * (1.0 - nearer.a));
            keep_colour(strip, row, both);
            opaque |= u32((both >> 24u) == 255u) << row;
        }
    }
    return opaque;
}

fn reflect_layers(strip: Strip, mirror: Mirror, lighting: Lighting, all: Layers, rows: u32) {
    var layers: Layers = all;
    var uncovered: u32 = rows;
    while has_more(layers) && uncovered != 0u {
        let layer: Layer = take_nearest(&layers, strip, mirror.sight);
        uncovered &= ~reflect_layer(strip, mirror, lighting, layer, uncovered);
        if !has_more(layers) || uncovered == 0u {
            break;
        }
    }
}

// Draws one reflected span behind the layers in these rows, of which there must be some.
fn reflect_span(strip: Strip, mirror: Mirror, lighting: Lighting, span: Span, own: u32) {
    let sight: Sight = mirror.sight;
    var light: LightRamp = NO_LIGHT;
    if IS_LIT {
        if !is_backdrop(span) {
            let first: f32 = mirror_row(strip, firstLeadingBit(own));
            let last: f32 = mirror_row(strip, firstTrailingBit(own));
            light = light_between(sight, span, lighting, vec2(first, last));
        }
    }
    let surface: Surface = surface_of(sight, span);
    let paint: Paint = paint_of(span);
    for (var rows: u32 = own; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let y: f32 = mirror_row(strip, row);
        let point: SurfacePoint = point_on(surface, y);
        // The sky takes no fog of its own, but there is fog on the way to the liquid.
        let to_liquid: f32 = (mirror.height - sight.eye.z) / max(-descent_at(sight, y), 1e-9);
        let fog: f32 = select(point.depth, to_liquid, is_backdrop(span)) * lighting.fog_density;
        let texel: vec4<f32> = surface_texel(paint, point);
        let seen: vec3<f32> = as_seen(lighting, texel, 1.0, light_on(light, y), fog);
        let nearer: vec4<f32> = unpack_colour(kept_colour(strip, row));
        keep_colour(strip, row, pack_colour(nearer + vec4(seen, 1.0) * (1.0 - nearer.a)));
    }
}

fn reflect_spans(strip: Strip, mirror: Mirror, lighting: Lighting, rows: u32) {
    var left: u32 = rows;
    var slot: u32 = mirror.slots.x;
    while left != 0u {
        // The last span also takes any row that the liquid has only a part of.
        while slot + 1u < mirror.slots.y
            && (left & rows_down_from(strip, span_at(strip.x, slot))) == 0u {
            slot++;
        }
        let span: Span = span_at(strip.x, slot);
        let all: u32 = left & select(~0u, rows_down_from(strip, span), slot + 1u < mirror.slots.y);
        let own: u32 = all & (((1u << LIGHT_ROWS) - 1u) << firstTrailingBit(all));
        reflect_span(strip, mirror, lighting, span, own);
        left &= ~own;
        if left == 0u {
            break;
        }
    }
}

// Draws the layers, or else the spans, that each span of liquid in a strip reflects.
fn reflect_each(strip: Strip, place: vec2<u32>, draws_layers: bool) {
    let tile: Tile = tiles[tile_index(place)];
    let lighting: Lighting = lighting_of(tile_index(place), SPRITE_LIGHTS, tile.sprite_light_count);
    let sprites: vec2<u32> = bin_start(place.x) + vec2(0u, tile.reflected_sprite_count);
    let windows: vec2<u32> = MAX_SPANS + vec2(0u, window_count_in(strip.x, place.y));
    let end: f32 = f32(min(strip.top + STRIP_ROWS, frame.size.y));

    var left: u32 = ROWS_DRAWN;
    var top: f32 = select(end, 0.0, has_liquid_in(strip.x, place.y));
    for (var slot: u32 = first_slot(strip.x, place.y); top < end; slot++) {
        let span: Span = span_at(strip.x, slot);
        let touched: u32 = rows_between(strip, vec2(u32(top), u32(ceil(span.bottom))));
        let rows: u32 = left & (touched | (touched >> (PIXELS_A_TEXEL - 1u)));
        top = span.bottom;
        if is_liquid(span) && rows != 0u {
            let mirror: Mirror = mirror_of(sight_of(strip.x), span);
            left &= ~rows;
            if draws_layers {
                reflect_layers(strip, mirror, lighting, Layers(sprites, windows), rows);
            } else {
                reflect_spans(strip, mirror, lighting, rows);
            }
        }
        if top >= end {
            break;
        }
    }
}

// Draws the reflections in a strip of the tile at `place`.
fn reflect_strip(strip: Strip, place: vec2<u32>) {
    for (var row: u32 = 0u; row < STRIP_ROWS; row += PIXELS_A_TEXEL) {
        keep_colour(strip, row, 0u);
    }
    // Two walks need fewer registers than one that does both.
    reflect_each(strip, place, true);
    reflect_each(strip, place, false);
    let end: u32 = min(strip.top + STRIP_ROWS, frame.size.y);
    for (var y: u32 = strip.top; y < end; y += PIXELS_A_TEXEL) {
        let colour: vec4<f32> = unpack_colour(kept_colour(strip, y - strip.top));
        textureStore(new_reflections, vec2(strip.x, y) / PIXELS_A_TEXEL, colour);
    }
}
