//! The people, roles and look-up tables of a site.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{Address, Date, Decimal, Item, Language, Locale, composed};

/// One row of the people file.
#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    pub address: Address,
    pub name: Option<String>,
    pub manager: Option<Address>,
    pub roles: Vec<String>,
    pub aliases: Vec<Address>,
    /// They are an outsider, although they are on file.
    pub external: bool,
    /// Who stands in when they are away and name nobody.
    pub deputy: Option<Address>,
    /// The language in which we write to them.
    pub language: Option<Language>,
    /// How numbers and dates in their mail are read, in place of the site's.
    pub locale: Option<Locale>,
    /// The other columns, by their names in lower case.
    pub extra: Vec<(String, Cell)>,
}

impl Person {
    /// Someone of whom only the address is known.
    pub fn new(address: Address) -> Self {
        let (roles, aliases, extra) = Default::default();
        Self {
            address,
            name: None,
            manager: None,
            roles,
            aliases,
            external: false,
            deputy: None,
            language: None,
            locale: None,
            extra,
        }
    }
}

/// One cell of a look-up table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Integer(i64),
    Decimal(Decimal),
    Date(Date),
    Bool(bool),
}

/// A look-up table. Column names are in lower case, and every row has a cell for each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    /// For a table of exchange rates: each row's currency in capitals, and its rate if that is a number.
    pub fn rates(&self) -> Option<impl Iterator<Item = (String, Option<Decimal>)>> {
        let column = |name| self.columns.iter().position(|column| column == name);
        let (currency, rate) = (column("currency")?, column("rate")?);
        Some(self.rows.iter().filter_map(move |row| {
            let Cell::Text(code) = &row[currency] else { return None };
            let rate = match row[rate] {
                Cell::Integer(rate) => Some(rate.into()),
                Cell::Decimal(rate) => Some(rate),
                _ => None,
            };
            Some((code.to_uppercase(), rate))
        }))
    }
}

/// Everyone whom the site knows. All look-ups take constant time.
#[derive(Debug, Default)]
pub struct Directory {
    /// Those of the people file come first, and then those whom only a role names.
    people: Vec<Person>,
    in_file: usize,
    by_address: HashMap<Address, usize>,
    by_name: HashMap<String, Vec<usize>>,
    roles: IndexMap<String, indexmap::IndexSet<Address>>,
    pub tables: HashMap<String, Table>,
    /// More people are to come from a sync, so a role that is empty here need not stay so.
    pub is_partial: bool,
}

/// The role that holds `gateway.admins`.
pub const ADMINS: &str = "admins";

impl Directory {
    /// `roles` includes [`ADMINS`]. Members of a role become known people, and people join the roles of their row.
    pub fn new(people: Vec<Person>, roles: IndexMap<String, Vec<Address>>, tables: HashMap<String, Table>) -> Self {
        let mut directory = Self { tables, in_file: people.len(), ..Self::default() };
        for person in people {
            for role in &person.roles {
                directory.roles.entry(role.to_lowercase()).or_default().insert(person.address.clone());
            }
            directory.add(person);
        }
        for (role, members) in roles {
            let role = role.to_lowercase();
            directory.roles.entry(role.clone()).or_default();
            for address in members {
                if directory.person(&address).is_none() {
                    directory.add(Person::new(address.clone()));
                }
                let person = &mut directory.people[directory.by_address[&address]];
                if directory.roles[&role].insert(person.address.clone()) {
                    person.roles.push(role.clone());
                }
            }
        }
        directory
    }

    fn add(&mut self, person: Person) {
        let index = self.people.len();
        self.by_address.insert(person.address.clone(), index);
        for alias in &person.aliases {
            self.by_address.entry(alias.clone()).or_insert(index);
        }
        let full = person.name.as_deref().map(name_key).unwrap_or_default();
        let mut keys = vec![person.address.local(), &full, full.split(' ').next().unwrap_or_default()];
        keys.sort_unstable();
        keys.dedup();
        for key in keys.into_iter().filter(|key| !key.is_empty()) {
            self.by_name.entry(key.to_owned()).or_default().push(index);
        }
        self.people.push(person);
    }

    /// The known person with this address or alias.
    pub fn person(&self, address: &Address) -> Option<&Person> {
        self.by_address.get(address).map(|&index| &self.people[index])
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    /// The address on file for this address or alias; a stranger's is their own.
    pub fn on_file(&self, address: &Address) -> Address {
        self.person(address).map_or(address, |person| &person.address).clone()
    }

    /// The rows of the people file.
    pub fn in_file(&self) -> &[Person] {
        &self.people[..self.in_file]
    }

    pub fn is_in_file(&self, address: &Address) -> bool {
        self.by_address.get(address).is_some_and(|&index| index < self.in_file)
    }

    pub fn manager_of(&self, address: &Address) -> Option<Address> {
        Some(self.on_file(self.person(address)?.manager.as_ref()?))
    }

    pub fn deputy_of(&self, address: &Address) -> Option<&Address> {
        Some(&self.person(self.person(address)?.deputy.as_ref()?)?.address)
    }

    /// The same for all addresses of one person: their aliases, and each of those with any +tag. Anyone can add a tag
    /// to their address, so it must not make them a second person.
    pub fn identity(&self, address: &Address) -> Address {
        self.on_file(&self.on_file(address).without_tag())
    }

    pub fn is_known(&self, address: &Address) -> bool {
        self.person(address).is_some()
    }

    pub fn same_person(&self, one: &Address, other: &Address) -> bool {
        one == other || self.on_file(one) == self.on_file(other)
    }

    /// Whether `person` submitted the item, and so may change and withdraw it.
    pub fn submitted(&self, person: &Address, item: &Item) -> bool {
        self.same_person(&item.submitter, person)
    }

    /// Whether it would be self-approval if `person` approved the item.
    pub fn is_own_item(&self, person: &Address, item: &Item) -> bool {
        self.identity(person) == self.identity(&item.submitter)
    }

    /// The name on file, or else the address. A From header's display name is never shown: anyone can choose it.
    pub fn name_of(&self, address: &Address) -> String {
        self.person(address).and_then(|person| person.name.clone()).unwrap_or_else(|| address.to_string())
    }

    /// Everyone whom a typed full name, first name or mailbox name could mean.
    pub fn named(&self, name: &str) -> Vec<Address> {
        let found = self.by_name.get(&name_key(name)).into_iter().flatten();
        found.map(|&index| self.people[index].address.clone()).collect()
    }

    /// The members of a role, by their addresses on file. Role names are in lower case.
    pub fn role(&self, name: &str) -> Option<&indexmap::IndexSet<Address>> {
        self.roles.get(name).or_else(|| self.roles.get(&name.to_lowercase()))
    }

    pub fn role_names(&self) -> impl Iterator<Item = &str> {
        self.roles.keys().map(String::as_str)
    }

    pub fn has_role(&self, address: &Address, role: &str) -> bool {
        self.role(role).is_some_and(|members| members.contains(&self.on_file(address)))
    }
}

/// What all spellings of a name have in common, whatever their case, spacing and way of writing accents.
pub fn name_key(name: &str) -> String {
    composed(name).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
