//! `routeslip check`: every fault of the site, as a compiler shows them.

use std::process::ExitCode;

use unicode_width::UnicodeWidthStr;

use super::output::{self, Out, Tone};
use super::{Context, exit};
use crate::engine::Samples;
use crate::model::{Date, Timestamp};
use crate::site::{Fault, Severity, Site};

#[derive(clap::Args)]
pub struct Args {
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let mut loaded = context.check_site();
    if let Ok(site) = &mut loaded {
        site.warnings.extend(holidays_running_out(site, site.calendar.date(Timestamp::now())));
        let failing = failing_replacements(site, context);
        site.warnings.extend(failing);
    }
    let faults = loaded.as_ref().map_or_else(|faults| &faults.0, |site| &site.warnings);
    let passes = loaded.is_ok() && (faults.is_empty() || !args.strict);
    let printed = print(context, faults, loaded.as_ref().ok());
    // If the check fails, an error in printing is ignored. A closed pipe would otherwise end the command with status 0.
    if passes {
        printed?;
    }
    Ok(exit::status(passes))
}

/// People ask for leave months ahead, so a file has to reach into the year that it will be in three months.
fn holidays_running_out(site: &Site, today: Date) -> Vec<Fault> {
    let year = today.saturating_add(jiff::Span::new().months(3)).year();
    let warning = |(file, last): &(String, Date)| Fault {
        severity: Severity::Warning,
        file: file.clone(),
        line: 0,
        column: 0,
        message: format!("the holidays run out on {last}"),
        help: Some(format!("add those of {year}")),
        excerpt: None,
    };
    site.holiday_files.iter().filter(|(_, last)| last.year() < year).map(warning).collect()
}

/// Writes each built-in mail that the site has replaced. Its `data` is ours, and so is whether it has an `item`, so a
/// template that fails for the sample item of every workflow will fail for real ones.
fn failing_replacements(site: &Site, context: &Context) -> Vec<Fault> {
    let replaced: Vec<_> = site.templates.names().into_iter().filter(|name| site.templates.replaces(name)).collect();
    // The samples take a site of their own, since they change its people.
    let Some(Ok(copy)) = (!replaced.is_empty()).then(|| context.check_site()) else { return Vec::new() };
    let mut samples = Samples::new(copy, site.languages.wordings.default_language(), Timestamp::now());
    let mut faults = Vec::new();
    for name in replaced {
        let with_workflow = |workflow: Option<&String>| {
            samples.workflow = workflow.cloned();
            samples.letter(name).err()
        };
        let errors: Option<Vec<_>> = site.workflows.keys().map(Some).chain([None]).map(with_workflow).collect();
        let Some(error) = errors.and_then(|mut errors| errors.pop()) else { continue };
        let (file, line, message) = place_of(&error).unwrap_or(("templates", 0, &error));
        if !site.warnings.iter().any(|known| known.file == file && known.line == line) {
            faults.push(Fault {
                severity: Severity::Warning,
                file: file.to_owned(),
                line,
                column: 0,
                message: message.to_owned(),
                help: Some(format!(
                    "docs/templates.md says what `{name}` gets, and `routeslip preview {name}` tries it"
                )),
                excerpt: None,
            });
        }
    }
    faults
}

/// Splits `FILE:LINE: MESSAGE`.
fn place_of(error: &str) -> Option<(&str, usize, &str)> {
    let (place, message) = error.split_once(": ")?;
    let (file, line) = place.rsplit_once(':')?;
    Some((file, line.parse().ok()?, message))
}

fn print(context: &Context, faults: &[Fault], site: Option<&Site>) -> anyhow::Result<()> {
    let mut out = context.out();
    if context.json {
        faults.iter().try_for_each(|fault| out.json(fault))?;
        return out.flush();
    }
    faults.iter().try_for_each(|fault| show(&mut out, fault))?;
    let errors = faults.iter().filter(|fault| fault.severity == Severity::Error).count();
    let warnings = Some(faults.len() - errors).filter(|count| *count > 0);
    let warnings = warnings.map(|count| format!(", {}", output::count(count, "warning"))).unwrap_or_default();
    match site {
        Some(site) => {
            let counts = [
                (site.folders.len(), "folder"),
                (site.workflows.len(), "workflow"),
                (site.directory.people().len(), "known person"),
            ];
            let counts =
                counts.map(|(number, noun)| output::count(number, noun).replace("persons", "people")).join(", ");
            out.styled(&[(Tone::Good, "No errors"), (Tone::Plain, &format!("{warnings}: {counts}."))])?;
        }
        None => out.styled(&[(Tone::Bad, &output::count(errors, "error")), (Tone::Plain, &format!("{warnings}."))])?,
    }
    out.flush()
}

/// One fault with its place, its line and its help.
pub fn show(out: &mut Out, fault: &Fault) -> anyhow::Result<()> {
    let (tone, word) = match fault.severity {
        Severity::Error => (Tone::Bad, "error"),
        Severity::Warning => (Tone::Warning, "warning"),
    };
    let number = fault.line.to_string();
    let margin = " ".repeat(number.len());
    out.styled(&[(tone, word), (Tone::Strong, &format!(": {}", fault.message))])?;
    out.styled(&[(Tone::Faint, &format!("{margin}--> ")), (Tone::Plain, &fault.place())])?;
    if let Some(excerpt) = &fault.excerpt {
        let [before, marked, after] = [&excerpt.before, &excerpt.marked, &excerpt.after].map(|part| output::safe(part));
        out.styled(&[(Tone::Faint, &format!("{number} | ")), (Tone::Plain, &format!("{before}{marked}{after}"))])?;
        if fault.column > 0 {
            let carets = [" ".repeat(before.width()), "^".repeat(marked.width().max(1))].concat();
            out.styled(&[(Tone::Faint, &format!("{margin} | ")), (tone, &carets)])?;
        }
    }
    if let Some(help) = &fault.help {
        out.styled(&[
            (Tone::Faint, &format!("{margin} = ")),
            (Tone::Accent, "help"),
            (Tone::Plain, &format!(": {help}")),
        ])?;
    }
    out.line("")
}
