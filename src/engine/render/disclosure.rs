//! What one recipient is shown of one item. Every kind of letter gets its content from here, so a template can
//! show less than this, but never more. [`Audience`] has the rules.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::draft::Enclosures;
use super::invoice;
use super::lines::{self, ShownTable};
use crate::engine::step::Step;
use crate::engine::view::audience::Audience;
use crate::engine::view::{self, Case, View, consents, fields, files, invoices, seats};
use crate::model::message::{Label, Lines};
use crate::model::*;
use crate::wording::{NameKind, Wording, english};

const MOST_FILES_LISTED: usize = 2_000;
const MOST_REMARKS: usize = 100;
const MOST_INVOICE_LINES: usize = 100;
/// How many bytes of a letter its tables may take.
const ROOM_FOR_TABLES: usize = 45_000;

/// Which files go along with a letter.
pub enum Enclose<'e> {
    Nothing,
    /// Those that came with comments.
    FilesOfComments(&'e mut Enclosures),
    /// All that someone needs in order to decide: the item's own first.
    Everything(&'e mut Enclosures),
}

pub struct Disclosure<'c, 'a> {
    view: &'c View<'a>,
    wording: &'a Wording,
    case: &'c Case,
    reader: Address,
    pub audience: Audience,
}

impl<'c, 'a> Disclosure<'c, 'a> {
    pub fn new(view: &'c View<'a>, wording: &'a Wording, case: &'c Case, reader: &Address) -> Step<Self> {
        Ok(Self { view, wording, case, reader: reader.clone(), audience: Audience::of(view, case, reader)? })
    }

    fn say(&self, label: Label) -> String {
        self.wording.say(&label.into())
    }

    /// The item as a template sees it.
    pub fn page(&self, mut enclose: Enclose) -> Step<ItemPage> {
        let item = &self.case.item;
        let all_files = files::of(self.view, item)?;
        let files = self.list_files(&all_files, &mut enclose);
        let tables = self.tables(ROOM_FOR_TABLES, "", |make| match &mut enclose {
            Enclose::Nothing => None,
            Enclose::FilesOfComments(enclosures) | Enclose::Everything(enclosures) => {
                let file = make();
                Some(file.name.clone()).inspect(|_| enclosures.add_own(file))
            }
        });
        let remarks: Vec<_> = item.progress.remarks.iter().filter(|remark| self.shows_remark(remark)).collect();
        let of_comments = self.files_of_comments(&all_files);
        match enclose {
            Enclose::Nothing => {}
            Enclose::FilesOfComments(enclosures) => enclosures.add_all(of_comments, |file| file.name.clone()),
            Enclose::Everything(enclosures) => {
                // Under its own name a file could pass for one of the request.
                enclosures.add_all(of_comments, |file| self.say(Label::FileOfComment { file: file.name.clone() }));
                if item.text.len() > LONGEST_TEXT_SHOWN && self.audience.sees_content() {
                    enclosures.add_text(item, self.text_as_file()?);
                }
            }
        }
        let (invoices, warnings) = self.invoices_and_warnings(MOST_INVOICE_LINES)?;
        let latest_remarks = &remarks[remarks.len().saturating_sub(MOST_REMARKS)..];
        let fields = self.fields_by_name();
        Ok(ItemPage {
            id: item.id,
            folder: item.folder.clone(),
            state: item.state.clone(),
            open: item.open,
            subject: item.subject.clone(),
            submitter: item.submitter.clone(),
            submitter_name: self.view.people.name_of(&item.submitter),
            unproven: item.progress.unproven,
            text: self.text(LONGEST_TEXT_SHOWN),
            currencies: self.currencies_by_name(&fields),
            fields,
            rows: self.rows(),
            tables,
            struck: self.struck_by_name(),
            files,
            answers: latest_remarks.iter().map(|remark| self.remark(remark)).collect(),
            created: item.created,
            deadline: item.deadline,
            parent: item.progress.parent,
            duplicate_of: item.progress.likeness.duplicate_of.filter(|_| self.audience.sees_warnings()),
            warnings,
            invoices,
        })
    }

    /// The item's e-invoices, with at most so many lines in all, and what the reader should know before deciding.
    pub fn invoices_and_warnings(&self, most_lines: usize) -> Step<(Vec<InvoicePage>, Vec<String>)> {
        let found = if self.audience.sees_content() { invoices::of(self.view, self.case)? } else { Vec::new() };
        let pages = found.iter().map(|one| invoice::page(self.wording, one, most_lines / found.len())).collect();
        if !self.audience.sees_warnings() {
            return Ok((pages, Vec::new()));
        }
        let files = files::of(self.view, &self.case.item)?;
        let warnings = invoice::warnings(self.case, files.iter().filter(|file| self.shows_file(file)), &found);
        Ok((pages, warnings.into_iter().map(|warning| self.wording.say(&warning.into())).collect()))
    }

    /// At most so many bytes of the item's text.
    pub fn text(&self, longest: usize) -> String {
        if self.audience.sees_content() { shorten(&self.case.item.text, longest).into_owned() } else { String::new() }
    }

    fn text_as_file(&self) -> Step<Attachment> {
        let file = match self.case.text_as_file.get() {
            Some(file) => file,
            None => {
                let content = Arc::<[u8]>::from(self.view.whole_text(&self.case.item)?);
                let content_type = "text/plain; charset=utf-8".to_owned();
                self.case.text_as_file.get_or_init(|| Attachment::new(String::new(), content_type, content))
            }
        };
        Ok(Attachment { name: self.say(Label::WholeTextFile), ..file.clone() })
    }

    /// The files that are the item's content.
    pub fn files(&self) -> Step<Vec<File>> {
        Ok(files::of(self.view, &self.case.item)?.iter().filter(|file| self.shows_file(file)).cloned().collect())
    }

    /// Those, and then the files of the comments that the reader may see.
    pub fn all_files(&self) -> Step<Vec<File>> {
        let all = files::of(self.view, &self.case.item)?;
        Ok(all.iter().filter(|file| self.shows_file(file)).chain(self.files_of_comments(&all)).cloned().collect())
    }

    fn files_of_comments<'f>(&self, all_files: &'f [File]) -> impl Iterator<Item = &'f File> {
        let progress = &self.case.item.progress;
        let remarks = progress.remarks.iter().filter(|remark| self.shows_remark(remark));
        let of_remarks: HashSet<_> = remarks.flat_map(|remark| &remark.files).collect();
        all_files.iter().filter(|file| file.with_comment && !file.deleted).filter(move |file| {
            let is_of_note = self.case.item.keeps_internal(file.id);
            of_remarks.contains(&file.id) || if is_of_note { self.audience.sees_internal() } else { self.sees_others() }
        })
    }

    fn shows_file(&self, file: &File) -> bool {
        file.is_current() && self.audience.sees_content()
    }

    fn list_files(&self, all_files: &[File], enclose: &mut Enclose) -> Vec<FilePage> {
        let current = all_files.iter().filter(|file| self.shows_file(file));
        let page = |file: &File| FilePage {
            name: file.name.clone(),
            version: file.version,
            state: file.state.clone(),
            size: file.size,
            attached: if let Enclose::Everything(enclosures) = enclose {
                enclosures.add(file, file.name.clone())
            } else {
                false
            },
        };
        let mut listed: Vec<_> = current.clone().take(MOST_FILES_LISTED).map(page).collect();
        let rest = current.skip(MOST_FILES_LISTED);
        let (count, size) = rest.fold((0, 0), |(count, size), file| (count + 1, size + file.size));
        if count > 0 {
            listed.push(FilePage {
                name: self.say(Label::MoreFiles { count }),
                version: 1,
                state: None,
                size,
                attached: false,
            });
        }
        listed
    }

    /// The fields that have a value and are no tables, by label and in the workflow's order.
    pub fn rows(&self) -> Vec<(String, String)> {
        let mut fields = self.fields();
        if tables_in(&fields).next().is_some() {
            fields.to_mut().retain(|_, value| value.table().is_none());
        }
        rows(self.view, self.wording, self.case.field_specs(), &fields)
    }

    /// The table fields, in `room` bytes. `number` is what an answer has to name the item by, with a space before it.
    /// `enclose` is offered the file of a table that does not fit, and gives its name if it goes along.
    pub fn tables(
        &self,
        room: usize,
        number: &str,
        mut enclose: impl FnMut(&dyn Fn() -> Attachment) -> Option<String>,
    ) -> Vec<TablePage> {
        let (case, spell) = (self.case, |spec: &FieldSpec, value: &Value| spell(self.view, self.wording, spec, value));
        let specs =
            case.field_specs().iter().filter(|spec| spec.kind == FieldKind::Table && self.shows_field(&spec.name));
        let shown: Vec<_> = specs.filter_map(|spec| Some((spec, case.item.fields.get(&spec.name)?.table()?))).collect();
        let page = |&(spec, table): &(&FieldSpec, &Arc<LineTable>)| {
            let mut page =
                ShownTable { spec, table, wording: self.wording, spell: &spell }.page(room / shown.len(), &mut enclose);
            if view::lines::partial(case).is_some_and(|(name, _)| *name == spec.name) {
                page.remarks.extend(self.how_to_choose(number).map(|advice| self.wording.say(&advice)));
            }
            page
        };
        shown.iter().map(page).collect()
    }

    /// How to consent to only some lines, if the reader can.
    pub fn how_to_choose(&self, number: &str) -> Option<Message> {
        let ((name, table), ask) = view::lines::partial(self.case).zip(self.case.item.open_ask())?;
        let has_choice = self.shows_field(name) && table.standing().nth(1).is_some();
        let can_choose = has_choice && seats::can_answer(self.view, self.case, &self.reader, None);
        can_choose.then(|| {
            Lines::HowToChoose { word: format!("{}{number}", self.wording.name(NameKind::Choice, ask.consent())) }
                .into()
        })
    }

    /// Every table field has an entry, so that a template can ask for it.
    fn struck_by_name(&self) -> Json {
        let mut struck = struck_to_json(&self.fields());
        for spec in self.case.field_specs().iter().filter(|spec| spec.kind == FieldKind::Table) {
            struck[&spec.name] = struck.get_mut(&spec.name).map_or(Json::Array(Vec::new()), Json::take);
        }
        struck
    }

    fn fields(&self) -> Cow<'_, Fields> {
        let all = &self.case.item.fields;
        if all.keys().all(|name| self.shows_field(name)) {
            return Cow::Borrowed(all);
        }
        let shown = all.iter().filter(|(name, _)| self.shows_field(name));
        Cow::Owned(shown.map(|(name, value)| (name.clone(), value.clone())).collect())
    }

    fn shows_field(&self, name: &String) -> bool {
        let spec = self.case.field_specs().iter().find(|spec| spec.name == *name);
        if spec.is_some_and(|spec| spec.internal) {
            return self.audience.sees_internal();
        }
        let is_submitters = || {
            // A sum is as much theirs as the lines that it adds up.
            if let Some(sum) = spec.and_then(|spec| spec.sum.as_ref()) {
                return self.shows_field(&sum.table);
            }
            let may_set = self
                .case
                .workflow
                .as_ref()
                .zip(spec)
                .is_none_or(|(workflow, spec)| fields::is_submitters(workflow, spec));
            may_set && !self.case.item.progress.set_by_others.contains(name)
        };
        // Without its workflow, nothing says which of an item's fields are internal.
        let is_known = self.case.broken.is_none() || self.audience.sees_internal();
        is_known && self.audience.sees_content() && (self.audience.sees_others_fields() || is_submitters())
    }

    /// A declared field without a value, or one that is not shown, is null, so that a template can ask for it.
    fn fields_by_name(&self) -> Json {
        let mut fields = fields_to_json(&self.fields());
        if let Json::Object(fields) = &mut fields {
            self.case.field_specs().iter().for_each(|spec| _ = fields.entry(&spec.name).or_insert(Json::Null));
        }
        fields
    }

    /// Every field that is shown has an entry, which is null unless it has a currency of its own.
    fn currencies_by_name(&self, shown: &Json) -> Json {
        let Json::Object(shown) = shown else { return Json::Null };
        let fields = self.fields();
        let currency = |name: &String| fields.get(name).and_then(Value::currency).into();
        Json::Object(shown.keys().map(|name| (name.clone(), currency(name))).collect())
    }

    /// Whom the item waits for, by name.
    pub fn waiting_for(&self) -> Vec<String> {
        self.audience.names_of_asked(self.view, self.case)
    }

    fn sees_others(&self) -> bool {
        self.audience.sees_others(self.case)
    }

    /// The name of someone else who takes part, if the reader may know who does.
    pub fn name_of_other(&self, person: &Address) -> Option<String> {
        self.sees_others().then(|| self.view.people.name_of(person))
    }

    /// Who consented at an earlier stage, to what has been changed since.
    pub fn lapsed_consents(&self) -> Vec<String> {
        consents::lapsed(self.view, self.case).into_iter().filter_map(|person| self.name_of_other(person)).collect()
    }

    fn may_name(&self, person: &Address) -> bool {
        self.sees_others() || *person == self.reader || self.view.people.submitted(person, &self.case.item)
    }

    /// Who wrote something that the reader is shown. To one who may not know who is asked, the gateway signs it.
    pub fn author(&self, person: &Address, proven: bool) -> String {
        let site = self.view.site;
        if self.may_name(person) {
            self.name(person, proven)
        } else {
            site.name.clone().unwrap_or_else(|| site.address.to_string())
        }
    }

    /// What someone wrote, without the lines of fields that are not for the reader.
    pub fn comment<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let specs = self.case.field_specs().iter();
        let hidden: Vec<_> = specs.filter(|spec| spec.internal && !self.audience.sees_internal()).collect();
        let text = self.with_own_remark_on_files(text);
        if hidden.is_empty() {
            return text;
        }
        crate::mail::fields::read(&text, &hidden, &fields::typing(self.view)).rest.trim().to_owned().into()
    }

    /// A comment that brought files is stored with a last line in English that names them.
    fn with_own_remark_on_files<'t>(&self, comment: &'t str) -> Cow<'t, str> {
        if !comment.ends_with(')') || self.wording.language().base() == "en" {
            return comment.into();
        }
        let (words, last) = comment.split_at(comment.rfind('\n').map_or(0, |end| end + 1));
        let pattern = english(Label::Attached { files: vec!["\0".to_owned()] });
        let files = pattern.split_once('\0').and_then(|(before, after)| last.strip_prefix(before)?.strip_suffix(after));
        files.map_or(comment.into(), |files| {
            [words, &self.say(Label::Attached { files: vec![files.to_owned()] })].concat().into()
        })
    }

    /// The answers that have sent the item back to its submitter, if the last ones did.
    pub fn sent_back(&self) -> Vec<RemarkPage> {
        let item = &self.case.item;
        let answers = || item.progress.remarks.iter().filter(|remark| remark.choice.is_some());
        let sends_back =
            |remark: &Remark| !consents::is_consent(self.case, remark) && !self.view.people.submitted(&remark.by, item);
        let Some(last) = answers().next_back().filter(|last| sends_back(last)) else { return Vec::new() };
        let reasons =
            answers().filter(|remark| remark.ask == last.ask && sends_back(remark) && self.shows_remark(remark));
        reasons.map(|remark| self.remark(remark)).collect()
    }

    fn shows_remark(&self, remark: &Remark) -> bool {
        let is_own = remark.by == self.reader && self.audience.sees_content();
        is_own
            || match &remark.readers {
                Readers::Usual => self.sees_others(),
                Readers::Staff => self.audience.sees_internal(),
                Readers::AlsoSubmitter => self.sees_others() || self.audience.is_submitter(),
                Readers::Also(person) => self.sees_others() || *person == self.reader,
            }
    }

    /// The event as a template sees it.
    pub fn event<'e>(&self, event: &'e Event) -> Cow<'e, Event> {
        if self.audience.sees_internal() {
            return Cow::Borrowed(event);
        }
        let is_own = event.by.as_ref() == Some(&self.reader) && self.audience.sees_content();
        // An answer's readers may have been widened since the event was raised.
        let is_shown = |by: &Address, comment: &str| {
            let mut remarks = self.case.item.progress.remarks.iter().rev();
            remarks.any(|remark| remark.by == *by && remark.comment == comment && self.shows_remark(remark))
        };
        let shows_words = event.name != entries::NOTE && self.sees_others();
        let shows_comment = is_own || shows_words || event.by.as_ref().is_some_and(|by| is_shown(by, &event.comment));
        let words = |text: &str, shown: bool| if shown { self.comment(text).into_owned() } else { String::new() };
        let answer = |answer: &Remark| Remark { comment: words(&answer.comment, true), ..answer.clone() };
        let shows_change =
            |change: &&Change| if change.file { self.audience.sees_content() } else { self.shows_field(&change.name) };
        Cow::Owned(Event {
            name: event.name.clone(),
            by: event.by.clone().filter(|by| self.may_name(by)),
            on_behalf_of: event.on_behalf_of.clone().filter(|member| self.may_name(member)),
            comment: words(&event.comment, shows_comment),
            text: words(&event.text, is_own || shows_words),
            answers: event.answers.iter().filter(|_| self.sees_others()).map(answer).collect(),
            changes: event
                .changes
                .iter()
                .filter(shows_change)
                .filter(|_| is_own || self.audience.sees_others_fields())
                .cloned()
                .collect(),
            job: event.job.clone(),
            result: if self.sees_others() { event.result.clone() } else { Json::Null },
            children: if self.sees_others() { event.children.clone() } else { Vec::new() },
        })
    }

    /// A name, with a warning where nothing showed that the mail was theirs.
    pub fn name(&self, address: &Address, proven: bool) -> String {
        let name = self.view.people.name_of(address);
        if proven { name } else { self.say(Label::Unproven { name }) }
    }

    fn remark(&self, remark: &Remark) -> RemarkPage {
        RemarkPage {
            by: self.author(&remark.by, !remark.unproven),
            on_behalf_of: remark.on_behalf_of.as_ref().and_then(|member| self.name_of_other(member)),
            choice: remark.choice.clone().map(|choice| match &remark.struck[..] {
                [] => choice,
                struck => self.wording.say(&lines::without(choice, struck).into()),
            }),
            comment: self.comment(&remark.comment).into_owned(),
            at: self.wording.moment(&self.view.site.calendar.moment(remark.at)),
            lapsed: remark.choice.is_some() && remark.revision < self.case.item.progress.outside_revision,
        }
    }
}

/// The label and the value of each of `fields`: first in the order of `specs`, then those that it does not declare.
pub fn rows(view: &View, wording: &Wording, specs: &[FieldSpec], fields: &Fields) -> Vec<(String, String)> {
    let row = |spec: &FieldSpec| Some((label(wording, spec), spell(view, wording, spec, fields.get(&spec.name)?)));
    let others = fields.iter().filter(|(name, _)| !specs.iter().any(|spec| spec.name == **name));
    let other_row =
        |(name, value): (&String, &Value)| (wording.name(NameKind::Field, name).into_owned(), wording.value(value));
    specs.iter().filter_map(row).chain(others.map(other_row)).collect()
}

pub fn label(wording: &Wording, spec: &FieldSpec) -> String {
    wording.translated(NameKind::Field, &spec.name).map_or_else(|| spec.label().to_owned(), Cow::into_owned)
}

fn spell(view: &View, wording: &Wording, spec: &FieldSpec, value: &Value) -> String {
    match value {
        Value::People(people) => join(people.iter().map(|person| view.people.name_of(person))),
        Value::Money(_) => wording.value(&spec.with_currency(value)),
        _ => wording.value(value),
    }
}
