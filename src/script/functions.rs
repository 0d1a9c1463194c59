//! Functions of a Rust program that embeds routeslip, which its scripts call by name.

use std::any::TypeId;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use indexmap::IndexMap;
use rhai::{Dynamic, Engine, NativeCallContext};

use super::convert::{from_json, from_value, to_json};
use super::session::Run;
use super::{Effect, Outcome, actions};
use crate::model::{self, Attachment, Event, File, Item, Json, Timestamp};

const MOST_ARGUMENTS: usize = 4;

type Value = dyn Fn(&Call) -> Result<Json, String> + Send + Sync;
type Action = dyn Fn(&Call) -> Result<Vec<Effect>, String> + Send + Sync;
type JobHandler = dyn Fn(JobCall) -> BoxFuture<'static, model::Outcome> + Send + Sync;

/// Your own functions, for rules to call as `name()` or with up to four arguments.
///
/// They run while a decision is being made, which may be repeated or never committed. So they should change nothing
/// themselves and give the same answer again: what is to happen goes into the effects. An `Err` fails the script.
#[derive(Clone, Default)]
pub struct Functions {
    of_scripts: IndexMap<String, Function>,
    of_jobs: IndexMap<String, Arc<JobHandler>>,
}

#[derive(Clone)]
enum Function {
    Value(Arc<Value>),
    Action(Arc<Action>),
}

/// The arguments and the context of one call of your function.
#[derive(Debug)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The item, with the changes that the script has made so far.
    pub item: &'a Item,
    pub event: &'a Event,
    pub now: Timestamp,
    /// What the script passed. Decimals come as `"1250.00"` and dates as `"2027-03-04"`.
    pub args: &'a [Json],
    files: &'a [File],
}

/// One attempt at a job whose handler is your function.
#[derive(Debug)]
#[non_exhaustive]
pub struct JobCall {
    /// What a program would get on standard input: `id`, `name`, `attempt`, `idempotency_key`, `params` and `item`.
    pub input: Json,
    /// With `with_file`: the files that the item had when the job was queued, or the one file of a lifecycle's job.
    pub files: Vec<Attachment>,
}

impl Call<'_> {
    /// The item's current files.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.is_current())
    }
}

impl Functions {
    pub fn new() -> Self {
        Self::default()
    }

    /// A function for `when`.
    pub fn condition(self, name: &str, test: impl Fn(&Call) -> Result<bool, String> + Send + Sync + 'static) -> Self {
        self.value(name, move |call| test(call).map(Json::Bool))
    }

    /// A function that gives any value, such as whom to ask.
    pub fn value(mut self, name: &str, find: impl Fn(&Call) -> Result<Json, String> + Send + Sync + 'static) -> Self {
        self.of_scripts.insert(name.to_owned(), Function::Value(Arc::new(find)));
        self
    }

    /// A function for `do`, or for the compensating `undo`.
    pub fn action(
        mut self,
        name: &str,
        act: impl Fn(&Call) -> Result<Vec<Effect>, String> + Send + Sync + 'static,
    ) -> Self {
        self.of_scripts.insert(name.to_owned(), Function::Action(Arc::new(act)));
        self
    }

    /// The handler of the jobs that have `function = "NAME"`. Unlike the other functions it runs after the commit, at least
    /// once, and may do anything. It is a Tokio task, which is aborted at the job's `timeout` and when the gateway stops,
    /// so it must not block. A panic fails the attempt.
    pub fn job<F>(mut self, name: &str, run: impl Fn(JobCall) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = model::Outcome> + Send + 'static,
    {
        self.of_jobs.insert(name.to_owned(), Arc::new(move |call| Box::pin(run(call))));
        self
    }

    pub(crate) fn job_names(&self) -> impl Iterator<Item = &str> {
        self.of_jobs.keys().map(String::as_str)
    }

    /// None of the handler's code runs before the future is awaited.
    pub(crate) fn run_job(&self, name: &str, call: JobCall) -> Option<BoxFuture<'static, model::Outcome>> {
        let handler = self.of_jobs.get(name)?.clone();
        Some(Box::pin(async move { handler(call).await }))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.of_scripts.contains_key(name)
    }

    pub(super) fn is_action(&self, name: &str) -> bool {
        matches!(self.of_scripts.get(name), Some(Function::Action(_)))
    }

    pub(super) fn register(&self, engine: &mut Engine) {
        for (name, function) in &self.of_scripts {
            for count in 0..=MOST_ARGUMENTS {
                let function = function.clone();
                let types = vec![TypeId::of::<Dynamic>(); count];
                engine.register_raw_fn(name.as_str(), types, move |context, args| function.call(&context, args));
            }
        }
    }
}

impl Function {
    fn call(&self, context: &NativeCallContext, args: &[&mut Dynamic]) -> Outcome<Dynamic> {
        let run = Run::of(context.tag())?;
        let (item, scene) = (run.whole_item().ok_or("the item's text cannot be loaded")?, &run.scene);
        let args = args.iter().map(|arg| to_json(arg)).collect::<Outcome<Vec<_>>>()?;
        let call = Call { item: &item, event: &scene.event, now: scene.now, args: &args, files: &scene.files };
        let act = match self {
            Self::Value(find) => return Ok(from_json(&find(&call)?)),
            Self::Action(act) => act,
        };
        let budget = run.budget_for(context.fn_name())?;
        for effect in act(&call)? {
            let checked = match effect {
                Effect::Set { field, value } => {
                    actions::set(&run, field, &value.as_ref().map(from_value).unwrap_or_default())?
                }
                effect => effect,
            };
            run.add(checked, budget)?;
        }
        Ok(Dynamic::UNIT)
    }
}
