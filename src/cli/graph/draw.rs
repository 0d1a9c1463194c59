//! A graph as Mermaid, DOT or SVG. Names stay text in each.

use anyhow::bail;
use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::{Graph, Node};
use crate::cli::output;

/// Beyond this the layout takes long and nobody can read it.
const MOST_SVG_PARTS: usize = 300;

impl Node {
    fn lines(&self) -> Vec<String> {
        let asks = self.asks.as_ref().map(|asks| format!("asks {asks}"));
        [Some(self.name.clone()), asks, self.items.map(|items| output::count(items, "item"))]
            .into_iter()
            .flatten()
            .collect()
    }

    fn fill(&self) -> &'static str {
        match (self.is_final, &self.asks) {
            (true, _) => "#e2e6ea",
            (_, Some(_)) => "#dbeafe",
            _ => "#ffffff",
        }
    }
}

impl Graph {
    /// The start is 0, and the states follow.
    fn number(&self, state: Option<&str>) -> usize {
        self.states.iter().position(|node| Some(node.name.as_str()) == state).map_or(0, |index| index + 1)
    }

    fn edges(&self) -> impl Iterator<Item = (usize, usize, &[String])> {
        self.moves.iter().map(|edge| (self.number(edge.from.as_deref()), self.number(Some(&edge.to)), &edge.labels[..]))
    }
}

pub fn mermaid(graph: &Graph) -> String {
    let escape = |c: char| if "\"#<>&`|\\".contains(c) { format!("#{};", c as u32) } else { c.to_string() };
    let quoted = |lines: &[String]| {
        format!(
            "\"{}\"",
            lines.iter().map(|line| line.chars().map(escape).collect::<String>()).collect::<Vec<_>>().join("<br>")
        )
    };
    let mut text = "flowchart TD\n    s0((\" \"))".to_owned();
    for (number, node) in (1..).zip(&graph.states) {
        let (open, close) = if node.is_final { ("([", "])") } else { ("[", "]") };
        text += &format!("\n    s{number}{open}{}{close}", quoted(&node.lines()));
    }
    for (from, to, labels) in graph.edges() {
        let label = if labels.is_empty() { String::new() } else { format!("|{}|", quoted(labels)) };
        text += &format!("\n    s{from} -->{label} s{to}");
    }
    text
}

pub fn dot(graph: &Graph) -> String {
    let escape = |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let quoted = |lines: &[String]| format!("\"{}\"", lines.iter().map(escape).collect::<Vec<_>>().join("\\n"));
    let mut text = format!("digraph {} {{\n", quoted(std::slice::from_ref(&graph.name)));
    text += "    node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n";
    text += "    edge [fontname=\"sans-serif\", fontsize=11];\n    s0 [shape=point, width=0.15];\n";
    for (number, node) in (1..).zip(&graph.states) {
        let border = if node.is_final { ", peripheries=2" } else { "" };
        text += &format!("    s{number} [label={}, fillcolor=\"{}\"{border}];\n", quoted(&node.lines()), node.fill());
    }
    for (from, to, labels) in graph.edges() {
        text += &format!("    s{from} -> s{to} [label={}];\n", quoted(labels));
    }
    text + "}"
}

pub fn svg(graph: &Graph) -> anyhow::Result<String> {
    if graph.states.len() + graph.moves.len() > MOST_SVG_PARTS {
        bail!("an SVG holds at most {MOST_SVG_PARTS} states and moves; use --format dot and Graphviz");
    }
    let mut picture = VisualGraph::new(Orientation::TopToBottom);
    let look = |fill: &str, border, rounded| {
        StyleAttr::new(Color::fast("#334155"), border, Some(Color::fast(fill)), rounded, 14)
    };
    let start = Element::create(
        ShapeKind::new_circle(""),
        look("#334155", 1, 0),
        Orientation::LeftToRight,
        Point::new(16.0, 16.0),
    );
    let mut handles = vec![picture.add_node(start)];
    for node in &graph.states {
        let lines = node.lines();
        let widest =
            lines.iter().map(|line| unicode_width::UnicodeWidthStr::width(line.as_str())).max().unwrap_or_default();
        let size = Point::new(widest as f64 * 8.0 + 32.0, lines.len() as f64 * 15.0 + 24.0);
        let look = if node.is_final { look(node.fill(), 3, 18) } else { look(node.fill(), 1, 6) };
        handles.push(picture.add_node(Element::create(
            ShapeKind::new_box(&lines.join("\n")),
            look,
            Orientation::LeftToRight,
            size,
        )));
    }
    for (from, to, labels) in graph.edges() {
        let mut arrow = Arrow::simple(&labels.join("\n"));
        arrow.look = StyleAttr::new(Color::fast("#64748b"), 1, None, 0, 12);
        picture.add_edge(arrow, handles[from], handles[to]);
    }
    let mut writer = SVGWriter::new();
    picture.do_it(false, false, false, &mut writer);
    Ok(writer.finalize())
}
