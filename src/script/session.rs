//! Running scripts on one item and one event.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, GlobalRuntimeState, Position, Scope};

use super::compile::Code;
use super::convert::{describe, from_json, to_json, to_names};
use super::list::List;
use super::lookup::SiteData;
use super::record::Record;
use super::search::Searches;
use super::{Common, Effect, JobStep, Outcome, Sandbox, Script, ScriptError, failure, limits, suggest};
use crate::model::{Event, FieldSpec, Item, ItemFiles, ItemSearch, Json, LongTexts, Timestamp, update_sums};

/// The item and the event that scripts run on.
#[derive(Clone, Debug)]
pub struct Scene {
    pub item: Arc<Item>,
    pub long_texts: LongTexts,
    /// Every version of the item's files. Scripts see only the current ones.
    pub files: Arc<ItemFiles>,
    pub event: Arc<Event>,
    pub now: Timestamp,
    pub fields: Arc<[FieldSpec]>,
}

impl Scene {
    pub(super) fn spec(&self, field: &str) -> Option<&FieldSpec> {
        self.fields.iter().find(|spec| spec.name == field)
    }
}

/// Runs any number of scripts on one scene. Each starts from the scene as it was given.
pub struct Session {
    sandbox: Sandbox,
    common: Common,
    run: Arc<Run>,
    /// Made when the first script runs, since many events run none.
    machine: Option<Box<Machine>>,
}

/// The state of the Rhai interpreter, which is kept from one script of a session to the next.
struct Machine {
    global: GlobalRuntimeState,
    caches: Caches,
    constants: Option<BTreeMap<rhai::ImmutableString, Dynamic>>,
}

/// The state that our functions need when a script calls them.
pub(super) struct Run {
    pub scene: Scene,
    pub site_data: Arc<SiteData>,
    files: OnceLock<List>,
    whole_text: OnceLock<Option<Arc<str>>>,
    progress: Mutex<Progress>,
    searches: Mutex<Searches>,
}

/// What the running script has done so far.
#[derive(Default)]
struct Progress {
    may_act: bool,
    /// The item, once the script has changed it.
    item: Option<Arc<Item>>,
    effects: Vec<Effect>,
    /// How many more bytes its effects may hold.
    budget: usize,
    refusal: Option<String>,
}

impl Progress {
    fn item_to_change(&mut self, scene: &Scene) -> &mut Item {
        Arc::make_mut(self.item.get_or_insert_with(|| scene.item.clone()))
    }
}

impl Sandbox {
    pub fn session(&self, common: &Common, scene: Scene) -> Session {
        let run = Run {
            scene,
            site_data: self.0.site_data.clone(),
            files: OnceLock::new(),
            whole_text: OnceLock::new(),
            progress: Mutex::default(),
            searches: Mutex::default(),
        };
        Session { sandbox: self.clone(), common: common.clone(), run: Arc::new(run), machine: None }
    }
}

impl Session {
    /// The search that has stopped the last script, if one has. Give it a result, and run the script again.
    pub fn take_search(&mut self) -> Option<ItemSearch> {
        self.run.searches().wanted.take()
    }

    /// An error is the script's, at the place where it searches.
    pub fn give_result(&mut self, search: ItemSearch, result: Result<Vec<Arc<Item>>, String>) {
        self.run.searches().results.insert(search, result);
    }

    pub fn test(&mut self, condition: &Script) -> Result<bool, ScriptError> {
        self.evaluate(condition, false, |value| {
            let hint = if value.is_unit() { "; give a default with `?? false`" } else { "" };
            let wrong = |_| format!("a condition must give true or false, not {}{hint}", describe(&value)).into();
            value.as_bool().map_err(wrong)
        })
    }

    /// The roles and addresses that a who-expression gives.
    pub fn names(&mut self, who: &Script) -> Result<Vec<String>, ScriptError> {
        self.evaluate(who, false, |value| to_names(&value, &mut { limits::EFFECT_BYTES }))
    }

    pub fn run(&mut self, action: &Script) -> Result<Vec<Effect>, ScriptError> {
        let result = self.evaluate(action, true, |_| Ok(()));
        self.with_effects(result).map(|((), effects)| effects)
    }

    /// Calls `function(item, args…)` of the common script. If it takes only `item`, the arguments are left out.
    pub fn call(&mut self, function: &str, args: &[Json]) -> Result<(Json, Vec<Effect>), ScriptError> {
        let common = self.common.clone();
        let arities = common.arities(function);
        let count = [args.len() + 1, 1].into_iter().find(|count| arities.contains(count));
        let (Some(code), Some(count)) = (common.code(), count) else {
            let message = match arities.first() {
                Some(arity) => format!("`{function}` has {arity} parameters, but is called with {}", args.len() + 1),
                None => format!("there is no function `{function}`{}", suggest(function, common.functions())),
            };
            let file = common.code().map_or("the common script", |code| &code.source.file).to_owned();
            return Err(ScriptError { message, file, line: 1, column: 1 });
        };
        let item = Dynamic::from(Record::Item(self.run.clone()));
        let mut values: Vec<_> = std::iter::once(item).chain(args.iter().map(from_json)).take(count).collect();
        let start = code.function(function).map_or(Position::START, |function| function.body.start_position());
        let result = self.execute(code, start, true, |context| {
            let value = context.call_fn_raw(function, false, false, &mut values.iter_mut().collect::<Vec<_>>())?;
            if super::actions::is_job(&value) { Ok(Json::Null) } else { to_json(&value) }
        });
        self.with_effects(result)
    }

    fn with_effects<T: Default>(&self, result: Result<T, ScriptError>) -> Result<(T, Vec<Effect>), ScriptError> {
        let progress = std::mem::take(&mut *self.run.progress());
        match progress.refusal {
            Some(reason) => Ok((T::default(), vec![Effect::Refuse(reason)])),
            None => Ok((result?, progress.effects)),
        }
    }

    fn evaluate<T>(
        &mut self,
        script: &Script,
        may_act: bool,
        read: impl FnOnce(Dynamic) -> Outcome<T>,
    ) -> Result<T, ScriptError> {
        let code = &script.0;
        self.execute(code, code.body.position(), may_act, |context| {
            read(match context.eval_expression_tree(&(&code.body).into()).map_err(|error| *error) {
                Ok(value) | Err(EvalAltResult::Return(value, _)) => value.flatten(),
                Err(error) => return Err(error.into()),
            })
        })
    }

    fn execute<T>(
        &mut self,
        code: &Code,
        start: Position,
        may_act: bool,
        work: impl FnOnce(&mut EvalContext) -> Outcome<T>,
    ) -> Result<T, ScriptError> {
        let (sandbox, common) = (&self.sandbox, self.common.code());
        let engine = sandbox.engine();
        let machine = self.machine.get_or_insert_with(|| {
            let mut global = engine.new_global_runtime_state();
            global.tag = Dynamic::from(self.run.clone());
            global.lib.extend(common.map(|common| common.ast.shared_lib().clone()));
            Box::new(Machine { global, caches: Caches::new(), constants: None })
        });
        limits::reset();
        *self.run.progress() = Progress::default();
        if let Some(common) = common.filter(|common| !common.ast.statements().is_empty()) {
            machine.define_constants(sandbox, common)?;
        }
        *self.run.progress() = Progress { may_act, budget: limits::EFFECT_BYTES, ..Progress::default() };
        machine.enter(sandbox, code, common, start, work)
    }
}

impl Machine {
    /// Evaluates the constants of the common script. They may look up tables or read the item, so this is done once in
    /// each session, and not when the script is compiled.
    fn define_constants(&mut self, sandbox: &Sandbox, common: &Code) -> Result<(), ScriptError> {
        if self.constants.is_none() {
            self.constants = Some(self.enter(sandbox, common, Some(common), common.body.position(), |context| {
                let _ = context.eval_expression_tree_raw(&(&common.body).into(), false)?;
                Ok(context.scope().iter().map(|(name, _, value)| (name.into(), value)).collect())
            })?);
        }
        Ok(())
    }

    fn enter<T>(
        &mut self,
        sandbox: &Sandbox,
        code: &Code,
        common: Option<&Code>,
        start: Position,
        work: impl FnOnce(&mut EvalContext) -> Outcome<T>,
    ) -> Result<T, ScriptError> {
        // Rhai caches which function a call resolves to. That cache is wrong for a script that defines functions of its
        // own, so such a script gets an empty one.
        let mut own_caches = code.ast.has_functions().then(Caches::new);
        let libraries = self.global.lib.len();
        self.global.lib.extend(own_caches.as_ref().map(|_| code.ast.shared_lib().clone()));
        self.global.constants = self.constants.clone().map(|constants| Arc::new(RwLock::new(constants)));
        let debugger = sandbox.0.debugger.as_ref();
        debugger.inspect(|debugger| debugger.begin(code, common, start, &self.global));

        let (caches, scope) = (own_caches.as_mut().unwrap_or(&mut self.caches), &mut Scope::new());
        let result = work(&mut EvalContext::new(sandbox.engine(), &mut self.global, caches, scope, None));
        self.global.lib.truncate(libraries);
        result.map_err(|error| {
            let error = failure::explain(&error, code, common, start);
            debugger.inspect(|debugger| debugger.failed(&error));
            error
        })
    }
}

pub(super) fn no_effects_here(function: &str) -> String {
    format!("{function}() has an effect, so it belongs in `do` or `undo`, not in a condition, a who or a constant")
}

impl Run {
    /// Finds the run from inside one of our functions. It is stored as the evaluation's tag, which Rhai passes to every
    /// function.
    pub fn of(tag: Option<&Dynamic>) -> Outcome<Arc<Self>> {
        Ok(tag.and_then(Dynamic::read_lock::<Arc<Self>>).ok_or("no script is running")?.clone())
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn searches(&self) -> MutexGuard<'_, Searches> {
        self.searches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The item, with the changes that the script has made so far.
    pub fn item(&self) -> Arc<Item> {
        self.progress().item.as_ref().unwrap_or(&self.scene.item).clone()
    }

    /// All of the item's text. A long one is fetched when this is first called.
    pub fn whole_text(&self) -> Option<&Arc<str>> {
        self.whole_text.get_or_init(|| self.scene.long_texts.of(&self.scene.item)).as_ref()
    }

    /// Like [`Self::item`], with all of its text.
    pub fn whole_item(&self) -> Option<Arc<Item>> {
        Some(self.item().with_whole_text(self.whole_text()?.clone()))
    }

    pub fn current_files(&self) -> Dynamic {
        Dynamic::from(self.files.get_or_init(|| List::current_files(&self.scene.files)).clone())
    }

    pub fn is_refused(&self) -> bool {
        self.progress().refusal.is_some()
    }

    /// How many bytes `function` may still put into effects. It is an error if this script may have no effects at all.
    pub fn budget_for(&self, function: &str) -> Outcome<usize> {
        let progress = self.progress();
        if progress.may_act { Ok(progress.budget) } else { Err(limits::stop(no_effects_here(function))) }
    }

    /// Adds an effect and returns its index in the list. `budget` is the number of bytes that are left after it. A
    /// refusal ends the script.
    pub fn add(&self, effect: Effect, budget: usize) -> Outcome<usize> {
        let progress = &mut *self.progress();
        match &effect {
            Effect::Set { field, value } => {
                let fields = &mut progress.item_to_change(&self.scene).fields;
                match value {
                    Some(value) => fields.insert(field.clone(), value.clone()),
                    None => fields.shift_remove(field),
                };
                update_sums(&self.scene.fields, fields);
            }
            Effect::SetDeadline(deadline) => progress.item_to_change(&self.scene).deadline = *deadline,
            Effect::Refuse(reason) => {
                progress.refusal.get_or_insert_with(|| reason.clone());
                return Err(limits::stop("refused"));
            }
            _ => {}
        }
        if progress.effects.len() >= limits::EFFECTS {
            return Err(limits::too_many_effects());
        }
        progress.budget = budget;
        progress.effects.push(effect);
        Ok(progress.effects.len() - 1)
    }

    /// Changes the chain of jobs at this place in the list.
    pub fn change_jobs(
        &self,
        effect: usize,
        budget: usize,
        change: impl FnOnce(&mut Vec<JobStep>) -> Outcome<()>,
    ) -> Outcome<()> {
        let progress = &mut *self.progress();
        progress.budget = budget;
        match progress.effects.get_mut(effect) {
            Some(Effect::Jobs(steps)) => change(steps),
            _ => Err("this job belongs to another script".into()),
        }
    }
}
