//! `routeslip cron`: an expression, its meaning and its next runs. It needs no site.

use std::process::ExitCode;

use anyhow::anyhow;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::json;

use super::Context;
use super::exit::Usage;
use super::output::Tone;
use crate::model::{Calendar, Timestamp};
use crate::site::{self, Basics, Cron};

#[derive(clap::Args)]
pub struct Args {
    /// Five fields, six with the seconds first, or words such as "every weekday at 9:00"
    #[arg(required = true, value_name = "EXPR")]
    expression: Vec<String>,
    /// The time zone [default: the site's, or else the system's]
    #[arg(long, value_name = "ZONE", value_parser = site::time_zone)]
    timezone: Option<TimeZone>,
    /// Show the runs after this date or time, not after now
    #[arg(long, value_name = "TIME")]
    from: Option<String>,
    /// How many runs to show
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(..=100_000))]
    count: u32,
}

pub async fn run(args: Args, context: &Context) -> anyhow::Result<ExitCode> {
    let of_site = || Basics::load(context.root()).ok().map(|basics| basics.calendar.zone);
    let zone = args.timezone.or_else(of_site).or_else(|| TimeZone::try_system().ok()).unwrap_or(TimeZone::UTC);
    let cron = Cron::parse(&args.expression.join(" "), zone.clone()).map_err(|message| anyhow!(message))?;
    let moment = |text: String| {
        let local = || zone.to_timestamp(text.parse::<DateTime>().ok()?).ok();
        text.parse()
            .ok()
            .or_else(local)
            .ok_or_else(|| Usage(format!("`{text}` is not a time such as 2027-03-04 or 2027-03-04T09:00:00Z")))
    };
    let from = args.from.map(moment).transpose()?.unwrap_or_else(Timestamp::now);
    let runs = std::iter::successors(Some(from), |at| cron.next_after(*at)).skip(1).take(args.count as usize);

    let mut out = context.out();
    if context.json {
        let next: Vec<String> = runs.map(|at| at.display_with_offset(zone.to_offset(at)).to_string()).collect();
        let (expression, description) = (cron.expression(), cron.describe());
        out.json(&json!({ "expression": expression, "description": description, "timezone": zone.iana_name(), "next": next }))?;
    } else {
        out.styled(&[(Tone::Strong, &format!("cron = \"{}\"", cron.expression()))])?;
        out.line(format_args!("{} ({})\n", cron.describe(), zone.iana_name().unwrap_or("local time")))?;
        let has_seconds = cron.expression().split(' ').count() == 6;
        let calendar = Calendar { zone: zone.clone(), ..Calendar::default() };
        for at in runs {
            match has_seconds {
                true => out.line(at.to_zoned_datetime(zone.clone()).strftime("%a %-d %b %Y, %H:%M:%S %Z"))?,
                false => out.line(calendar.spell(at))?,
            }
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
