// Casts one ray for each column of the picture, and leaves the list of spans that the column shows.
//
// The ray walks the grid from cell to cell, nearest first. Each floor, ceiling and face that it
// passes claims whichever of its rows are still open, so nothing is ever drawn over. Floors close
// the opening from below and ceilings from above, and the walk ends when they meet.
//
// An arch under the sky cuts the opening in two. The walk goes on under it, and the rows above are
// put aside as a gap, for which the ray is walked again.
//
// Then the ray is walked on from each span of liquid, for the spans that it reflects. They take the
// slots before the column's own, and `reflection.wgsl` says how they are read.
//
// Includes: grid, opening

@group(0) @binding(5) var<storage, read_write> columns: array<Column>;

// Stands in for a depth of zero, which a camera that touches a wall has.
const NEAREST_DEPTH: f32 = 1e-6;
// With the smooth filter, spans end on sixteenths of a row.
const SMOOTH_GRAIN: f32 = 1.0 / 16.0;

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

// Whose view is being cast: the camera's, or that of the eye beneath a liquid.
struct Viewer {
    height: f32,
    horizon: f32,
    cell: vec2<i32>,  // where the walk begins
    level: f32,       // the height of the liquid, which hides all that is lower
    depth: f32,       // the far end of the liquid, which hides all that is nearer
}

var<private> viewer: Viewer;
// The first slot of the camera's own spans, once they are all there.
var<private> first_span: u32;
// The slot of the next span that may be liquid. It is 0 while the camera's own view is being cast.
var<private> next_mirror: u32;
var<private> window_count: u32;
var<private> last_window_depth: f32 = -1.0;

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

// As `row_at`, for the viewer.
fn row_of(height: f32, scale: f32) -> f32 {
    return fma(viewer.height - height, scale, viewer.horizon);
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
fn claim_planes(sector: Sector, entry: Crossing, depth: f32) {
    let scale: f32 = scale_at(depth);
    var ground: Span = plane(sector.floor, depth, DOWN, sector.floor_paint);
    if HAS_LIQUID {
        // Until its reflection is cast, a liquid keeps the cell to cast it from.
        ground.heights = u32(entry.cell.x & 0xffff) | (u32(entry.cell.y) << 16u);
    }
    claim_below(row_of(sector.floor, scale), ground);
    let underside: Span = plane(sector.ceiling, depth, UP, sector.ceiling_paint);
    let top: f32 = row_of(sector.roof, scale_at(entry.depth));
    claim_between(top, row_of(sector.ceiling, scale), underside);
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
    claim_below(row_of(sector.floor, scale), riser);

    let is_indoors: bool = sector.roof == FAR;
    let drop: vec2<f32> = vec2(sector.ceiling, select(sector.roof, behind.heights.y, is_indoors));
    let lintel: Span = face(ray, entry, vec2(0.0), drop, sector.ceiling_sides[entry.side]);
    claim_between(row_of(sector.roof, scale), row_of(sector.ceiling, scale), lintel);

    let rooftop: Span = plane(sector.roof, exit, DOWN, sector.ceiling_paint);
    claim_between(row_of(sector.roof, scale_at(exit)), row_of(sector.roof, scale), rooftop);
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
    if material.kind == NOTHING || front.depth < viewer.depth || front.depth > back {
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
    claim_planes(sector, entry, front.depth);
    claim_below(row_of(sector.top, scale_at(front.depth)), upright);
    let lid: Span = plane(sector.top, back, DOWN, material.paints.x);
    claim_below(row_of(sector.top, scale_at(back)), lid);
}

// Whether the opening looks over the top of everything from this depth on.
fn sees_only_sky(depth: f32) -> bool {
    return opening.bottom <= min(row_of(frame.highest, scale_at(depth)), viewer.horizon);
}

fn sector_seen(contents: u32) -> Sector {
    var sector: Sector = sectors[sector_index(contents)];
    if HAS_LIQUID {
        // The eye beneath a liquid looks up through it, and through all that is no higher.
        sector.floor = select(sector.floor, viewer.height, sector.floor <= viewer.level);
    }
    return sector;
}

// Walks from the viewer's cell until the opening is closed.
fn walk(ray: Ray) {
    var entry: Crossing = Crossing(viewer.cell, 0.0, NORTH);
    var contents: u32 = contents_of(entry.cell);
    var behind: Behind = Behind(vec2(0.0), NO_JAMB);
    while is_open() && contents != BEYOND_THE_MAP && !sees_only_sky(entry.depth) {
        let sector: Sector = sector_seen(contents);
        let material: Material = materials[material_index(contents)];
        let exit: Crossing = end_of_run(ray, entry.cell, contents);
        claim_edges(ray, sector, entry, exit.depth, behind);
        claim_material(ray, sector, material, entry, exit.depth, behind);
        claim_planes(sector, entry, exit.depth);

        let ground: f32 = select(sector.floor, sector.top, material.kind == WALL);
        behind = Behind(vec2(ground, sector.ceiling), material.jamb);
        entry = exit;
        contents = contents_of(entry.cell);
    }
    claim_below(viewer.horizon, Span(0.0, FAR, 0.0, 0u, frame.void_paint));
    claim_below(-FAR, Span(0.0, FAR, 0.0, 0u, frame.sky));
}

// Begins the camera's own view.
fn open_column(x: u32, grain: f32) {
    opening = Opening(x, 0.0, 0.0, f32(frame.size.y), 0u, MAX_SPANS, grain, false);
    viewer = Viewer(frame.eye.z, frame.centre.y, vec2(0), -FAR, 0.0);
    next_mirror = 0u;
}

// Begins the view of the eye beneath a span of liquid, whose rows are negated.
fn open_reflection(liquid: Span, top: f32) {
    opening.first_row = -liquid.bottom;
    opening.top = -liquid.bottom;
    opening.bottom = -top;
    let cell: vec2<i32> = vec2<i32>(vec2(liquid.heights << 16u, liquid.heights)) >> vec2(16u);
    let height: f32 = 2.0 * liquid.place - frame.eye.z;
    // The margin keeps a door that stands at the very end of the liquid.
    viewer = Viewer(height, -frame.centre.y, cell, liquid.place, liquid.depth * 0.999);
}

// Ends the view that has just closed, and begins the next reflection if there is one.
fn open_next_reflection() {
    if next_mirror == 0u {
        first_span = opening.below;
        next_mirror = first_span;
    } else {
        spans[span_index(opening.x, next_mirror - 1u)].heights |= opening.below;
    }
    for (; next_mirror < MAX_SPANS && !is_open(); next_mirror++) {
        let span: Span = spans[span_index(opening.x, next_mirror)];
        if is_liquid(span) {
            let above: f32 = spans[span_index(opening.x, next_mirror - 1u)].bottom;
            open_reflection(span, select(above, 0.0, next_mirror == first_span));
            spans[span_index(opening.x, next_mirror)].heights = opening.below << 16u;
        }
    }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn raycast(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= frame.size.x {
        return;
    }
    let direction: vec2<f32> = ray_through(f32(id.x) + 0.5);
    let ray: Ray = Ray(direction, direction >= vec2(0.0), 1.0 / max(abs(direction), vec2(1e-20)));
    open_column(id.x, mix(1.0, SMOOTH_GRAIN, frame.softness));
    while is_open() {
        walk(ray);
        // A column with more spans than slots starts again at half the detail, and loses nothing
        // but surfaces that are thinner than its grain.
        if opening.has_overflowed {
            open_column(id.x, 2.0 * opening.grain);
        }
        open_next_gap();
        if HAS_LIQUID {
            if !is_open() {
                open_next_reflection();
            }
        }
    }
    columns[id.x] = Column(select(opening.below, first_span, HAS_LIQUID), window_count);
}
