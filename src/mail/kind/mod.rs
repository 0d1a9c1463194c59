//! Who or what wrote a mail.
//!
//! Taking a person for a machine silently loses their answer. So structure and headers decide where they can, and
//! words count only when a second sign agrees: people quote bounces, mention absences and reply to receipts.

mod bounce;
mod phrases;
mod signs;
mod status;

use self::bounce::Notice;
use self::phrases::{PHRASES, fold};
use self::signs::{Sender, Signs};
use super::answer::{self, Reply, Said, Setting};
use super::content::{Content, SpecialPart};
use super::language::{self, role};
use super::mime::{Headers, Part};
use crate::model::{Address, Kind, Mail};

/// A mail's kind, and why.
pub struct Verdict {
    pub kind: Kind,
    /// A clause that can follow "because".
    pub why: &'static str,
    pub failed_recipients: Vec<Address>,
}

fn verdict(kind: Kind, why: &'static str) -> Option<Verdict> {
    Some(Verdict { kind, why, failed_recipients: Vec::new() })
}

/// A mail under judgement. Its kind and its files are not yet filled in.
struct Case<'a> {
    headers: &'a Headers<'a>,
    root: &'a Part<'a>,
    content: &'a Content,
    mail: &'a Mail,
    signs: Signs,
}

pub fn judge(headers: &Headers, root: &Part, content: &Content, mail: &Mail) -> Verdict {
    let case = Case { headers, root, content, mail, signs: Signs::of(headers, mail) };
    let tests =
        [Case::by_parts, Case::recall, Case::report, Case::bounce, Case::receipt, Case::auto_reply, Case::machine];
    tests.iter().find_map(|test| test(&case)).unwrap_or(Verdict {
        kind: Kind::Person,
        why: if case.signs.is_list { "a list only passed it on" } else { "nothing marks it as automatic" },
        failed_recipients: Vec::new(),
    })
}

/// Of an automatic reply that answers none of our mail: whether it is surely an absence note, and no request.
pub fn tells_of_absence(mail: &Mail) -> bool {
    let subject = signs::without_tags(&fold(&mail.subject)).to_owned();
    let says_so = PHRASES.auto_reply_subjects.label(&subject)
        || [&mail.subject, &mail.text.new].iter().any(|text| language::contains(text, role::ABSENCE));
    says_so && mail.attachments.iter().all(|file| file.content_type.starts_with("image/"))
}

impl Case<'_> {
    /// The standard forms, which need no words.
    fn by_parts(&self) -> Option<Verdict> {
        let is_report = self.root.media_type == "multipart/report";
        // A client that forwards a report inline attaches the report's parts to the person's mail.
        let is_own = is_report || self.signs.is_from_program() || !self.signs.is_personal && self.has_telling_subject();
        let by_part = self.content.special_parts.iter().find_map(|part| match part {
            SpecialPart::DeliveryStatus(_) if is_own => self.delivery_report("it is a delivery report"),
            // Sieve refuses mail with a disposition notice (RFC 5429).
            SpecialPart::Disposition if is_own && self.has_bounce_subject() => {
                self.delivery_report("a filter refused our mail")
            }
            SpecialPart::Disposition if is_own => verdict(Kind::Receipt, "it is a read receipt"),
            SpecialPart::Feedback if is_own => verdict(Kind::Report, "it is a feedback report"),
            SpecialPart::Reaction => verdict(Kind::Receipt, "it is an emoji reaction"),
            SpecialPart::CalendarReply if !self.signs.is_forward => verdict(Kind::Receipt, "it answers an invitation"),
            SpecialPart::Class(class) => self.by_class(class),
            _ => None,
        });
        by_part.or_else(|| match self.root.parameter("report-type").filter(|_| is_report)?.to_ascii_lowercase() {
            report if report.ends_with("delivery-status") => self.delivery_report("it is a delivery report"),
            report if report.ends_with("disposition-notification") => verdict(Kind::Receipt, "it is a read receipt"),
            report if report == "feedback-report" || report == "tlsrpt" => verdict(Kind::Report, "it says so itself"),
            _ => None,
        })
    }

    fn by_class(&self, class: &str) -> Option<Verdict> {
        const WHY: &str = "the message class in winmail.dat says so";
        match class {
            _ if class.starts_with("report.") && class.ends_with(".ndr") => self.delivery_report(WHY),
            _ if class.starts_with("report.") || class.starts_with("ipm.schedule.meeting.resp") => {
                verdict(Kind::Receipt, WHY)
            }
            _ if class.starts_with("ipm.note.rules.") => verdict(Kind::AutoReply, WHY),
            _ if class.starts_with("ipm.outlook.recall") || class.starts_with("ipm.recall.report") => {
                verdict(Kind::Receipt, WHY)
            }
            _ => None,
        }
    }

    /// What is left of Outlook's "Recall this message" outside Exchange.
    fn recall(&self) -> Option<Verdict> {
        // Exchange writes the class of the recalled mail into a header that is meant for voice mail.
        let is_marked = self.headers.first("X-CallingTelephoneNumber").is_some_and(|it| it.word().starts_with(b"IPM."));
        let says_so =
            || PHRASES.recall_subjects.label(&self.signs.subject) && PHRASES.recall_texts.occur_in(&self.opening());
        let is_recall = (is_marked || says_so()) && !self.content.has_documents();
        verdict(Kind::Receipt, "it is Outlook's notice that an earlier mail is recalled").filter(|_| is_recall)
    }

    /// Invoices and scans come with the same marks as bounces and automatic replies, but never with one of our tokens.
    fn brings_documents(&self) -> bool {
        self.mail.tokens.is_empty() && self.content.has_documents()
    }

    fn delivery_report(&self, why: &'static str) -> Option<Verdict> {
        Some(Notice::of(self).verdict(why))
    }

    /// Whether the subject is that of a report, from an address that sends them.
    fn has_telling_subject(&self) -> bool {
        let Signs { sender, subject, .. } = &self.signs;
        PHRASES.receipt_subjects.label(subject)
            || *sender != Sender::Anyone && (self.has_bounce_subject() || PHRASES.report_words.occur_in(subject))
    }

    fn report(&self) -> Option<Verdict> {
        let signs = &self.signs;
        let is_from_service = signs.is_automatic || signs.sender != Sender::Anyone;
        let says_so = PHRASES.report_subjects.begin(&signs.subject)
            || is_from_service && PHRASES.report_words.occur_in(&signs.subject) && !self.has_bounce_subject();
        let is_unmistakable = is_from_service && PHRASES.report_subjects.begin(&signs.subject);
        let has_form = self.content.has_files() || signs.is_from_program() || is_unmistakable;
        let is_report = says_so && has_form && !signs.is_personal;
        verdict(Kind::Report, "it has the subject and the form of an abuse or DMARC report").filter(|_| is_report)
    }

    fn has_bounce_subject(&self) -> bool {
        [&PHRASES.failure_subjects, &PHRASES.delay_subjects].iter().any(|list| list.begin(&self.signs.subject))
    }

    /// The many forms of bounce that follow no standard.
    fn bounce(&self) -> Option<Verdict> {
        let Signs { sender, is_personal, is_automatic, has_null_path, .. } = self.signs;
        if self.headers.has("X-Failed-Recipients") && !is_personal {
            return self.delivery_report("it has an X-Failed-Recipients header");
        }
        if self.has_auto_reply_subject() || self.mail.gateway.is_some() {
            return None;
        }
        let is_like_a_server = sender == Sender::Daemon || sender == Sender::Postmaster && has_null_path;
        if is_like_a_server {
            // Copiers and other devices send under these names too.
            let notice = Notice::of(self);
            let names_a_mail = self.signs.is_reply || notice.names_an_address();
            let has_sign = self.has_bounce_subject()
                || notice.opens_like_a_server()
                || notice.tells_of_trouble()
                || notice.is_technical()
                || !self.brings_documents() && (sender == Sender::Daemon || names_a_mail);
            return has_sign.then(|| notice.verdict("it comes from a mail server"));
        }
        let is_possible = match sender {
            _ if self.signs.is_from_program() => true,
            Sender::Postmaster => true,
            Sender::Anyone => !is_personal && self.has_bounce_subject(),
            _ => !is_personal,
        };
        let notice = is_possible.then(|| Notice::of(self))?;
        let (subject, opening, trouble) =
            (self.has_bounce_subject(), notice.opens_like_a_server(), notice.tells_of_trouble());
        let is_bounce = match sender {
            _ if has_null_path && subject => !self.brings_documents() || opening || trouble,
            Sender::Postmaster if is_personal && !is_automatic => opening && trouble,
            Sender::Postmaster => subject || trouble || notice.is_technical() && !self.signs.is_personal,
            // Parcels cannot be delivered either, and an absence note may say that a mailbox is full.
            _ if self.signs.is_from_program() => {
                opening || trouble && (notice.is_technical() || subject && notice.names_an_address())
            }
            Sender::Anyone => opening && notice.is_technical(),
            _ => (opening || subject && trouble) && notice.is_technical() || opening && subject,
        };
        is_bounce.then(|| notice.verdict("its sender, subject and text are those of a bounce"))
    }

    fn receipt(&self) -> Option<Verdict> {
        if !self.mail.references.is_empty() && self.is_outlook_reaction() {
            return verdict(Kind::Receipt, "it is an emoji reaction");
        }
        let is_receipt = PHRASES.receipt_subjects.label(&self.signs.subject)
            && !self.brings_documents()
            && (self.signs.is_from_program() && self.signs.is_reply
                || PHRASES.receipt_texts.occur_in(&fold(&self.mail.text.new))
                || self.mail.text.new.lines().next().is_some_and(|it| PHRASES.receipt_openings.contain(&fold(it))));
        verdict(Kind::Receipt, "it has the subject and the text of a receipt").filter(|_| is_receipt)
    }

    /// No header marks these. The text is one line, such as `[like] Ann Lee reacted to your message:`.
    fn is_outlook_reaction(&self) -> bool {
        let first_line = |text: &str| text.trim_start().lines().next().map(|line| fold(line.trim_end()));
        let is_reaction = |line: String| {
            let picture = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
            let said = line.strip_suffix([':', '：']).map(str::trim_end);
            said.is_some_and(|said| {
                PHRASES.reaction_texts.end(said) || picture.is_some_and(|(name, _)| PHRASES.reactions.contain(name))
            })
        };
        let texts = self.content.texts.plain().take(1).chain([self.mail.text.spoken.as_str()]);
        texts.filter_map(first_line).any(is_reaction)
    }

    fn has_auto_reply_subject(&self) -> bool {
        let Signs { subject, is_reply, is_personal, .. } = &self.signs;
        // Gmail puts its user's words before the subject that it answers.
        let is_likely = *is_reply || self.signs.is_from_program() || subject.contains(" re: ");
        // "Out of office: 3 to 7 May" may as well be a request for leave, or name a delegate.
        let names_delegate = || matches!(answer::read(Reply::of(self.mail), &Setting::default()), Said::Away { .. });
        (is_likely || !is_personal) && PHRASES.auto_reply_subjects.label(subject)
            || is_likely
                && (PHRASES.absence_subjects.label(subject) || subject.starts_with("auto:"))
                && !names_delegate()
            || !is_personal && self.has_notes_absence_subject()
    }

    /// "AUTO: Ann Lee is out of the office (returning 12 May)", or "Ann Lee/Sales is out of the office."
    fn has_notes_absence_subject(&self) -> bool {
        let subject = self.signs.subject.as_str();
        let sentence = subject.split('(').next().unwrap_or_default().trim_end_matches(['.', ' ']);
        (subject.starts_with("auto:") || sentence.contains('/')) && PHRASES.absence_sentences.end(sentence)
    }

    fn auto_reply(&self) -> Option<Verdict> {
        let signs = &self.signs;
        let why = if signs.is_auto_replied {
            "a header marks it as an automatic reply"
        } else if self.mail.gateway.is_some() || self.brings_documents() {
            return None;
        } else if self.has_auto_reply_subject() {
            "its subject marks it as an automatic reply"
        } else if signs.is_from_program() && PHRASES.absence_subjects.occur_as_words_in(&signs.subject) {
            "it is marked as automatic, and its subject speaks of an absence"
        } else if self.is_robots_reply() {
            "it is a reply, and marked as automatic"
        } else if (signs.is_reply || signs.subject.starts_with("re:"))
            && PHRASES.auto_reply_texts.begin_a_sentence_of(&self.opening())
        {
            "it begins by saying that it is an automatic reply"
        } else {
            return None;
        };
        verdict(Kind::AutoReply, why)
    }

    /// A reply with a program's marks. Unless it answers our mail or tells of an absence, it may bring a request.
    fn is_robots_reply(&self) -> bool {
        let signs = &self.signs;
        // An inbox rule marks what it forwards or redirects as generated, although a person wrote it.
        let is_passed_on = signs.is_forward || self.headers.has("Resent-From");
        let is_marked = signs.has_null_path || signs.is_bulk || signs.is_automatic;
        signs.is_reply
            && is_marked
            && !signs.is_list
            && !is_passed_on
            && (!self.mail.tokens.is_empty() || language::contains(&self.opening(), role::ABSENCE))
    }

    fn machine(&self) -> Option<Verdict> {
        let signs = &self.signs;
        let why = if self.mail.gateway.is_some() {
            "a routeslip gateway sent it"
        } else if signs.is_automatic || self.root.media_type == "multipart/report" {
            "a header marks it as generated"
        } else if signs.has_null_path {
            "it has no return path"
        } else if matches!(signs.sender, Sender::NoReply | Sender::Daemon) {
            "its sender takes no replies"
        } else if signs.is_bulk && !signs.is_list {
            "it is list or bulk mail"
        } else if !self.mail.tokens.is_empty() || signs.is_company_group {
            // The gateway's own address may be a list, which marks all that people send to it.
            return None;
        } else if signs.is_list || signs.is_bulk || self.headers.has("List-Unsubscribe") && !signs.is_reply {
            "it is list or bulk mail"
        } else {
            return None;
        };
        verdict(Kind::Machine, why)
    }

    /// The first paragraph of the sender's own words.
    fn opening(&self) -> String {
        fold(self.mail.text.spoken.trim_start().split("\n\n").next().unwrap_or_default())
    }
}
