//! Typed names for the rows of the string table that the HUD and the menus use.

/// Defines [`UiText`]. Each line is a variant, its id, and the `{name}`s that its text must have.
macro_rules! ui_texts {
    ($($name:ident = $id:literal $($placeholder:literal)*,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum UiText {
            $($name,)*
        }

        /// The id and the placeholders of each [`UiText`], in the order of its variants.
        pub(super) const ENTRIES: &[(&str, &[&str])] = &[$(($id, &[$($placeholder),*]),)*];
    };
}

/// The texts that released tables do not have, each with an older one that can stand in for it.
pub(super) const STAND_INS: [(UiText, UiText); 1] = [(UiText::MenuRetry, UiText::MenuContinue)];

/// The texts that released tables do not have, and that the built-in table then supplies.
pub(super) const BUILT_IN: [UiText; 16] = [
    UiText::SettingBrightness,
    UiText::SettingHudSize,
    UiText::SettingQuality,
    UiText::ValueLow,
    UiText::ValueMedium,
    UiText::ValueHigh,
    UiText::MessageNeedsSwitch,
    UiText::MessageElsewhere,
    UiText::PromptDoor,
    UiText::PromptSecret,
    UiText::PromptSwitch,
    UiText::PromptLift,
    UiText::MapSwitch,
    UiText::MapLift,
    UiText::MapLiquid,
    UiText::MapHazard,
];

impl UiText {
    pub(crate) fn id(self) -> &'static str {
        ENTRIES[self as usize].0
    }
}

ui_texts! {
    MessageNeedsSwitch = "message_needs_switch",
    MessageElsewhere = "message_elsewhere",
    HudScore = "hud_score",
    HudStrong = "hud_strong",
    HudWeak = "hud_weak",
    HudCritical = "hud_critical",
    PromptDoor = "prompt_door",
    PromptSecret = "prompt_secret",
    PromptSwitch = "prompt_switch",
    PromptLift = "prompt_lift",
    MapTitle = "map_title",
    MapYou = "map_you",
    MapLocked = "map_locked",
    MapPassage = "map_passage",
    MapExit = "map_exit",
    MapSwitch = "map_switch",
    MapLift = "map_lift",
    MapLiquid = "map_liquid",
    MapHazard = "map_hazard",
    RoomItem = "room_item",
    RoomKey = "room_key",
    RoomBoss = "room_boss",
    TitleName = "title_name",
    TitleMotto = "title_motto",
    MenuContinue = "menu_continue",
    MenuNewGame = "menu_new_game",
    MenuSettings = "menu_settings",
    MenuQuit = "menu_quit",
    MenuBack = "menu_back",
    MenuPaused = "menu_paused",
    MenuResume = "menu_resume",
    MenuRetry = "menu_retry",
    MenuRestart = "menu_restart",
    MenuToTitle = "menu_to_title",
    MenuControls = "menu_controls",
    MenuDefaults = "menu_defaults",
    MenuReplacesSave = "menu_replaces_save",
    DifficultyEasy = "difficulty_easy",
    DifficultyNormal = "difficulty_normal",
    DifficultyHard = "difficulty_hard",
    TallyStage = "tally_stage" "stage",
    TallyKills = "tally_kills",
    TallySecrets = "tally_secrets",
    TallyTime = "tally_time",
    TallyOnward = "tally_onward",
    DeathTitle = "death_title",
    VictoryTitle = "victory_title",
    VictoryMotto = "victory_motto",
    HintQuit = "hint_quit",
    HintBack = "hint_back",
    HintControls = "hint_controls",
    HintCapture = "hint_capture",
    GuideMove = "guide_move",
    GuideWeapons = "guide_weapons",
    SettingLanguage = "setting_language",
    SettingSensitivity = "setting_sensitivity",
    SettingInvert = "setting_invert",
    SettingFieldOfView = "setting_field_of_view",
    SettingEffects = "setting_effects",
    SettingMusic = "setting_music",
    SettingBrightness = "setting_brightness",
    SettingHudSize = "setting_hud_size",
    SettingQuality = "setting_quality",
    SettingFilter = "setting_filter",
    SettingRenderScale = "setting_render_scale",
    SettingFullscreen = "setting_fullscreen",
    SettingHeadBob = "setting_head_bob",
    SettingFlashes = "setting_flashes",
    ValueOn = "value_on",
    ValueOff = "value_off",
    ValueAuto = "value_auto",
    ValueNearest = "value_nearest",
    ValueSmooth = "value_smooth",
    ValueLow = "value_low",
    ValueMedium = "value_medium",
    ValueHigh = "value_high",
    ValueEnglish = "value_english",
    ValueKorean = "value_korean",
    ActionForward = "action_forward",
    ActionBack = "action_back",
    ActionLeft = "action_left",
    ActionRight = "action_right",
    ActionTurnLeft = "action_turn_left",
    ActionTurnRight = "action_turn_right",
    ActionLookUp = "action_look_up",
    ActionLookDown = "action_look_down",
    ActionRun = "action_run",
    ActionJump = "action_jump",
    ActionCrouch = "action_crouch",
    ActionUse = "action_use",
    ActionFire = "action_fire",
    ActionWeapon = "action_weapon" "slot",
    ActionNextWeapon = "action_next_weapon",
    ActionPreviousWeapon = "action_previous_weapon",
    ActionPause = "action_pause",
    ControlMouseLeft = "control_mouse_left",
    ControlMouseRight = "control_mouse_right",
    ControlMouseMiddle = "control_mouse_middle",
    ControlMouseOther = "control_mouse_other" "number",
    ControlWheelUp = "control_wheel_up",
    ControlWheelDown = "control_wheel_down",
    ControlPad = "control_pad" "button",
    ProblemDamaged = "trouble_damaged" "file",
    ProblemSetAside = "trouble_set_aside" "file",
    ProblemNewer = "trouble_newer" "file",
    ProblemUnreadable = "trouble_unreadable" "file",
    ProblemUnwritable = "trouble_unwritable" "file",
    ProblemNotReloaded = "trouble_not_reloaded",
}
