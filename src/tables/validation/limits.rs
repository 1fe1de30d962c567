//! What keeps a rule from running for ever, or from taking all the memory.
//!
//! Rhai's own limits on sizes are not used. They measure an array or a map anew at each change, so
//! that filling one takes quadratic time.

use std::cell::Cell;
use std::time::Duration;

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString};

use super::data_functions::Outcome;
use crate::platform::{clock, memory};

/// Steps are limited so that a rule passes or fails alike on every machine.
const BASE_STEPS: u64 = 5_000_000;
const STEPS_PER_CELL: u64 = 100;
/// One step can copy a large array, so there is a limit on time too.
const MAX_TIME: Duration = Duration::from_secs(30);
const MAX_MIB: usize = 512;
/// A step that takes much memory takes longer than this, and so is followed by a look.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(2);
const MAX_DEPTH: usize = 64;
/// Far more than are shown, since known problems may excuse thousands.
const MAX_FINDINGS: usize = 200_000;

/// `cells` is the size of the data, and `findings` says how many faults the rule has reported.
pub(super) fn set(engine: &mut Engine, cells: usize, findings: impl Fn() -> usize + 'static) {
    let max_steps = BASE_STEPS + STEPS_PER_CELL * cells as u64;
    let (start, most_bytes) = (clock::now(), memory::in_use() + (MAX_MIB << 20));
    let next_look = Cell::new(TIME_BETWEEN_LOOKS);
    engine.on_progress(move |steps| {
        let time = clock::since(start);
        let is_due = time > next_look.get();
        if is_due {
            next_look.set(time + TIME_BETWEEN_LOOKS);
        }
        let why = if steps > max_steps {
            format!("it took {max_steps} steps")
        } else if time > MAX_TIME {
            format!("it ran for {} seconds", MAX_TIME.as_secs())
        } else if findings() > MAX_FINDINGS {
            format!("it reported {MAX_FINDINGS} faults")
        } else if is_due && memory::in_use() > most_bytes {
            format!("it took {MAX_MIB} MiB of memory")
        } else {
            return None;
        };
        Some(why.into())
    });
    engine.set_max_call_levels(MAX_DEPTH).set_max_expr_depths(MAX_DEPTH, MAX_DEPTH);
    engine.disable_symbol("eval");
    replace_unbounded_functions(engine);
}

/// These can take any time or memory in a single step.
fn replace_unbounded_functions(engine: &mut Engine) {
    fn refuse(name: &str) -> Outcome<()> {
        Err(format!("a rule cannot call `{name}`").into())
    }
    fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
        if text.matches(old).count().saturating_mul(new.len()) > MAX_MIB << 20 {
            return Err(format!("the text would take over {MAX_MIB} MiB").into());
        }
        *text = text.replace(old, new).into();
        Ok(())
    }
    engine
        .register_fn("sleep", |_: i64| refuse("sleep"))
        .register_fn("sleep", |_: f64| refuse("sleep"))
        .register_fn("blob", |_: i64| refuse("blob"))
        .register_fn("blob", |_: i64, _: i64| refuse("blob"))
        .register_fn("pad", |_: Array, _: i64, _: Dynamic| refuse("pad"))
        .register_fn("pad", |_: Blob, _: i64, _: i64| refuse("pad"))
        .register_fn("pad", |_: &str, _: i64, _: char| refuse("pad"))
        .register_fn("pad", |_: &str, _: i64, _: &str| refuse("pad"))
        .register_fn("replace", replace)
        .register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| {
            replace(text, &old.to_string(), new)
        });
}
