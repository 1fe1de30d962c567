// Follows each of the sun's beams down through the grid, and stores the height at which it stops.
// One invocation takes one beam. `include/sun.wgsl` reads the result.
//
// The maps lie in the world, so they cost the same at any resolution. They are kept until the
// camera has gone two cells, or a door or a lift has moved.
//
// Includes: grid, sun

@group(0) @binding(44) var new_sun_map: texture_storage_2d<r32uint, write>;

// The beam's place at a height is `foot + slant × height`.
struct Descent {
    foot: vec2<f32>,
    per_cell: vec2<f32>,  // one over the slant
}

// The height at which the beam enters a box, or -FAR if it misses.
fn entry_into(beam: Descent, corners: vec4<f32>, foot: f32, top: f32) -> f32 {
    let sides: vec4<f32> = (corners - beam.foot.xyxy) * beam.per_cell.xyxy;
    let upper: vec2<f32> = max(sides.xy, sides.zw);
    let lower: vec2<f32> = min(sides.xy, sides.zw);
    let enters: f32 = min(min(upper.x, upper.y), min(top, atmosphere.sun_heights.y));
    return select(-FAR, enters, enters >= max(max(lower.x, lower.y), foot));
}

// What a beam meets in one cell. Either height is -FAR if there is none.
struct Crossing {
    hole: f32,  // where it comes in through a hole in a roof
    stop: f32,
}

fn cross_cell(beam: Descent, cell: vec2<i32>) -> Crossing {
    let contents: u32 = contents_of(cell);
    if contents == BEYOND_THE_MAP {
        return Crossing(-FAR, -FAR);
    }
    let sector: Sector = sectors[sector_index(contents)];
    let material: Material = materials[material_index(contents)];
    let corner: vec4<f32> = vec2<f32>(cell).xyxy;
    let whole: vec4<f32> = corner + vec4(0.0, 0.0, 1.0, 1.0);
    var met: Crossing = Crossing(-FAR, entry_into(beam, whole, -FAR, sector.floor));
    if (sector.ceiling_paint & BACKDROP) != 0u {
        met.hole = entry_into(beam, whole, sector.ceiling, sector.ceiling);
    } else {
        met.stop = max(met.stop, entry_into(beam, whole, sector.ceiling, sector.roof));
    }
    if material.kind == WALL || material.kind == BOX {
        met.stop = max(met.stop, entry_into(beam, corner + material.bounds, -FAR, sector.top));
    }
    return met;
}

@compute @workgroup_size(8, 8)
fn trace_sun(@builtin(global_invocation_id) id: vec3<u32>) {
    let from_middle: vec2<f32> = vec2<f32>(id.xy % SUN_MAP_SIZE) + 0.5 - f32(SUN_MAP_SIZE / 2u);
    let cells_a_texel: f32 = f32(1u << (2u * (id.y / SUN_MAP_SIZE))) / SUN_DETAIL;
    let slant: vec2<f32> = atmosphere.sun_slant;
    let is_positive: vec2<bool> = slant >= vec2(0.0);
    let beam: Descent = Descent(
        atmosphere.sun_centre + from_middle * cells_a_texel,
        select(vec2(-1.0), vec2(1.0), is_positive) / max(abs(slant), vec2(1e-6)),
    );
    var height: f32 = atmosphere.sun_heights.y;
    var cell: vec2<i32> = vec2<i32>(floor(beam.foot + slant * height));
    var stop: f32 = -FAR;
    // Indoors all is solid overhead, and the sun has only those beams that come through a hole.
    var seeks_hole: bool = frame.highest >= FAR;
    while (stop == -FAR || seeks_hole) && height >= atmosphere.sun_heights.x {
        let met: Crossing = cross_cell(beam, cell);
        let comes_in: bool = seeks_hole && met.hole > -FAR;
        stop = select(max(stop, met.stop), met.stop, comes_in);
        seeks_hole &= !comes_in;
        // The beam leaves by whichever side it reaches first, and so highest.
        let sides: vec2<f32> = vec2<f32>(cell + vec2<i32>(!is_positive));
        let leaves: vec2<f32> = (sides - beam.foot) * beam.per_cell;
        let axis: vec2<i32> = select(vec2(0, 1), vec2(1, 0), leaves.x > leaves.y);
        cell += select(axis, -axis, is_positive);
        height = max(leaves.x, leaves.y);
    }
    textureStore(new_sun_map, id.xy, vec4(bitcast<u32>(stop)));
}
