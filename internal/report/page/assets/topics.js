// What users asked for, and what came of each tool's calls.

const cohortsShown = 6;
const faultsPerTopic = 2;

// labelledRow gives each cell its header, which a narrow screen shows in place of the table's head.
const labelledRow = (headers, name, ...cells) => el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell, i) => el("td", { "data-label": headers[i] }, cell)));
const quotedRequest = ({ typical_request: text }) => text && el("small", { title: text }, "“", logged(text), "”");
const earlier = (text) => el("small", {}, t("topics.was", { value: text }));

function foldedTable(headers, rows, total) {
  const part = (some) => table("figures cohorts", headers, some);
  return [part(rows.slice(0, cohortsShown)), rows.length > cohortsShown && el("details", {},
    el("summary", {}, t("topics.more", { n: rows.length - cohortsShown })), part(rows.slice(cohortsShown)),
    total > rows.length && el("p", { class: "note" }, t("topics.partial", { part: rows.length, whole: total })))];
}

const rateCell = (metric, cohort, group) => [
  spell("share", cohort[metric]), measured(cohort[metric]) && el("small", {}, basisLinks(metric, cohort[metric], group)),
  measured(cohort.baseline?.[metric]) && earlier(spell("share", cohort.baseline[metric]))];

function topicsPanel() {
  if (!data.topics.length) return false;
  const headers = [t("column.dialogs"), metricTitle("solved_rate"), t("topics.angry"), metricTitle("any_fault_rate"), t("topics.faults")];
  const rows = data.topics.map((topic) => {
    const group = { sets: [topic.set], title: () => t("cause.topic", { name: topic.name }) };
    const angry = within(group, { sets: ["angry"], count: topic.angry.count, unit: "dialogs", title: () => t("topics.angry") });
    const faults = Object.entries(topic.faults).sort((a, b) => b[1] - a[1]).slice(0, faultsPerTopic);
    return labelledRow(headers, [logged(topic.name), quotedRequest(topic)],
      [casesLink({ ...group, count: topic.dialogs, unit: "dialogs" }, number(topic.dialogs)), topic.baseline && earlier(number(topic.baseline.dialogs))],
      rateCell("solved_rate", topic, group),
      [spell("share", topic.angry), measured(topic.angry) && el("small", {}, casesLink(angry, basis(topic.angry))), measured(topic.baseline?.angry) && earlier(spell("share", topic.baseline.angry))],
      rateCell("any_fault_rate", topic, group),
      faults.length ? faults.map(([name, count]) => el("small", {}, casesLink(within(group, faultSelection(name, count)), `${typeTitle(name)} ${number(count)}`))) : "–");
  });
  return panel(t("topics.title"), t("topics.note"), foldedTable([t("topics.topic"), ...headers], rows, data.topic_total));
}

function toolsPanel() {
  if (!data.tools.length) return false;
  const headers = [t("tools.calls"), t("tools.failures"), t("tools.loops"), metricTitle("solved_rate")];
  const rows = data.tools.map((tool) => {
    const group = { sets: [tool.set], title: () => t("cause.tool", { name: tool.name }) };
    const cell = (kind, unit, fault) => [
      casesLink(within(group, { sets: [`${tool.set}/${kind}`], count: tool[kind], unit, fault, title: () => t(`tools.${kind}`) }), number(tool[kind])),
      tool.baseline && earlier(number(tool.baseline[kind]))];
    const dialogs = { ...group, count: tool.dialogs, unit: "dialogs" };
    return labelledRow(headers, logged(tool.name),
      [casesLink(dialogs, t("tools.calls_in", { calls: tool.calls, dialogs: counted(dialogs) })), tool.baseline && earlier(number(tool.baseline.calls))],
      cell("failures", "messages"), cell("loops", "incidents", "tool-loop"), rateCell("solved_rate", tool, group));
  });
  return panel(t("tools.title"), t("tools.note"), foldedTable([t("tools.tool"), ...headers], rows, data.tool_total));
}

function topicsSection() {
  const panels = [driversPanel(), topicsPanel(), toolsPanel()].filter(Boolean);
  const ungrouped = data.why?.ungrouped_runs && el("p", { class: "note" }, woven("topics.ungrouped", { run: logged(data.why.ungrouped_runs[0]) }));
  return (panels.length > 0 || ungrouped) && el("section", { id: "topics" }, el("h2", {}, t("topics.heading")), ungrouped, panels);
}
