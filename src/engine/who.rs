//! Turns a site's lists of people into addresses on file.

use indexmap::IndexMap;

use super::case::Case;
use super::turn::{Step, Stop, Turn, fail};
use crate::model::{Address, Event, Item};
use crate::site::Who;

/// How someone came to be on a list.
#[derive(Default)]
pub(super) struct Listed {
    pub roles: Vec<String>,
    /// Named in a way that no change of roles takes back.
    pub directly: bool,
    /// The site itself says `submitter`. What a script returns may be something that the submitter typed.
    pub as_submitter: bool,
}

impl Turn<'_> {
    pub(super) fn on_file(&self, address: &Address) -> Address {
        self.site.directory.on_file(address)
    }

    pub(super) fn same_person(&self, one: &Address, other: &Address) -> bool {
        one == other || self.on_file(one) == self.on_file(other)
    }

    pub(super) fn is_known(&self, address: &Address) -> bool {
        self.site.directory.person(address).is_some()
    }

    /// Whether the item is this person's own, which they may change and withdraw.
    pub(super) fn owns(&self, item: &Item, person: &Address) -> bool {
        self.same_person(&item.submitter, person)
    }

    /// Whether `person` may not approve the item. Anyone can add a +tag to their address, so that counts as theirs.
    pub(super) fn is_behind(&self, item: &Item, person: &Address) -> bool {
        self.owns(item, person) || self.same_person(&item.submitter.without_tag(), person)
    }

    /// The name on file, or else the address. A From header's display name is never shown: anyone can choose it.
    pub(super) fn name_of(&self, address: &Address) -> String {
        self.site
            .directory
            .person(address)
            .and_then(|person| person.name.clone())
            .unwrap_or_else(|| address.to_string())
    }

    /// Everyone whom `list` names, once each and in order.
    pub(super) fn resolve(&self, case: Option<&Case>, list: &[Who], event: &Event) -> Step<IndexMap<Address, Listed>> {
        let mut people = IndexMap::new();
        for who in list {
            match (who, case) {
                (Who::Expression(script), Some(case)) => {
                    let names = self.session(case, event, script.reads_files())?.names(script).map_err(Stop::failed)?;
                    for name in names {
                        self.add_listed(&mut people, Some(case), &Who::parse(&name))?;
                    }
                }
                (Who::Submitter, Some(case)) => {
                    let listed: &mut Listed = people.entry(self.on_file(&case.item.submitter)).or_default();
                    (listed.directly, listed.as_submitter) = (true, true);
                }
                _ => self.add_listed(&mut people, case, who)?,
            }
        }
        Ok(people)
    }

    /// The same for names that a script gave.
    pub(super) fn resolve_names(&self, case: &Case, names: &[String]) -> Step<Vec<Address>> {
        let mut people = IndexMap::new();
        for name in names {
            self.add_listed(&mut people, Some(case), &Who::parse(name))?;
        }
        Ok(people.into_keys().collect())
    }

    fn add_listed(&self, people: &mut IndexMap<Address, Listed>, case: Option<&Case>, who: &Who) -> Step {
        if let Who::Role(role) = who {
            let Some(members) = self.site.directory.role(role) else {
                return fail(format!("`{role}` is neither a role nor an address"));
            };
            members.iter().for_each(|member| people.entry(member.clone()).or_default().roles.push(role.clone()));
        } else if let Some(address) = self.one_person(case, who) {
            people.entry(address).or_default().directly = true;
        }
        Ok(())
    }

    fn one_person(&self, case: Option<&Case>, who: &Who) -> Option<Address> {
        let address = match who {
            Who::Address(address) => address,
            Who::Submitter => &case?.item.submitter,
            Who::Manager => self.site.directory.person(&case?.item.submitter)?.manager.as_ref()?,
            Who::Role(_) | Who::Domain(_) | Who::Anyone | Who::Expression(_) => return None,
        };
        Some(self.on_file(address))
    }

    /// Whether `list` names `person`, without spelling out its roles.
    pub(super) fn is_among(&self, case: Option<&Case>, list: &[Who], person: &Address, event: &Event) -> Step<bool> {
        let on_file = self.on_file(person);
        for who in list {
            let named = match who {
                Who::Anyone => true,
                Who::Domain(domain) => person.domain() == domain || on_file.domain() == domain,
                Who::Role(role) => self.site.directory.has_role(person, role),
                Who::Expression(_) => self.resolve(case, std::slice::from_ref(who), event)?.contains_key(&on_file),
                _ => self.one_person(case, who).is_some_and(|named| named == on_file),
            };
            if named {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same for a permission: an expression that fails allows nobody.
    pub(super) fn permits(&self, case: Option<&Case>, list: &[Who], person: &Address) -> Step<bool> {
        match self.is_among(case, list, person, &Event::default()) {
            Err(Stop::Failed(_)) => Ok(false),
            other => other,
        }
    }
}
