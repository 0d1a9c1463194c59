//! Turns a directory's accounts into people, the same way for every kind of directory.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::model::{Address, Language, Person, PersonKey, SyncedPeople, composed};

const LONGEST_NAME: usize = 200;

/// One entry that has a mail address, with its values as the directory gives them.
#[derive(Default)]
pub(super) struct Account {
    /// What managers and groups call it.
    pub id: String,
    pub mail: String,
    pub name: Option<String>,
    pub manager: Option<String>,
    /// Plain addresses, or Exchange's `smtp:…` among others such as `X500:…`.
    pub aliases: Vec<String>,
    pub language: Option<String>,
    pub is_guest: bool,
    pub is_disabled: bool,
}

/// All that was read.
#[derive(Default)]
pub struct Accounts {
    pub(super) all: Vec<Account>,
    /// Each role, with the ids of its members.
    pub(super) roles: Vec<(String, HashSet<String>)>,
    pub(super) notes: Vec<String>,
}

pub struct Reading {
    /// It has no version yet.
    pub synced: SyncedPeople,
    /// What was left out and why, for an admin.
    pub notes: Vec<String>,
}

impl Accounts {
    pub fn into_people(mut self) -> Reading {
        // The result must not depend on the order in which the server happens to answer.
        self.all.sort_unstable_by(|one, other| one.id.cmp(&other.id));
        self.all.dedup_by(|one, other| one.id == other.id);
        let mut notes = std::mem::take(&mut self.notes);
        let mut closed = HashSet::new();
        let mut by_address = BTreeMap::<Address, Vec<&Account>>::new();
        for account in &self.all {
            match Address::parse(&account.mail) {
                Some(address) if account.is_disabled => closed.extend(aliases_of(account).chain([address])),
                Some(address) => by_address.entry(address).or_default().push(account),
                None if account.is_disabled => {}
                None => notes.push(format!("{} is left out: `{}` is no mail address", account.id, account.mail)),
            }
        }
        let each_id =
            by_address.iter().flat_map(|(address, accounts)| accounts.iter().map(move |it| (&*it.id, address)));
        let address_of: HashMap<&str, &Address> = each_id.collect();
        let mut people: Vec<_> = by_address
            .iter()
            .map(|(address, accounts)| self.person(address, accounts, &address_of, &mut notes))
            .collect();
        drop_shared_aliases(&mut people, &mut notes);
        for address in people.iter().flat_map(|person| person.aliases.iter().chain([&person.address])) {
            closed.remove(address);
        }
        let closed = closed.iter().map(PersonKey::of).collect();
        Reading { synced: SyncedPeople { version: None, people, closed }, notes }
    }

    /// Accounts with the same address, such as someone's usual and admin accounts, are one person.
    fn person(
        &self,
        address: &Address,
        accounts: &[&Account],
        address_of: &HashMap<&str, &Address>,
        notes: &mut Vec<String>,
    ) -> Person {
        let managers = accounts.iter().filter_map(|account| address_of.get(account.manager.as_deref()?).copied());
        let mut managers = sorted_once_each(managers.filter(|manager| *manager != address).cloned());
        if managers.len() > 1 {
            notes.push(format!("{address} has several accounts with different managers, and so gets no manager"));
            managers.clear();
        } else if managers.is_empty() && accounts.iter().any(|it| it.manager.as_ref().is_some_and(|id| *id != it.id)) {
            notes.push(format!("{address} gets no manager, since theirs is disabled or is not among the people"));
        }
        let roles = self.roles.iter().filter(|(_, members)| accounts.iter().any(|it| members.contains(&it.id)));
        let aliases = accounts.iter().flat_map(|account| aliases_of(account)).filter(|alias| alias != address);
        Person {
            name: accounts.iter().find_map(|account| plain_name(account.name.as_deref()?)),
            manager: managers.pop(),
            roles: roles.map(|(role, _)| role.clone()).collect(),
            aliases: sorted_once_each(aliases),
            // LDAP may have a list, as in `de-CH, en;q=0.5`.
            language: accounts.iter().find_map(|it| Language::parse(it.language.as_ref()?.split([',', ';']).next()?)),
            external: accounts.iter().all(|account| account.is_guest),
            ..Person::new(address.clone())
        }
    }
}

fn aliases_of(account: &Account) -> impl Iterator<Item = Address> {
    account.aliases.iter().filter_map(|text| match text.split_once(':') {
        Some((kind, address)) => Address::parse(address).filter(|_| kind.eq_ignore_ascii_case("smtp")),
        None => Address::parse(text),
    })
}

/// An alias may answer for its owner, so one that is not clearly theirs is nobody's.
fn drop_shared_aliases(people: &mut [Person], notes: &mut Vec<String>) {
    let mut uses = HashMap::<Address, usize>::new();
    for address in people.iter().flat_map(|person| person.aliases.iter().chain([&person.address])) {
        *uses.entry(address.clone()).or_default() += 1;
    }
    for person in people {
        for alias in person.aliases.extract_if(.., |alias| uses[alias] > 1) {
            notes.push(format!("{alias} is no alias of {}, since somebody else has it too", person.address));
        }
    }
}

fn plain_name(text: &str) -> Option<String> {
    let text: String =
        composed(text).chars().take(LONGEST_NAME).map(|c| if c.is_control() { ' ' } else { c }).collect();
    Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|name| !name.is_empty())
}

fn sorted_once_each(addresses: impl Iterator<Item = Address>) -> Vec<Address> {
    let mut addresses: Vec<_> = addresses.collect();
    addresses.sort_unstable();
    addresses.dedup();
    addresses
}
