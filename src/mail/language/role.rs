//! What a phrase can be for. Each name, in lower case, is a key of the language files; `docs/languages.md` explains them.
//!
//! The build script includes this file.

/// A set of roles.
pub type Roles = u128;

macro_rules! roles {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $(pub const $name: Roles = 1 << Bit::$name as u32;)*
        /// The names, in the order of their bits.
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

roles! {
    // Set on the first words of a longer phrase, by the build script.
    GOES_ON
    // Quoted history.
    WROTE OPENER ORIGINAL FORWARDED FROM SENT TO SUBJECT REPLY_PREFIX FORWARD_PREFIX OWN_MAIL
    // What stands around the sender's words.
    GREETING TITLE COURTESY SIGN_OFF POSTSCRIPT DEVICE DISCLAIMER BANNER CAUTION MAIL_WORD MARKING ABSENCE TICKET
    // Answers.
    APPROVE WEAK_APPROVE REJECT WEAK_REJECT FALSE_FRIEND LEAD TAIL BECAUSE REWORK
    // What puts an answer in doubt.
    PROVISO RETRACTION CONDITION LIMIT CONTRAST DEFERRAL NEGATION LOCAL_DOUBT WEAK_DOUBT HARMLESS SCOPE REMARK REFERENCE GROUND
    // Other first words.
    CONFIRM CANCEL ASK DELEGATE AWAY SINCE UNTIL STATUS HELP REMOVE ALL AND
    // Values of fields.
    TRUE FALSE YESTERDAY TODAY TOMORROW DATE_FILLER
    JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER
    MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY
}

pub const APPROVALS: Roles = APPROVE | WEAK_APPROVE;
pub const REFUSALS: Roles = REJECT | WEAK_REJECT;
/// What clients and people write around an answer, and what shows the language that they write in.
pub const TELLTALES: Roles = WROTE | SENT | DEVICE | GREETING | COURTESY | SIGN_OFF | APPROVE;
pub const MONTHS: [Roles; 12] =
    [JANUARY, FEBRUARY, MARCH, APRIL, MAY, JUNE, JULY, AUGUST, SEPTEMBER, OCTOBER, NOVEMBER, DECEMBER];
pub const WEEKDAYS: [Roles; 7] = [MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY];

/// The table of phrases has `1 << SLOT_BITS` slots, found by the top bits of a key.
pub const SLOT_BITS: u32 = 16;
