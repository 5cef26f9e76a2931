// The report's sections, and its start.

function render() {
  widths.disconnect();
  const sections = [overviewSection(), topicsSection(), picturesSection(), casesSection(), fixesSection(), breakdownsSection()].filter(Boolean);
  frame({
    title: data.run_count > 1 ? t("top.pooled", { n: data.run_count, name: data.run.name }) : data.run.name,
    about: data.run.started && el("time", { class: "note" }, moment(data.run.started)),
    links: [...sections.filter(({ id }) => hasWord(`nav.${id}`)).map(({ id }) => [`#${id}`, t(`nav.${id}`)]), ...(data.served?.simcheck ? [["simcheck", t("top.simcheck")]] : [])],
    tools: [el("span", { id: "progress", class: "note" }), el("button", { id: "export", type: "button", onclick: exportMarks }, t("review.export"))],
  }, sections);
  document.querySelectorAll(".chart").forEach(redraw);
  drawList();
  showMarks();
}

if (!data.served) loadMarks();
render();
applyFilter().then(followLink);
addEventListener("hashchange", followLink);
addEventListener("keydown", onKey);
// Another tab has marked a case.
addEventListener("storage", () => {
  if (data.served) return;
  loadMarks();
  showMarks();
});
