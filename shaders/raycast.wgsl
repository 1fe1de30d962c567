// Casts one ray for each column of the picture, and leaves the list of spans that the column shows.
//
// The ray walks the grid from cell to cell, nearest first. Each floor, ceiling and face that it
// passes claims whichever of its rows are still open, so nothing is ever drawn over. Floors close
// the opening from below and ceilings from above, and the walk ends when they meet.
//
// An arch under the sky cuts the opening in two. The walk goes on under it, and the rows above are
// put aside as a gap, for which the ray is walked again.
//
// Includes: grid

@group(0) @binding(4) var<storage, read_write> spans: array<Span>;
@group(0) @binding(5) var<storage, read_write> columns: array<Column>;

// Stands in for a depth of zero, which a camera that touches a wall has.
const NEAREST_DEPTH: f32 = 1e-6;
// With the smooth filter, spans end on sixteenths of a row.
const SMOOTH_GRAIN: f32 = 1.0 / 16.0;
const GAP: u32 = 0xffffffffu;

struct Ray {
    direction: vec2<f32>,
    ascending: vec2<bool>,   // a ray along one axis counts as ascending on the other
    depth_a_cell: vec2<f32>,
}

// Where the ray enters a cell, or a box within it.
struct Crossing {
    cell: vec2<i32>,
    depth: f32,
    side: u32,
}

// The rows that nothing has claimed yet. The column's slots hold two stacks that grow towards each
// other: the spans above the opening from the first slot on, and those below it from the last.
struct Opening {
    x: u32,
    top: f32,
    bottom: f32,
    above: u32,  // the first free slot
    below: u32,  // the slot after the last free one
    grain: f32,  // spans end on multiples of this many rows
    has_overflowed: bool,
}

var<private> opening: Opening;
var<private> window_count: u32;
var<private> last_window_depth: f32 = -1.0;

fn is_open() -> bool {
    return opening.top < opening.bottom && !opening.has_overflowed;
}

fn snap(row: f32) -> f32 {
    return clamp(ceil(row / opening.grain - 0.5) * opening.grain, opening.top, opening.bottom);
}

// Whether there are slots for one more span and a gap.
fn has_room() -> bool {
    opening.has_overflowed |= opening.above + 2u > opening.below;
    return !opening.has_overflowed;
}

fn store(slot: u32, span: Span, bottom: f32) {
    let ended: Span = Span(bottom, span.depth, span.place, span.heights, span.look);
    spans[span_index(opening.x, slot)] = ended;
}

// Gives a surface all the open rows below `top`. Whatever stands on the ground does this.
fn claim_below(top: f32, surface: Span) {
    if snap(top) < opening.bottom && has_room() {
        opening.below--;
        store(opening.below, surface, opening.bottom);
        opening.bottom = snap(top);
    }
}

// Gives a surface the open rows from `top` to `bottom`. Whatever hangs in the air does this.
fn claim_between(top: f32, bottom: f32, surface: Span) {
    let rows: vec2<f32> = vec2(snap(top), snap(bottom));
    if rows.x >= rows.y || !has_room() {
        return;
    }
    var slot: u32;
    if rows.y == opening.bottom {
        opening.below--;
        opening.bottom = rows.x;
        slot = opening.below;
    } else {
        if rows.x > opening.top {
            spans[span_index(opening.x, opening.above)].bottom = rows.x;
            spans[span_index(opening.x, opening.above)].look = GAP;
            opening.above++;
        }
        slot = opening.above;
        opening.above++;
        opening.top = rows.y;
    }
    store(slot, surface, rows.y);
}

// Moves finished spans over to the lower stack, which so ends up as the whole list in order. It
// stops at the first gap, and makes that the opening.
fn open_next_gap() {
    while opening.above > 0u && !is_open() {
        opening.above--;
        let span: Span = spans[span_index(opening.x, opening.above)];
        if span.look == GAP {
            opening.top = 0.0;
            if opening.above > 0u {
                opening.top = spans[span_index(opening.x, opening.above - 1u)].bottom;
            }
            opening.bottom = span.bottom;
        } else {
            opening.below--;
            store(opening.below, span, span.bottom);
        }
    }
}

fn side_seen(ray: Ray, is_along_x: bool) -> u32 {
    let sides: vec2<u32> = select(vec2(WEST, NORTH), vec2(EAST, SOUTH), ray.ascending);
    return select(sides.y, sides.x, is_along_x);
}

// One step of a digital differential analyser: into whichever neighbour the ray reaches first.
// `clear` more cells along each axis are known to be like this one, and are passed over.
fn next_cell(ray: Ray, cell: vec2<i32>, clear: vec2<i32>) -> Crossing {
    let first_gap: vec2<f32> = select(frame.eye.xy, 1.0 - frame.eye.xy, ray.ascending);
    let crossed: vec2<i32> = abs(cell);
    // The depths are multiplied afresh, because a running sum would drift over thousands of cells.
    let depths: vec2<f32> = (first_gap + vec2<f32>(crossed + clear)) * ray.depth_a_cell;
    // It steps along one axis at a time, so that a ray through a corner cannot slip between two
    // walls.
    let is_along_x: bool = depths.x < depths.y;
    let depth: f32 = min(depths.x, depths.y);
    let aside: vec2<i32> = vec2<i32>(ceil(depth * abs(ray.direction) - first_gap));
    let reached: vec2<i32> = select(
        clamp(aside, crossed, crossed + clear),
        crossed + clear + 1,
        vec2(is_along_x, !is_along_x),
    );
    return Crossing(select(-reached, reached, ray.ascending), depth, side_seen(ray, is_along_x));
}

// Where the ray leaves a run of empty cells that are all alike, or one cell that holds something.
fn end_of_run(ray: Ray, start: vec2<i32>, contents: u32) -> Crossing {
    var at: Crossing = next_cell(ray, start, vec2(0));
    var found: u32 = contents_of(at.cell);
    while ((found ^ contents) & ~IN_OPEN_BLOCK) == 0u && material_index(contents) == 0u {
        let within: vec2<i32> = (frame.camera_cell + at.cell) & vec2(BLOCK_SIZE - 1);
        let to_edge: vec2<i32> = select(within, BLOCK_SIZE - 1 - within, ray.ascending);
        at = next_cell(ray, at.cell, select(vec2(0), to_edge, (found & IN_OPEN_BLOCK) != 0u));
        found = contents_of(at.cell);
    }
    return at;
}

// The depths at which the ray enters and leaves a box in a cell, along each axis.
fn cross_box(ray: Ray, cell: vec2<i32>, bounds: vec4<f32>) -> mat2x2<f32> {
    let scale: vec2<f32> = select(-ray.depth_a_cell, ray.depth_a_cell, ray.ascending);
    let low: vec2<f32> = (vec2<f32>(cell) + bounds.xy - frame.eye.xy) * scale;
    let high: vec2<f32> = (vec2<f32>(cell) + bounds.zw - frame.eye.xy) * scale;
    return mat2x2(min(low, high), max(low, high));
}

// How many pixels tall a cell is at a depth.
fn scale_at(depth: f32) -> f32 {
    return frame.focal_length / max(depth, NEAREST_DEPTH);
}

fn face(ray: Ray, at: Crossing, shift: vec2<f32>, heights: vec2<f32>, look: u32) -> Span {
    let within: vec2<f32> = frame.eye.xy + ray.direction * at.depth - vec2<f32>(at.cell) - shift;
    let along: f32 = select(within.x, within.y, at.side == EAST || at.side == WEST);
    // Every face reads from left to right as it is seen.
    let u: f32 = select(1.0 - along, along, at.side == NORTH || at.side == EAST);
    let packed: u32 = pack_heights(heights);
    return Span(0.0, max(at.depth, NEAREST_DEPTH), u, packed, look | (at.side << SIDE_SHIFT));
}

fn plane(height: f32, far_end: f32, side: u32, paint: u32) -> Span {
    return Span(0.0, far_end, height, 0u, paint | (side << SIDE_SHIFT));
}

// Claims a sector's floor and ceiling, from where the ray entered it up to a depth. A plane that
// faces away from the eye gets no rows, because its near edge has claimed them all.
fn claim_planes(sector: Sector, entry: f32, depth: f32) {
    let scale: f32 = scale_at(depth);
    claim_below(row_at(sector.floor, scale), plane(sector.floor, depth, DOWN, sector.floor_paint));
    let underside: Span = plane(sector.ceiling, depth, UP, sector.ceiling_paint);
    claim_between(row_at(sector.roof, scale_at(entry)), row_at(sector.ceiling, scale), underside);
}

// The last sector that the ray was in.
struct Behind {
    heights: vec2<f32>,  // the heights of its ground and its ceiling
    jamb: u32,
}

// Claims what shows of a sector as the ray enters it: a step up, a lintel, and the top of a roof.
fn claim_edges(ray: Ray, sector: Sector, entry: Crossing, exit: f32, behind: Behind) {
    let scale: f32 = scale_at(entry.depth);
    let step: vec2<f32> = vec2(behind.heights.x, sector.floor);
    let riser: Span = face(ray, entry, vec2(0.0), step, sector.floor_sides[entry.side]);
    claim_below(row_at(sector.floor, scale), riser);

    let is_indoors: bool = sector.roof == FAR;
    let drop: vec2<f32> = vec2(sector.ceiling, select(sector.roof, behind.heights.y, is_indoors));
    let lintel: Span = face(ray, entry, vec2(0.0), drop, sector.ceiling_sides[entry.side]);
    claim_between(row_at(sector.roof, scale), row_at(sector.ceiling, scale), lintel);

    let rooftop: Span = plane(sector.roof, exit, DOWN, sector.ceiling_paint);
    claim_between(row_at(sector.roof, scale_at(exit)), row_at(sector.roof, scale), rooftop);
}

// A window hides nothing, so it claims no rows. It is blended in later, among the sprites.
fn note_window(window: Span) {
    // A second walk passes the same windows again.
    if window_count < MAX_WINDOWS && window.depth > last_window_depth && is_open() {
        spans[span_index(opening.x, MAX_SPANS + window_count)] = window;
        window_count++;
        last_window_depth = window.depth;
    }
}

// Claims the face and the top of what stands in a cell, if the ray meets it.
fn claim_material(
    ray: Ray,
    sector: Sector,
    material: Material,
    entry: Crossing,
    exit: f32,
    behind: Behind,
) {
    var front: Crossing = entry;
    var back: f32 = exit;
    var paint: u32 = select(behind.jamb, material.paints[entry.side], behind.jamb == NO_JAMB);
    if material.kind != WALL {
        let depths: mat2x2<f32> = cross_box(ray, entry.cell, material.bounds);
        front.depth = max(depths[0].x, depths[0].y);
        front.side = side_seen(ray, depths[0].x > depths[0].y);
        back = min(depths[1].x, depths[1].y);
        paint = material.paints[front.side];
    }
    if material.kind == NOTHING || front.depth < 0.0 || front.depth > back {
        return;
    }
    let foot: f32 = max(sector.floor, select(-FAR, behind.heights.x, material.kind == WALL));
    let is_cut_off: bool = sector.top == FAR;
    let heights: vec2<f32> = vec2(foot, select(sector.top, behind.heights.y, is_cut_off));
    let upright: Span = face(ray, front, material.shift, heights, paint | sector.fitting);
    if material.kind == WINDOW {
        note_window(upright);
        return;
    }
    claim_planes(sector, entry.depth, front.depth);
    claim_below(row_at(sector.top, scale_at(front.depth)), upright);
    let lid: Span = plane(sector.top, back, DOWN, material.paints.x);
    claim_below(row_at(sector.top, scale_at(back)), lid);
}

// Whether the opening looks over the top of everything from this depth on.
fn sees_only_sky(depth: f32) -> bool {
    return opening.bottom <= min(row_at(frame.highest, scale_at(depth)), frame.centre.y);
}

// Walks from the camera until the opening is closed.
fn walk(ray: Ray) {
    var entry: Crossing = Crossing(vec2(0), 0.0, NORTH);
    var contents: u32 = contents_of(entry.cell);
    var behind: Behind = Behind(vec2(0.0), NO_JAMB);
    while is_open() && contents != BEYOND_THE_MAP && !sees_only_sky(entry.depth) {
        let sector: Sector = sectors[sector_index(contents)];
        let material: Material = materials[material_index(contents)];
        let exit: Crossing = end_of_run(ray, entry.cell, contents);
        claim_edges(ray, sector, entry, exit.depth, behind);
        claim_material(ray, sector, material, entry, exit.depth, behind);
        claim_planes(sector, entry.depth, exit.depth);

        let ground: f32 = select(sector.floor, sector.top, material.kind == WALL);
        behind = Behind(vec2(ground, sector.ceiling), material.jamb);
        entry = exit;
        contents = contents_of(entry.cell);
    }
    claim_below(frame.centre.y, Span(0.0, FAR, 0.0, 0u, frame.void_paint));
    claim_below(-FAR, Span(0.0, FAR, 0.0, 0u, frame.sky));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn raycast(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    let direction: vec2<f32> = ray_through(f32(id.x) + 0.5);
    let ray: Ray = Ray(direction, direction >= vec2(0.0), 1.0 / max(abs(direction), vec2(1e-20)));
    let finest: f32 = mix(1.0, SMOOTH_GRAIN, frame.softness);
    opening = Opening(id.x, 0.0, f32(frame.size.y), 0u, MAX_SPANS, finest, false);
    while is_open() {
        walk(ray);
        // A column with more spans than slots starts again at half the detail, and loses nothing
        // but surfaces that are thinner than its grain.
        if opening.has_overflowed {
            let coarser: f32 = 2.0 * opening.grain;
            opening = Opening(id.x, 0.0, f32(frame.size.y), 0u, MAX_SPANS, coarser, false);
        }
        open_next_gap();
    }
    columns[id.x] = Column(opening.below, window_count);
}
