use std::fs;

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::app::controls::{Action, Control};
use crate::app::settings::{Change, Preferences, Setting, Settings};
use crate::platform::input::MouseButton;
use crate::rules::text::Language;
use crate::scene::Filter;
use crate::testing::{mutated, seeded};

const FIXTURE: &str = include_str!("../../../tests/fixtures/settings-1.toml");

fn file_with(bytes: impl AsRef<[u8]>) -> (TempDir, VersionedFile<Settings>) {
    let folder = tempfile::tempdir().unwrap();
    let file = VersionedFile::at(folder.path().join("settings.toml"));
    fs::write(file.path(), bytes).unwrap();
    (folder, file)
}

fn kinds(problems: Vec<FileProblem>) -> Vec<ProblemKind> {
    problems.into_iter().map(|problem| problem.kind).collect()
}

#[test]
fn the_first_version_of_the_settings_opens_however_an_editor_saved_it() {
    let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FIXTURE.as_bytes(), windows.as_bytes(), &wide] {
        let settings = file_with(bytes).1.read().unwrap().unwrap();
        assert_eq!(settings.look_factors().to_array(), [1.5, -1.5]);
        assert_eq!(settings.volumes(), [0.7, 0.25]);
        let thumb = Control::Mouse(MouseButton::Back);
        assert_eq!(settings.controls.action(thumb), Some(Action::Jump));
        let read = Preferences { settings, ..Preferences::default() };
        assert_eq!((read.language(), read.filter()), (Language::KO, Some(Filter::Nearest)));
        assert_eq!((read.field_of_view(), read.render_scale()), (Some(95.0), Some(0.75)));
    }
}

#[test]
fn what_is_written_reads_back_from_a_folder_that_did_not_exist() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = VersionedFile::<Settings>::at(folder.path().join("설정/cub3d/settings.toml"));
    assert_eq!(file.read().unwrap(), None);
    let mut preferences = Preferences::default();
    for setting in Setting::ALL {
        setting.change(&mut preferences, Change::By(1));
        assert_eq!(kinds(file.write(&preferences.settings)), []);
        assert_eq!(file.read().unwrap().as_ref(), Some(&preferences.settings));
    }
}

#[test]
fn a_damaged_file_is_explained_and_then_kept_under_a_free_name() {
    let (folder, mut file) = file_with("");
    let cases = [
        ("", "missing field `version`"),
        ("version = 1\nmusic_volume = 101\n", "settings.toml:2:16"),
        ("version = 1\nsensitivity = 0\n", "from 10 to 400"),
        ("version = 1\nflashs = true\n", "unknown field `flashs`"),
        ("version = 1\n[controls]\njump = ['Spacebar']\n", "not a control"),
        ("\0\0\0\0", "binary data"),
    ];
    for (text, cause) in cases {
        fs::write(file.path(), text).unwrap();
        let message = file.read().unwrap_err().warning.render(false);
        assert!(message.contains("is damaged") && message.contains(cause), "{message}");
        assert_eq!(kinds(file.write(&Settings::default())), [ProblemKind::SetAside]);
        assert_eq!(file.read().unwrap(), Some(Settings::default()));
    }
    for ((text, _), number) in cases.into_iter().zip(1..) {
        let kept = folder.path().join(format!("settings.damaged-{number}.toml"));
        assert_eq!(fs::read_to_string(kept).unwrap(), text);
    }
}

#[test]
fn a_newer_file_stays_as_it_is_even_if_it_arrives_during_play() {
    let (_folder, mut file) = file_with(FIXTURE);
    assert!(file.read().is_ok());
    let newer = "version = 2\nlanguage = { main = 'fr' }\n";
    fs::write(file.path(), newer).unwrap();
    assert_eq!(file.read().unwrap_err().kind, ProblemKind::Newer);
    assert_eq!(kinds(file.write(&Settings::default())), [ProblemKind::Newer]);
    assert_eq!(fs::read_to_string(file.path()).unwrap(), newer);
}

#[test]
fn a_place_that_cannot_be_written_is_a_warning_that_names_it() {
    let (folder, file) = file_with(FIXTURE);
    let mut under_a_file = VersionedFile::at(file.path().join("cub3d/settings.toml"));
    let [problem] = &under_a_file.write(&Settings::default())[..] else { panic!() };
    assert_eq!((problem.kind, &*problem.name), (ProblemKind::Unwritable, "settings.toml"));
    assert!(problem.warning.message.starts_with("cannot write"));
    let problems = VersionedFile::at(folder.path().to_owned()).write(&Settings::default());
    assert_eq!(kinds(problems), [ProblemKind::Unreadable]);
}

#[test]
fn two_games_that_write_at_once_leave_one_whole_file() {
    let (folder, file) = file_with(FIXTURE);
    let both = [file.read().unwrap().unwrap(), Settings::default()];
    std::thread::scope(|scope| {
        for own in &both {
            scope.spawn(|| {
                let mut file = VersionedFile::at(file.path().to_owned());
                for _ in 0..20 {
                    assert_eq!(kinds(file.write(own)), []);
                    assert!(both.contains(&file.read().unwrap().unwrap()));
                }
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_text_is_read_or_explained_as_either_kind_of_file(
        bytes in mutated(FIXTURE.into(), &["{\"version\":1,", "\n", "-", "열", "[", "1e99", "\""]),
    ) {
        let (_folder, file) = file_with(bytes);
        let save = VersionedFile::<SaveFile>::at(file.path().to_owned());
        for problem in [file.read().err(), save.read().err()].into_iter().flatten() {
            prop_assert!(problem.warning.render(false).contains("settings.toml"));
        }
    }
}
