//! Giving the session's sounds to the audio device.

use crate::app::menu::MenuKind;
use crate::app::session::Session;
use crate::audio::{Audio, Volumes};
use crate::content::ContentStore;
use crate::source::Diagnostic;

pub(super) struct Speaker {
    /// It is opened once there is something to hear, so a plain scene never needs a device.
    audio: Option<Audio>,
    may_open: bool,
    /// The store that its sounds came from.
    store: ContentStore,
}

impl Speaker {
    pub(super) fn new(is_muted: bool) -> Self {
        Self { audio: None, may_open: !is_muted, store: ContentStore::default() }
    }

    /// Fails at most once, with a warning, and is silent from then on.
    pub(super) fn play(&mut self, session: &mut Session) -> Result<(), Diagnostic> {
        let sounds = session.take_sounds();
        let store = &session.playthrough.loaded().options.ruleset.store;
        // `--watch` can bring other sounds.
        self.may_open |= !store.has_sounds_of(&self.store) && self.audio.take().is_some();
        self.store = store.clone();
        if !session.playthrough.is_plain() && std::mem::take(&mut self.may_open) {
            self.audio = Some(Audio::open(store.clone())?);
        }
        let Some(audio) = &mut self.audio else { return Ok(()) };
        // The volumes are squared, so that each step of a slider sounds about as large as the last.
        let [effects, music] = session.preferences.settings.volumes().map(|volume| volume * volume);
        audio.set_volumes(Volumes { effects, music });
        audio.set_paused(matches!(session.open_menu(), Some(MenuKind::Pause | MenuKind::Death)));
        audio.set_music(session.playthrough.music().as_deref());
        let ears = session.playthrough.game().state.player.pose();
        audio.listen_from(ears.position(), ears.forward());
        sounds.iter().for_each(|(name, at)| audio.play(name, *at));
        Ok(())
    }
}
