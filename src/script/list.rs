//! Lists that can be long: an item's files, a table's rows, a role's members. A script gets a handle to such a list
//! instead of a copy.

use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, NativeCallContext, Position};

use super::Outcome;
use super::convert::{describe, from_address, show};
use super::lookup::IndexedTable;
use super::record::Record;
use crate::model::{Address, Directory, ItemFiles, LineTable};

#[derive(Clone)]
pub enum List {
    /// All versions of the item's files, and the indexes of the current ones.
    Files(Arc<ItemFiles>, Arc<[usize]>),
    Rows(Arc<IndexedTable>),
    /// A table field, and the indexes of some of its lines.
    Lines(Arc<LineTable>, Arc<[usize]>),
    Members(Arc<Directory>, Arc<str>),
}

impl List {
    pub fn current_files(files: &Arc<ItemFiles>) -> Self {
        let current = files.iter().enumerate().filter(|(_, file)| file.is_current()).map(|(place, _)| place);
        Self::Files(files.clone(), current.collect())
    }

    /// The lines that are struck, or those that stand.
    pub fn lines(table: &Arc<LineTable>, struck: bool) -> Self {
        let wanted = table.lines.iter().enumerate().filter(|(_, line)| line.struck.is_some() == struck);
        Self::Lines(table.clone(), wanted.map(|(place, _)| place).collect())
    }

    fn len(&self) -> usize {
        match self {
            Self::Files(_, places) | Self::Lines(_, places) => places.len(),
            Self::Rows(sheet) => sheet.table().rows.len(),
            Self::Members(directory, role) => directory.role(role).map_or(0, indexmap::IndexSet::len),
        }
    }

    /// The element at `index`, which must be less than the length.
    fn at(&self, index: usize) -> Dynamic {
        match self {
            Self::Files(files, current) => Dynamic::from(Record::File(files.clone(), current[index])),
            Self::Rows(sheet) => Dynamic::from(Record::Row(sheet.clone(), index)),
            Self::Lines(table, places) => Dynamic::from(Record::Line(table.clone(), places[index])),
            Self::Members(directory, role) => from_address(directory.role(role).and_then(|all| all.get_index(index))),
        }
    }

    pub fn iter(&self) -> Elements {
        self.clone().into_iter()
    }
}

pub struct Elements(List, std::ops::Range<usize>);

impl Iterator for Elements {
    type Item = Dynamic;
    fn next(&mut self) -> Option<Dynamic> {
        self.1.next().map(|index| self.0.at(index))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.1.size_hint()
    }
}

impl IntoIterator for List {
    type Item = Dynamic;
    type IntoIter = Elements;
    fn into_iter(self) -> Elements {
        let indexes = 0..self.len();
        Elements(self, indexes)
    }
}

pub fn register(engine: &mut Engine) {
    let len = |list: &mut List| i64::try_from(list.len()).unwrap_or(i64::MAX);
    let is_empty = |list: &mut List| list.len() == 0;
    engine.register_type_with_name::<List>("list").register_iterator::<List>();
    engine.register_fn("len", len).register_get("len", len);
    engine.register_fn("is_empty", is_empty).register_get("is_empty", is_empty);
    engine.register_indexer_get(move |list: &mut List, index: i64| -> Outcome<Dynamic> {
        let place = usize::try_from(if index < 0 { index + len(list) } else { index }).ok();
        let beyond = || EvalAltResult::ErrorArrayBounds(list.len(), index, Position::NONE).into();
        place.filter(|place| *place < list.len()).map(|place| list.at(place)).ok_or_else(beyond)
    });
    engine.register_fn("contains", |list: &mut List, address: &str| -> Outcome<bool> {
        match list {
            List::Members(directory, role) => Ok(Address::parse(address).is_some_and(|a| directory.has_role(&a, role))),
            _ => Err("a list of files or rows holds no text; search it with `.some(|x| x.name == …)`".into()),
        }
    });
    register_search(engine, "filter", |list, test| {
        let passing = list.filter_map(|element| test(&element).map(|holds| holds.then_some(element)).transpose());
        passing.collect::<Outcome<Array>>().map(Dynamic::from_array)
    });
    register_search(engine, "find", |list, test| Ok(first_with(true, list, test)?.unwrap_or_default()));
    register_search(engine, "some", |list, test| Ok(first_with(true, list, test)?.is_some().into()));
    register_search(engine, "all", |list, test| Ok(first_with(false, list, test)?.is_none().into()));
    for function in ["to_string", "to_debug"] {
        engine.register_fn(function, |list: List| show(&Dynamic::from(list), 10_000));
    }
}

type Test<'a> = &'a dyn Fn(&Dynamic) -> Outcome<bool>;

/// Registers a function that searches a list with a closure. Unlike Rhai's own, it does not copy the list, and it calls
/// the closure once for each element, where Rhai would try two forms of the call.
fn register_search(engine: &mut Engine, name: &'static str, search: fn(Elements, Test) -> Outcome<Dynamic>) {
    engine.register_fn(name, move |context: NativeCallContext, list: List, closure: FnPtr| {
        let parameters = closure.curry().len() + 1;
        if !context.iter_namespaces().any(|library| library.get_script_fn(closure.fn_name(), parameters).is_some()) {
            return context.call_native_fn(name, (list.iter().collect::<Array>(), closure));
        }
        search(list.iter(), &|element| {
            let result = closure.call_raw(&context, None, [element.clone()])?;
            result.as_bool().map_err(|_| format!("{name}() needs true or false, not {}", describe(&result)).into())
        })
    });
}

fn first_with(result: bool, list: Elements, test: Test) -> Outcome<Option<Dynamic>> {
    for element in list {
        if test(&element)? == result {
            return Ok(Some(element));
        }
    }
    Ok(None)
}
