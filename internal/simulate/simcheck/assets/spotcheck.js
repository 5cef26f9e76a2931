// The spot check with its ratings, and the start of the page.

const samples = result.spot_check;
const ratingNames = ["believable", "unsure", "unbelievable"];
const ratingOf = ({ session_id, session_key, rating, rated }) => ({ session_id, session_key, rating: rating ?? null, time: rated });

function loadRatings() {
  for (const sample of samples) {
    const stored = storage.get(`rating.${sample.session_key}`);
    if (ratingNames.includes(stored?.rating) && !(new Date(sample.rated) > new Date(stored.time))) Object.assign(sample, { rating: stored.rating, rated: stored.time });
  }
}

function rate(sample, rating) {
  Object.assign(sample, { rating, rated: new Date().toISOString() });
  keeper.put("ratings", `rating.${sample.session_key}`, ratingOf(sample));
  showRatings();
}

function showRatings() {
  document.querySelectorAll("fieldset").forEach((node, i) => {
    for (const input of node.querySelectorAll("input")) input.checked = input.value === samples[i].rating;
  });
  const count = (wanted) => samples.filter((sample) => wanted.includes(sample.rating)).length;
  refill(byId("rated"), t("spot.progress", { part: count(ratingNames), whole: samples.length, believable: count(["believable"]) }));
}

function exportRatings() {
  announce(t("spot.exported", { name: keeper.download("simcheck-ratings", { format_version: result.format_version, ratings: samples.map(ratingOf) }) }));
}

function sampleCard(sample, i) {
  const levels = (m) => listed([m.target_level != null && t("spot.target", { level: m.target_level }), t("spot.measured", { level: m.anger })].filter(Boolean));
  return el("fieldset", { class: "panel", "aria-label": sample.session_id },
    el("p", { class: "note" }, `${i + 1}. `, logged(sample.session_id)),
    (sample.messages ?? []).map((m) => el("p", { class: m.role === "user" ? "message user" : "message", lang: sample.lang, dir: "auto" }, m.text, m.anger != null && el("small", { lang }, levels(m)))),
    el("div", { class: "ratings" }, ratingNames.map((rating) =>
      el("label", { class: "button" }, el("input", { type: "radio", name: `rating-${i}`, value: rating, onchange: () => rate(sample, rating) }), " ", t(`spot.${rating}`)))));
}

function render() {
  frame({
    title: t("title"),
    links: [...checked.map((l) => [`#${l.code}`, languageName(l)]), ["#spot", t("spot.title")], ...(data.served ? [["./", t("top.report")]] : [])],
    tools: el("button", { id: "export", type: "button", onclick: exportRatings }, t("spot.export")),
  }, headline(), checked.map(languageSection),
  el("section", { id: "spot" }, el("h2", {}, t("spot.title")), el("p", { class: "note" }, t("spot.note"), " ", withFlags(t(data.served ? "spot.saved" : "spot.stored"))),
    el("p", { id: "rated", role: "status" }), samples.map(sampleCard)));
  showRatings();
}

if (!data.served) loadRatings();
render();
// Another tab has rated a dialog.
addEventListener("storage", () => {
  if (data.served) return;
  loadRatings();
  showRatings();
});
