// The rows of a column that a ray has yet to fill, and the spans that it has left in the others.

@group(0) @binding(4) var<storage, read_write> spans: array<Span>;

const GAP: u32 = 0xffffffffu;

// The rows that nothing has claimed yet. The column's slots hold two stacks that grow towards each
// other: the spans above the opening from the first slot on, and those below it from the last.
struct Opening {
    x: u32,
    first_row: f32,  // where it began
    top: f32,
    bottom: f32,
    above: u32,  // the first free slot
    below: u32,  // the slot after the last free one
    grain: f32,  // spans end on multiples of this many rows
    has_overflowed: bool,
}

var<private> opening: Opening;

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
            opening.top = opening.first_row;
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
