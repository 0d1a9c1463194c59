//! Ends the work on a case: runs its automatic commands, writes the mail that is owed, and saves it.
//!
//! Mail is written last, so it shows the item as it ends up and never a state that was only passed through.

use indexmap::IndexMap;

use super::case::Case;
use super::turn::{ChildNews, Step, Stop, Turn};
use crate::model::*;

impl Turn<'_> {
    pub(super) fn settle(&mut self, mut case: Case) -> Step {
        self.run_automatic(&mut case)?;
        if !case.item.deleted {
            self.renew_ask_if_stale(&mut case)?;
            match self.attempt(&mut case, Self::write_owed_mail) {
                Err(Stop::Failed(failure)) => self.mark(&mut case, failure.message, Failed::Letter),
                other => other?,
            }
        }
        let item = &case.item;
        if let Some(parent) = item.progress.parent.filter(|_| case.owed.news_for_parent) {
            let child = Child { id: item.id, folder: item.folder.clone(), state: item.state.clone(), open: item.open };
            self.child_news.push(ChildNews { parent, child, depth: case.depth });
        }
        self.save(case);
        Ok(())
    }

    fn write_owed_mail(&mut self, case: &mut Case) -> Step {
        self.put_ask(case)?;
        let Some(workflow) = case.workflow.clone() else { return Ok(()) };
        match case.owed.outcome.take() {
            Some(event) if workflow.outcome => self.send_outcome(case, &event),
            _ if case.owed.acknowledgement && workflow.acknowledge => self.send_acknowledgement(case),
            _ => Ok(()),
        }
    }

    /// Passes on how children stand, and raises `children_done` where the last one has closed.
    pub(super) fn tell_parents(&mut self) -> Step {
        let mut told = 0;
        while told < self.child_news.len() {
            let mut parents = IndexMap::<ItemId, (u32, IndexMap<ItemId, Child>)>::new();
            for news in &self.child_news[told..] {
                let (depth, children) = parents.entry(news.parent).or_default();
                *depth = news.depth.max(*depth);
                children.insert(news.child.id, news.child.clone());
            }
            told = self.child_news.len();
            self.require(parents.keys().copied().map(Need::Item))?;
            for (parent, (depth, news)) in parents {
                self.tell_parent(parent, depth, news)?;
            }
        }
        Ok(())
    }

    fn tell_parent(&mut self, parent: ItemId, depth: u32, mut news: IndexMap<ItemId, Child>) -> Step {
        let Some(mut case) = self.try_open(parent)? else { return Ok(()) };
        case.depth = depth;
        let children = &mut case.item.progress.children;
        for child in children.iter_mut() {
            if let Some(now) = news.swap_remove(&child.id) {
                *child = now;
            }
        }
        if !children.is_empty() && children.iter().all(|child| !child.open) {
            // A later round of children starts with an empty list.
            let children = std::mem::take(children);
            self.raise_unattended(&mut case, Event { children, ..Event::named(events::CHILDREN_DONE) })?;
        }
        self.settle(case)
    }
}
