//! An item as mail shows it, and the files that go along.

use crate::engine::case::Case;
use crate::engine::turn::{Step, Turn};
use crate::model::*;

/// Longer text is cut, and goes along whole with an ask.
const LONGEST_TEXT: usize = 20_000;
/// Exchange refuses mail with more than 250 parts.
const MOST_ENCLOSURES: usize = 200;
const MOST_FILES_LISTED: usize = 2_000;
const MOST_REMARKS: usize = 100;

/// What one mail shows of an item.
pub struct View {
    pub page: ItemPage,
    pub enclosures: Vec<Enclosure>,
}

/// How much more may go along with one mail.
pub(super) struct Allowance {
    bytes: u64,
    pub enclosures: Vec<Enclosure>,
}

impl Allowance {
    /// Encloses the file under `name`, if it fits.
    pub fn take(&mut self, file: &File, name: String) -> bool {
        let fits = file.size <= self.bytes && self.enclosures.len() < MOST_ENCLOSURES;
        if fits {
            self.bytes -= file.size;
            self.enclosures.push(Enclosure { name, content_type: file.content_type.clone(), sha256: file.sha256 });
        }
        fits
    }
}

impl Turn<'_> {
    pub(super) fn allowance(&self) -> Allowance {
        Allowance { bytes: self.site.outgoing.max_size, enclosures: Vec::new() }
    }

    /// Files that came with comments go along too, and `for_ask` the item's own before them.
    pub(in crate::engine) fn view(&mut self, case: &Case, for_ask: bool) -> Step<View> {
        let (item, files, mut allowance) = (&case.item, self.files(case)?, self.allowance());
        let current = files.iter().filter(|file| file.is_current());
        let mut listed: Vec<_> = current
            .clone()
            .take(MOST_FILES_LISTED)
            .map(|file| FilePage {
                name: file.name.clone(),
                version: file.version,
                state: file.state.clone(),
                size: file.size,
                attached: for_ask && allowance.take(file, file.name.clone()),
            })
            .collect();
        let (more, size) =
            current.skip(MOST_FILES_LISTED).fold((0, 0), |(count, size), file| (count + 1, size + file.size));
        if more > 0 {
            listed.push(FilePage {
                name: format!("and {more} more files"),
                version: 1,
                state: None,
                size,
                attached: false,
            });
        }
        for file in files.iter().filter(|file| file.with_comment && !file.deleted) {
            // Under its own name it could pass for a file of the request.
            allowance.take(file, if for_ask { format!("comment - {}", file.name) } else { file.name.clone() });
        }
        let mut enclosures = allowance.enclosures;
        if for_ask && item.text.len() > LONGEST_TEXT {
            enclosures.push(self.enclose("whole text.txt", "text/plain; charset=utf-8", item.text.as_bytes().to_vec()));
        }
        let remarks = &item.progress.remarks;
        let page = ItemPage {
            id: item.id,
            folder: item.folder.clone(),
            state: item.state.clone(),
            open: item.open,
            subject: item.subject.clone(),
            submitter: item.submitter.clone(),
            submitter_name: self.name_of(&item.submitter),
            unproven: item.progress.unproven,
            text: shorten(&item.text, LONGEST_TEXT).into_owned(),
            fields: fields_for_templates(case),
            rows: self.rows(case),
            files: listed,
            answers: remarks[remarks.len().saturating_sub(MOST_REMARKS)..]
                .iter()
                .map(|remark| self.remark_page(item, remark))
                .collect(),
            created: item.created,
            deadline: item.deadline,
            parent: item.progress.parent,
        };
        Ok(View { page, enclosures })
    }

    /// The fields that have a value, by label and in the workflow's order.
    pub(in crate::engine) fn rows(&self, case: &Case) -> Vec<(String, String)> {
        let (specs, fields) = (case.field_specs(), &case.item.fields);
        let declared =
            specs.iter().filter_map(|spec| Some((spec.label().to_owned(), self.spell(spec, fields.get(&spec.name)?))));
        let others = fields.iter().filter(|(name, _)| !specs.iter().any(|spec| spec.name == **name));
        declared.chain(others.map(|(name, value)| (name.clone(), value.to_string()))).collect()
    }

    pub(in crate::engine) fn spell(&self, spec: &FieldSpec, value: &Value) -> String {
        match (value, &spec.currency) {
            (Value::Money(_), Some(currency)) => format!("{value} {currency}"),
            (Value::People(people), _) => join(people.iter().map(|person| self.name_of(person))),
            _ => value.to_string(),
        }
    }

    /// A name, marked where nothing showed that the mail was theirs.
    pub(in crate::engine) fn name_as_proven(&self, address: &Address, unproven: bool) -> String {
        if unproven { format!("{} (unproven)", self.name_of(address)) } else { self.name_of(address) }
    }

    fn remark_page(&self, item: &Item, remark: &Remark) -> RemarkPage {
        RemarkPage {
            by: self.name_as_proven(&remark.by, remark.unproven),
            on_behalf_of: remark.on_behalf_of.as_ref().map(|member| self.name_of(member)),
            choice: remark.choice.clone(),
            comment: remark.comment.clone(),
            at: self.site.calendar.spell(remark.at),
            lapsed: remark.choice.is_some() && remark.revision < item.progress.outside_revision,
        }
    }
}

/// A declared field without a value is null, so that a template can ask for it.
fn fields_for_templates(case: &Case) -> Json {
    let mut fields = fields_to_json(&case.item.fields);
    if let Json::Object(fields) = &mut fields {
        case.field_specs().iter().for_each(|spec| _ = fields.entry(&spec.name).or_insert(Json::Null));
    }
    fields
}
