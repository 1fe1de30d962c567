// Finds the depth of what the centre of each pixel shows, and what kind of thing that is. It runs
// only for `--with`, and for effects that read depth. One invocation takes a short strip of one
// column.
//
// Includes: grid, spans, strip, atlas, shadows, lighting, layers

// A depth is stored as its bits, because WGSL does not promise to keep an infinite `f32`.
@group(0) @binding(40) var depths: texture_storage_2d<r32uint, write>;
@group(0) @binding(41) var labels: texture_storage_2d<r32uint, write>;

const INFINITY_BITS: u32 = 0x7f800000u;

fn store(strip: Strip, row: u32, depth: f32, label: u32) {
    let at: vec2<u32> = vec2(strip.x, strip.top + row);
    textureStore(depths, at, vec4(select(bitcast<u32>(depth), INFINITY_BITS, label == SKY_LABEL)));
    textureStore(labels, at, vec4(label));
}

fn label_of(span: Span) -> u32 {
    if is_backdrop(span) {
        return SKY_LABEL;
    }
    if (span.look & DOOR) != 0u {
        return DOOR_LABEL;
    }
    let level: u32 = select(FLOOR_LABEL, CEILING_LABEL, side_of(span) == UP);
    return select(level, WALL_LABEL, is_upright(span));
}

// Stores those of the `open` rows where a layer is in view and has no hole. Returns the rest.
fn store_layer(strip: Strip, sight: Sight, layer: Layer, open: u32) -> u32 {
    var still_open: u32 = open;
    var rows: u32 = layer.rows & open & rows_in_front(strip, sight, layer.depth);
    for (; rows != 0u; rows &= rows - 1u) {
        let row: u32 = firstTrailingBit(rows);
        let y: f32 = f32(strip.top + row) + 0.5;
        let uv: vec2<f32> = vec2(layer.u, (y - layer.top) * layer.pixel.y);
        let lookup: Lookup = look_up_inside(layer.picture, crisp_filtering(), uv, layer.pixel);
        if sample_coverage(lookup) > 0.5 {
            store(strip, row, layer.depth, layer.tint >> LABEL_SHIFT);
            still_open &= ~(1u << row);
        }
    }
    return still_open;
}

fn store_spans(strip: Strip, sight: Sight, open: u32) {
    var slot: u32 = first_slot(strip.x, strip.top / TILE_SIZE);
    for (var left: u32 = open; left != 0u && slot < MAX_SPANS; slot++) {
        let span: Span = span_at(strip.x, slot);
        let label: u32 = label_of(span);
        let own: u32 = left & rows_between(strip, first_rows(vec2(0.0, span.bottom)));
        for (var rows: u32 = own; rows != 0u; rows &= rows - 1u) {
            let row: u32 = firstTrailingBit(rows);
            store(strip, row, depth_at(sight, span, f32(strip.top + row) + 0.5), label);
        }
        left &= ~own;
    }
}

@compute @workgroup_size(TILE_SIZE, STRIPS_PER_WORKGROUP)
fn geometry(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(workgroup_id) workgroup: vec3<u32>,
) {
    let strip: Strip = Strip(id.x, id.y * STRIP_ROWS, 0u);
    if strip.x >= frame.size.x || strip.top >= frame.size.y {
        return;
    }
    let sight: Sight = sight_of(strip.x);
    var open: u32 = rows_between(strip, vec2(0u, frame.size.y));
    var layers: Layers = layers_of(strip, tiles[tile_index(tile_of_workgroup(workgroup))]);
    while has_more(layers) && open != 0u {
        let layer: Layer = take_nearest(&layers, strip, sight);
        if (layer.rows & open) != 0u {
            open = store_layer(strip, sight, layer, open);
        }
    }
    store_spans(strip, sight, open);
}
