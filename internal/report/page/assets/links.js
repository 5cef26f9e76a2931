// A number that leads to its cases.
//
// A selection says what the number counts:
//   sets   names of summary.Sets. A dialog must be in all, and the last says which of its messages count
//   fault  optional: show the cases of this fault, and not the dialog or a message's most harmful finding
//   count  the number, and unit what it counts: "dialogs", "incidents", "replies", "answers" or "messages"
//   title  a function that names the selection in the page's present language

// opens gives the attributes of anything that opens a selection. The browser test holds the list to data-count.
const opens = (selection) => ({ "data-count": selection.count, "data-unit": selection.unit, onclick: () => showCases({ selection }) });
const counted = ({ unit, count }) => t(`unit.${unit}`, { n: count });
const selectionName = (selection) => `${selection.title()}${t("colon")}${counted(selection)}`;

// casesLink is a link, unless there is nothing to open.
const casesLink = (selection, ...children) => (selection.count > 0 ? el("a", { href: "#cases", class: "counts", title: selectionName(selection), ...opens(selection) }, children) : children);

// A group is some of the dialogs, such as those with one meta value: its sets, and a function for its name.
const everyDialog = { sets: [], title: () => "" };
const within = (group, selection) => ({ ...selection, sets: [...group.sets, ...selection.sets], title: () => listed([group.title(), selection.title()].filter(Boolean)) });

const faultSelection = (name, count, unit = "dialogs") => ({ sets: [`fault/${name}`], fault: name, count, unit, title: () => typeTitle(name) });

// rateSelection is what a rate counts or, with the side "miss", the rest of its cases.
function rateSelection(metric, measure, side = "hit") {
  const unit = { intent_accuracy: "messages", fallback_rate: "messages", error_rate: "messages" }[metric] ?? "dialogs";
  return { sets: [`${side}/${metric}`], count: side === "hit" ? measure.count : measure.cases - measure.count, unit, title: () => t(`select.${side}`, { name: metricTitle(metric) }) };
}

// basisLinks spells "3 of 20" as a link. Where more is better, a second link has the 17 that went wrong.
function basisLinks(metric, measure, group = everyDialog) {
  if (measure.count == null) return basis(measure);
  const missed = !data.metric_kinds.find((kind) => kind.name === metric).lower_is_better && within(group, rateSelection(metric, measure, "miss"));
  return [casesLink(within(group, rateSelection(metric, measure)), basis(measure)), missed?.count > 0 && [" · ", casesLink(missed, t("basis.not", { n: missed.count }))]];
}
