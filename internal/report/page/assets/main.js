// The frame of the page, and its start.

const runName = () => (data.run_count > 1 ? t("top.pooled", { n: data.run_count, name: data.run.name }) : data.run.name);

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  storage.set("theme", root.dataset.theme);
}

function switchLanguage() {
  const languages = Object.keys(data.words);
  lang = languages[(languages.indexOf(lang) + 1) % languages.length];
  render();
  byId("language").focus({ preventScroll: true });
}

function topBar() {
  return el("header", { class: "top" }, el("div", {},
    el("p", { class: "run" }, el("strong", {}, "dialogeval"), logged(runName()), data.run.started && el("time", { class: "note" }, moment(data.run.started))),
    el("nav", {}, ["overview", "pictures", "cases", "fixes"].map((id) => el("a", { href: `#${id}` }, t(`nav.${id}`)))),
    el("div", { class: "tools" },
      data.cases.length > 0 && [el("span", { id: "progress", class: "note" }), el("button", { id: "export", type: "button", onclick: exportMarks }, t("review.export"))],
      el("button", { id: "language", type: "button", class: "plain", onclick: switchLanguage }, t("top.other_language")),
      el("button", { id: "theme", type: "button", class: "plain", title: t("top.theme"), "aria-label": t("top.theme"), onclick: switchTheme }, el("span", { class: "half-moon" })))));
}

function render() {
  widths.disconnect();
  document.documentElement.lang = lang;
  document.title = `${runName()} · dialogeval`;
  refill(byId("app"), topBar(),
    el("main", {}, overviewSection(), picturesSection(), casesSection(), fixesSection(), breakdownsSection()),
    el("p", { id: "toast", role: "status" }));
  document.querySelectorAll(".chart").forEach(redraw);
  if (!data.cases.length) return;
  applyFilter();
  showReview();
}

if (storage.get("theme")) document.documentElement.dataset.theme = storage.get("theme");
loadMarks();
render();
followLink();
addEventListener("hashchange", followLink);
addEventListener("keydown", onKey);
// Another tab has marked a case.
addEventListener("storage", () => {
  if (!data.cases.length) return;
  loadMarks();
  for (const c of data.cases) if (cardOf(c)) showMark(c, cardOf(c));
  showReview();
});
