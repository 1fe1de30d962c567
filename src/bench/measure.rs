//! Timing one benchmark: warming up, taking turns, and knowing when to stop.

use std::time::Duration;

use super::Benchmark;
use super::contest::{self, Contest};
use super::pairs::Paired;
use super::timing::{TimedRenderer, Timing};
use super::yardsticks::Yardsticks;
use crate::Error;
use crate::platform::clock;
use crate::render::Renderer;

const WARM_UP_FRAMES: usize = 3;

/// When timing in pairs may stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    /// The chance that any of this benchmark's intervals misses.
    pub(crate) risk: f64,
    /// How long to go on for a verdict, once the benchmark's frames are drawn.
    pub(crate) time_limit: Duration,
}

/// What one benchmark took.
pub(crate) struct Measured {
    /// For each of the built-in renderers.
    pub(crate) builtin: Vec<Entry>,
    /// The fill's time on each of those.
    pub(crate) fills_ms: Vec<f64>,
    pub(crate) baseline_ms: Option<f64>,
    pub(crate) load: Option<f64>,
    pub(crate) user: Option<Entry>,
}

/// One renderer's times.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Entry {
    #[serde(flatten)]
    pub(crate) timing: Timing,
    /// The verdicts against the first renderer, which itself has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) paired: Option<Paired>,
}

impl Benchmark<'_> {
    /// Times each of the `builtin` renderers, and one with a user's shaders. If that makes several,
    /// each is judged against the first. Calls `on_frames` as the benchmark's frames are drawn.
    pub(crate) fn measure(
        &self,
        builtin: &mut [Renderer],
        mut user: Option<&mut Renderer>,
        patience: Patience,
        on_frames: impl Fn(u64),
    ) -> Result<Measured, Error> {
        let (count, first) = (builtin.len(), self.workload.scene_at_angle(0.0, self.size));
        let mut yardsticks = Yardsticks::new(count, &first, self.size);
        let mut slowest_frame = Duration::MAX;
        for _ in 0..WARM_UP_FRAMES {
            yardsticks.warm_up(builtin, &first)?;
            let mut slowest = Duration::ZERO;
            for renderer in builtin.iter_mut().chain(user.as_deref_mut()) {
                let started = clock::now();
                renderer.draw_and_wait(&first, self.size, None)?;
                slowest = slowest.max(clock::since(started));
            }
            slowest_frame = slowest_frame.min(slowest);
        }

        let mut timed = Vec::from_iter(builtin.iter_mut().chain(user).map(TimedRenderer::new));
        let verdicts = if let [alone] = &mut timed[..] {
            for turn in self.turns() {
                yardsticks.take_turn([&mut *alone.renderer].into_iter(), &turn)?;
                alone.take_turn(&turn, self.size)?;
                on_frames(turn.len() as u64);
            }
            Vec::new()
        } else {
            self.measure_in_pairs(&mut timed, &mut yardsticks, slowest_frame, patience, on_frames)?
        };

        let verdicts = [None].into_iter().chain(verdicts.into_iter().map(Some));
        let mut entries = (timed.into_iter().zip(verdicts))
            .map(|(timed, paired)| Entry { timing: timed.into_timing(), paired });
        Ok(Measured {
            builtin: entries.by_ref().take(count).collect(),
            fills_ms: (0..count).map(|renderer| yardsticks.fill_ms(renderer)).collect(),
            baseline_ms: yardsticks.baseline_ms(),
            load: yardsticks.load(),
            user: entries.next(),
        })
    }

    /// Draws the benchmark's number of frames, and then more until every verdict is settled or the
    /// time is up. Each turn is played several times over, if a `frame` is short.
    fn measure_in_pairs(
        &self,
        renderers: &mut [TimedRenderer],
        yardsticks: &mut Yardsticks,
        frame: Duration,
        Patience { risk, time_limit }: Patience,
        on_frames: impl Fn(u64),
    ) -> Result<Vec<Paired>, Error> {
        let mut contest = Contest::new(renderers.len());
        let (mut owed, mut deadline) = (self.frames, None);
        // Judging sorts every pair, so a long run is judged ever less often.
        let mut next_look = 0;
        'turns: for (played, index) in self.scattered_turns().cycle().enumerate() {
            let turn = self.turn(index);
            let tries = contest::tries_for(frame.div_f64(yardsticks.load().unwrap_or(1.0)));
            for attempt in 0..tries {
                // The baseline is slow, so in overtime the yardsticks run only once a turn.
                if owed > 0 || attempt == 0 {
                    yardsticks
                        .take_turn(renderers.iter_mut().map(|it| &mut *it.renderer), &turn)?;
                }
                renderers.iter_mut().for_each(TimedRenderer::begin_turn);
                for view in 0..turn.len() {
                    contest.try_view(renderers, &turn, view, self.size)?;
                    on_frames(u64::from(owed > 0));
                    owed = owed.saturating_sub(1);
                    deadline = deadline.or((owed == 0).then(|| clock::now() + time_limit));
                    if deadline.is_some_and(|deadline| clock::now() >= deadline) {
                        contest.end_turn();
                        break 'turns;
                    }
                }
            }
            contest.end_turn();
            if owed == 0 && played >= next_look {
                if contest.judge(risk, yardsticks.load()).iter().all(Paired::is_settled) {
                    break;
                }
                next_look = played + played / 16;
            }
        }
        Ok(contest.judge(risk, yardsticks.load()))
    }
}
