// One case: its claim beside its evidence, its marks, and its dialog.

const cardOf = (c) => byId(`case-${c.id}`);

function quoteBlock(quote, side, heading) {
  const isCode = quote.role === "tool" || Boolean(quote.tool);
  return el("figure", { class: `quote ${side}` },
    el("figcaption", {}, heading && el("strong", {}, heading), placeOf(quote.tool && quote.role === "bot" ? "call" : quote.role, quote.message), quote.tool && el("code", {}, logged(quote.tool))),
    el("blockquote", { class: isCode && "code", dir: "auto" }, quote.before, quote.marked && el("mark", { class: side }, quote.marked), quote.after,
      !quote.before && !quote.marked && el("em", {}, t("chat.no_text"))));
}

// A check explains itself in its dialog's language. In the other, the page has a sentence for each
// fault, and keeps the explanation beside it where that names the values.
const explainedWithValues = ["contradiction", "phantom-action", "unsupported", "invented-argument", "tool-loop"];

function explanationOf(c) {
  const inOwnLanguage = c.fault && (data.dialogs[c.dialog].lang === "zh") === (lang === "zh");
  if (inOwnLanguage || !hasWord(`why.${typeOf(c)}`)) return logged(c.explanation ?? "");
  return [t(`why.${typeOf(c)}`), explainedWithValues.includes(c.fault) && el("span", { class: "note" }, " ", logged(c.explanation ?? ""))];
}

function comparison(c) {
  if (c.kind === "unanswered-risk") return el("div", { class: "sides single" }, quoteBlock(c.claim, "claim", t("card.risk")));
  if (c.fault === "no-reply") {
    return el("div", { class: `sides${c.evidence.length ? "" : " single"}` },
      quoteBlock(c.claim, "claim", t("card.unanswered")), c.evidence.map((quote) => quoteBlock(quote, "evidence", t("card.reply"))));
  }
  const before = [...c.evidence.map((quote) => [quote, "evidence", t("card.evidence")]), ...(c.asked ? [[c.asked, "context", ""]] : [])];
  return el("div", { class: `sides${before.length ? "" : " single"}` },
    before.length > 0 && el("div", {}, before.sort(([a], [b]) => a.message - b.message).map((args) => quoteBlock(...args))),
    quoteBlock(c.claim, "claim", t(c.fault ? "card.claim" : "card.reply")));
}

function markCase(c, verdict) {
  setMark(c, { verdict: marks.get(c).verdict === verdict ? "" : verdict });
  showMark(c, cardOf(c));
  showReview();
}

function showMark(c, card) {
  const { verdict, note } = marks.get(c);
  card.dataset.verdict = verdict;
  for (const button of card.querySelectorAll("button[data-verdict]")) button.setAttribute("aria-pressed", String(button.dataset.verdict === verdict));
  card.querySelector(".note-field").value = note;
}

function toggleChat(c, open) {
  const card = cardOf(c);
  const shown = card.querySelector(".chat");
  const wanted = open ?? !shown;
  card.querySelector(".open").setAttribute("aria-expanded", String(wanted));
  if (!wanted) shown?.remove();
  else if (!shown) scrollChat(card.appendChild(chatOf(c)).querySelector(".messages"), c.message);
}

function copyLink(c) {
  const link = new URL(`#case-${c.id}`, location.href).href;
  navigator.clipboard?.writeText(link).then(() => announce(t("card.copied")), () => {});
}

function newCard(c) {
  const dialog = data.dialogs[c.dialog];
  const card = el("article", { class: `case ${c.severity ?? "none"}`, id: `case-${c.id}`, "data-type": typeOf(c), tabindex: -1, onfocusin: () => setCurrent(c) },
    el("header", {},
      el("a", { class: "rank", href: `#case-${c.id}`, title: t("card.link"), onclick: () => copyLink(c) }, `#${data.cases.indexOf(c) + 1}`),
      c.severity && severityBadge(c.severity), el("h3", {}, typeTitle(typeOf(c))),
      c.findings.length > 1 && el("span", { class: "chip" }, t("card.repeats", { n: c.findings.length })),
      c.anger > 0 && angerChip(c.anger),
      el("span", { class: "facts" },
        el("span", { class: "session", title: dialog.id }, t("card.session"), " ", logged(dialog.id)),
        c.score != null && el("span", {}, t("card.score", { score: c.score.toFixed(2) })),
        c.confidence > 0 && el("span", {}, t("card.confidence", { confidence: c.confidence.toFixed(2) })))),
    el("p", { class: "why" }, explanationOf(c)),
    comparison(c),
    el("footer", {},
      el("div", { class: "verdicts", role: "group", "aria-label": t("card.verdict") },
        verdicts.map((verdict) => el("button", { type: "button", "data-verdict": verdict, onclick: () => markCase(c, verdict) }, t(`mark.${verdict}`)))),
      el("input", {
        class: "note-field", type: "text", maxlength: 2000, placeholder: t("card.note"), "aria-label": t("card.note"),
        oninput: (event) => setMark(c, { note: event.target.value }),
      }),
      el("button", { type: "button", class: "open", "aria-expanded": "false", onclick: () => toggleChat(c) }, t("card.dialog", { n: dialog.length }))));
  showMark(c, card);
  return card;
}
